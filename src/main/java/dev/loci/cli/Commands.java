package dev.loci.cli;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine;

/** Every command, by the heading that help shows it under. Only the one that is named gets built, since that is slow. */
final class Commands {
    record Listed(String heading, String name, Supplier<LociCommand> create) {}

    static final List<Listed> ALL = List.of(
            new Listed("Find", "open", OpenCommand::new),
            new Listed("Find", "demo", DemoCommand::new),
            new Listed("Find", "ask", AskCommand::new),
            new Listed("Find", "decisions", DecisionsCommand::new),
            new Listed("Find", "why", WhyCommand::new),
            new Listed("Find", "fix", FixCommand::new),
            new Listed("Find", "how", HowCommand::new),
            new Listed("Find", "handoff", HandoffCommand::new),
            new Listed("Find", "context", ContextCommand::new),
            new Listed("Find", "sessions", SessionsCommand::new),
            new Listed("Find", "show", ShowCommand::new),
            new Listed("Find", "source", SourceCommand::new),
            new Listed("Find", "resume", ResumeCommand::new),
            new Listed("Find", "restore", RestoreCommand::new),
            new Listed("Find", "projects", ProjectsCommand::new),
            new Listed("Find", "stats", StatsCommand::new),
            new Listed("Remember", "remember", RememberCommand::new),
            new Listed("Remember", "memories", MemoriesCommand::new),
            new Listed("Remember", "palace", PalaceCommand::new),
            new Listed("Remember", "edit", EditCommand::new),
            new Listed("Remember", "history", HistoryCommand::new),
            new Listed("Remember", "undo", UndoCommand::new),
            new Listed("Remember", "archive", ArchiveCommand::new),
            new Listed("Remember", "delete", DeleteCommand::new),
            new Listed("Remember", "blackboard", BlackboardCommand::new),
            new Listed("Remember", "curate", CurateCommand::new),
            new Listed("Remember", "share", ShareCommand::new),
            new Listed("Remember", "ontology", OntologyCommand::new),
            new Listed("Remember", "export", ExportCommand::new),
            new Listed("Capture", "setup", SetupCommand::new),
            new Listed("Capture", "import", ImportCommand::new),
            new Listed("Capture", "sync", SyncCommand::new),
            new Listed("Capture", "capture", CaptureCommand::new),
            new Listed("Capture", "exclude", ExcludeCommand::new),
            new Listed("Capture", "forget", ForgetCommand::new),
            new Listed("Capture", "uninstall", UninstallCommand::new),
            new Listed("Look after", "status", StatusCommand::new),
            new Listed("Look after", "doctor", DoctorCommand::new),
            new Listed("Look after", "check", CheckCommand::new),
            new Listed("Look after", "backup", BackupCommand::new),
            new Listed("Look after", "index", IndexCommand::new),
            new Listed("Look after", "settings", SettingsCommand::new),
            new Listed("Look after", "completion", CompletionCommand::new),
            new Listed("Look after", "mcp", McpCommand::new),
            new Listed("Look after", "worker", WorkerCommand::new));

    /** The everyday commands that start by looking at all memories. */
    static final List<String> READ_MEMORIES = List.of("ask", "remember", "memories", "palace", "edit");

    private static final Set<String> CHANGING_BRIEFS =
            Set.of("remember", "edit", "undo", "archive", "delete", "curate", "share", "decisions", "projects");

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

    static String overview() {
        var text = new StringBuilder(
                "Loci keeps your conversations with coding agents, and finds the reasons in them.\n\nUsage: loci COMMAND [OPTIONS]\n");
        ALL.stream()
                .collect(Collectors.groupingBy(Listed::heading, LinkedHashMap::new, Collectors.toList()))
                .forEach((heading, commands) -> {
                    text.append('\n').append(heading).append('\n');
                    commands.forEach(
                            command -> text.append("  %-11s %s\n".formatted(command.name(), summary(command))));
                });
        return text.append("\n`loci COMMAND --help` says more. Every command takes --json.")
                .toString();
    }

    private static String summary(Listed command) {
        return requireNonNull(command.create().get().getClass().getAnnotation(CommandLine.Command.class))
                .description()[0];
    }
}
