package dev.loci.cli;

import dev.loci.cli.backup.BackupCommand;
import dev.loci.cli.backup.CheckCommand;
import dev.loci.cli.backup.LinkCommand;
import dev.loci.cli.capture.CaptureCommand;
import dev.loci.cli.capture.ImportCommand;
import dev.loci.cli.capture.IndexCommand;
import dev.loci.cli.capture.SyncCommand;
import dev.loci.cli.code.FixCommand;
import dev.loci.cli.code.HowCommand;
import dev.loci.cli.code.WhyCommand;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.context.ContextCommand;
import dev.loci.cli.context.HandoffCommand;
import dev.loci.cli.context.RecapCommand;
import dev.loci.cli.exchange.ExportCommand;
import dev.loci.cli.exchange.ShareCommand;
import dev.loci.cli.forget.ExcludeCommand;
import dev.loci.cli.forget.ForgetCommand;
import dev.loci.cli.ledger.DecisionsCommand;
import dev.loci.cli.ledger.DistilCommand;
import dev.loci.cli.palace.BlackboardCommand;
import dev.loci.cli.palace.CurateCommand;
import dev.loci.cli.palace.MemoriesCommand;
import dev.loci.cli.palace.OntologyCommand;
import dev.loci.cli.palace.PalaceCommand;
import dev.loci.cli.recall.AskCommand;
import dev.loci.cli.remember.ArchiveCommand;
import dev.loci.cli.remember.DeleteCommand;
import dev.loci.cli.remember.EditCommand;
import dev.loci.cli.remember.HistoryCommand;
import dev.loci.cli.remember.RememberCommand;
import dev.loci.cli.remember.UndoCommand;
import dev.loci.cli.restore.RestoreCommand;
import dev.loci.cli.restore.ResumeCommand;
import dev.loci.cli.rules.RulesCommand;
import dev.loci.cli.serve.DemoCommand;
import dev.loci.cli.serve.McpCommand;
import dev.loci.cli.serve.OpenCommand;
import dev.loci.cli.serve.WorkerCommand;
import dev.loci.cli.sessions.ProjectsCommand;
import dev.loci.cli.sessions.SessionsCommand;
import dev.loci.cli.sessions.ShowCommand;
import dev.loci.cli.sessions.SourceCommand;
import dev.loci.cli.sessions.StatsCommand;
import dev.loci.cli.setup.DoctorCommand;
import dev.loci.cli.setup.SettingsCommand;
import dev.loci.cli.setup.SetupCommand;
import dev.loci.cli.setup.StatusCommand;
import dev.loci.cli.setup.UninstallCommand;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Every command. Only the one that is named gets built, since that is slow. */
final class Commands {
    record Listed(String name, Supplier<LociCommand> create) {}

    static final List<Listed> ALL = List.of(
            new Listed("open", OpenCommand::new),
            new Listed("demo", DemoCommand::new),
            new Listed("ask", AskCommand::new),
            new Listed("decisions", DecisionsCommand::new),
            new Listed("rules", RulesCommand::new),
            new Listed("why", WhyCommand::new),
            new Listed("fix", FixCommand::new),
            new Listed("how", HowCommand::new),
            new Listed("handoff", HandoffCommand::new),
            new Listed("recap", RecapCommand::new),
            new Listed("context", ContextCommand::new),
            new Listed("sessions", SessionsCommand::new),
            new Listed("show", ShowCommand::new),
            new Listed("source", SourceCommand::new),
            new Listed("resume", ResumeCommand::new),
            new Listed("restore", RestoreCommand::new),
            new Listed("projects", ProjectsCommand::new),
            new Listed("stats", StatsCommand::new),
            new Listed("remember", RememberCommand::new),
            new Listed("distil", DistilCommand::new),
            new Listed("memories", MemoriesCommand::new),
            new Listed("palace", PalaceCommand::new),
            new Listed("edit", EditCommand::new),
            new Listed("history", HistoryCommand::new),
            new Listed("undo", UndoCommand::new),
            new Listed("archive", ArchiveCommand::new),
            new Listed("delete", DeleteCommand::new),
            new Listed("blackboard", BlackboardCommand::new),
            new Listed("curate", CurateCommand::new),
            new Listed("share", ShareCommand::new),
            new Listed("ontology", OntologyCommand::new),
            new Listed("export", ExportCommand::new),
            new Listed("setup", SetupCommand::new),
            new Listed("import", ImportCommand::new),
            new Listed("sync", SyncCommand::new),
            new Listed("capture", CaptureCommand::new),
            new Listed("exclude", ExcludeCommand::new),
            new Listed("forget", ForgetCommand::new),
            new Listed("uninstall", UninstallCommand::new),
            new Listed("status", StatusCommand::new),
            new Listed("doctor", DoctorCommand::new),
            new Listed("check", CheckCommand::new),
            new Listed("backup", BackupCommand::new),
            new Listed("link", LinkCommand::new),
            new Listed("index", IndexCommand::new),
            new Listed("settings", SettingsCommand::new),
            new Listed("completion", CompletionCommand::new),
            new Listed("mcp", McpCommand::new),
            new Listed("worker", WorkerCommand::new));

    /** The everyday commands that start by looking at all memories. */
    static final List<String> READ_MEMORIES = List.of("ask", "remember", "memories", "palace", "edit");

    private static final Set<String> CHANGING_BRIEFS = Set.of(
            "remember",
            "edit",
            "undo",
            "archive",
            "delete",
            "curate",
            "share",
            "decisions",
            "distil",
            "rules",
            "projects");

    /** These promise to change nothing, or look after it themselves, or may run without a home. */
    static final Set<String> LEAVE_FORGETTING_UNFINISHED = Set.of("check", "doctor", "worker", "uninstall", "demo");

    /** Where a person looks at what their agents know, and a question does not get in the way. */
    static final Set<String> ASK_ABOUT_THE_TEAM =
            Set.of("open", "status", "memories", "palace", "rules", "decisions", "curate", "sync");

    private Commands() {}

    /** Whether the worker should compose the ready briefs again after that command. */
    static boolean changesBriefs(String name) {
        return CHANGING_BRIEFS.contains(name);
    }

    static Optional<Listed> named(String name) {
        return ALL.stream().filter(command -> command.name().equals(name)).findFirst();
    }
}
