package dev.loci.cli.palace;

import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How memories read on a terminal. */
public final class MemoryWording {
    private MemoryWording() {}

    public static String count(long number) {
        return number == 1 ? "1 memory" : String.format(Locale.ROOT, "%,d memories", number);
    }

    /** Whatever sets it apart from a strong, shared memory that holds; usually nothing. */
    public static String notes(MemoryInfo memory) {
        String notes = Stream.of(
                        memory.status() == Memory.Status.CURRENT
                                ? ""
                                : memory.status().toString(),
                        memory.unreviewed()
                                ? "unreviewed"
                                : Layout.isFromTeam(memory.path()) ? "from the team" : memory.local() ? "personal" : "",
                        memory.backing().inWords(),
                        memory.strength() < 0.5 ? "strength " + Math.round(100 * memory.strength()) + "%" : "")
                .filter(note -> !note.isEmpty())
                .collect(Collectors.joining(", "));
        return notes.isEmpty() ? "" : " (" + notes + ")";
    }

    public static String line(MemoryInfo memory) {
        return Terminal.plain(memory.briefId() + "  " + memory.title() + notes(memory));
    }

    /** Prints what a command did to one memory. */
    public static int report(String verb, MemoryInfo memory, boolean json, Terminal terminal) throws IOException {
        if (json) {
            terminal.printJson(memory);
        } else {
            terminal.print(verb + " " + line(memory));
        }
        return LociCommand.DONE;
    }

    public static String facts(MemoryInfo memory) {
        return Stream.concat(
                        Stream.of(memory.kind().toString(), memory.project(), memory.room()),
                        Stream.of(String.join(", ", memory.tags())))
                .filter(fact -> !fact.isEmpty())
                .collect(Collectors.joining(" · "));
    }
}
