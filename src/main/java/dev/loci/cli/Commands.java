package dev.loci.cli;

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

    private Commands() {}

    /** Whether the worker should compose the ready briefs again after that command. */
    static boolean changesBriefs(String name) {
        return CHANGING_BRIEFS.contains(name);
    }

    static Optional<Listed> named(String name) {
        return ALL.stream().filter(command -> command.name().equals(name)).findFirst();
    }
}
