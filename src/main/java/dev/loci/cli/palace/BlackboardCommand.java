package dev.loci.cli.palace;

import dev.loci.blackboard.Blackboard;
import dev.loci.blackboard.Note;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.remember.MemoryOptions;
import dev.loci.model.LociException;
import dev.loci.time.Lengths;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Pass short-lived notes between conversations.",
        subcommands = {BlackboardCommand.Post.class, BlackboardCommand.Done.class})
public final class BlackboardCommand extends LociCommand {
    @Option(
            names = "--project",
            paramLabel = "P",
            scope = CommandLine.ScopeType.INHERIT,
            description = "This project's, not the current folder's.")
    @Nullable
    String project;

    @Option(names = "--topic", paramLabel = "T", description = "Only this topic.")
    @Nullable
    String topic;

    @Override
    public int run(Invocation invocation) throws IOException {
        List<Note> notes = board(invocation).notes().stream()
                .filter(note -> topic == null || note.topic().equals(Blackboard.topic(topic)))
                .toList();
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(Map.of("notes", notes));
        } else if (notes.isEmpty()) {
            terminal.tell("The blackboard is empty. `loci blackboard post task TEXT` writes on it.");
        } else {
            for (var group : notes.stream()
                    .collect(Collectors.groupingBy(Note::topic, TreeMap::new, Collectors.toList()))
                    .entrySet()) {
                terminal.print(terminal.styled(Terminal.Style.BOLD, group.getKey()));
                for (Note note : group.getValue()) {
                    terminal.print(terminal.styled(
                            Terminal.Style.FAINT,
                            "  %s  %s  %s"
                                    .formatted(
                                            note.id(),
                                            Wording.minute(note.time(), invocation.environment()),
                                            note.session())
                                    .stripTrailing()));
                    terminal.print(Terminal.plain(note.text()).indent(4).stripTrailing());
                }
            }
        }
        return notes.isEmpty() ? NOTHING_FOUND : DONE;
    }

    private Blackboard board(Invocation invocation) throws IOException {
        return invocation.loci().blackboards().toRead(invocation.caller(), ScopeOptions.one(project));
    }

    private static int report(Note note, String message, boolean json, Terminal terminal) throws IOException {
        if (json) {
            terminal.printJson(note);
        } else {
            terminal.print(message);
        }
        return DONE;
    }

    @Command(name = "post", description = "Write a note.")
    static final class Post extends LociCommand {
        @CommandLine.ParentCommand
        BlackboardCommand parent = new BlackboardCommand();

        @Parameters(index = "0", paramLabel = "TOPIC", description = "task, blocker, handoff, or a name of your own.")
        String topic = "";

        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "TEXT",
                description = "- reads it from standard input.")
        List<String> words = List.of();

        @Option(names = "--ttl", paramLabel = "LENGTH", description = "How long it stays; 14d by default.")
        @Nullable
        String timeToLive;

        @Option(names = "--session", paramLabel = "NAME", description = "Who wrote it.")
        String session = "";

        @Override
        public int run(Invocation invocation) throws IOException {
            Duration lifetime = timeToLive == null
                    ? Note.LIFETIME
                    : Lengths.of(timeToLive)
                            .filter(Duration::isPositive)
                            .orElseThrow(
                                    () -> LociException.usage("--ttl is a length of time such as 12h, 3d or P2W."));
            Note note = invocation
                    .loci()
                    .blackboards()
                    .toPostOn(invocation.caller(), ScopeOptions.one(parent.project))
                    .post(topic, MemoryOptions.text(words, invocation), session, lifetime);
            return report(
                    note,
                    "Posted %s to %s, until %s."
                            .formatted(note.id(), note.topic(), Wording.minute(note.until(), invocation.environment())),
                    json,
                    invocation.terminal());
        }
    }

    @Command(name = "done", description = "Take a note off the board.")
    static final class Done extends LociCommand {
        @CommandLine.ParentCommand
        BlackboardCommand parent = new BlackboardCommand();

        @Parameters(paramLabel = "ID", description = "A note's id.")
        String id = "";

        @Override
        public int run(Invocation invocation) throws IOException {
            Note note = parent.board(invocation).complete(id);
            return report(note, "Took " + note.id() + " off the board.", json, invocation.terminal());
        }
    }
}
