package dev.loci.cli.palace;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.palace.Memories;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Draw the memories as wings, rooms and drawers.", sortOptions = false, abbreviateSynopsis = true)
public final class PalaceCommand extends LociCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    MemoryFilterOptions filters = new MemoryFilterOptions();

    @Option(names = "--limit", paramLabel = "N", description = "Drawers for each room; 3 by default, 0 for all.")
    int limit = 3;

    @Override
    public int run(Invocation invocation) throws IOException {
        Clock clock = invocation.environment().clock();
        List<Memories.PalaceWing> wings = invocation
                .loci()
                .memories()
                .palace(
                        invocation.caller(),
                        scope.scope(),
                        filters.when(clock),
                        filters.filter(clock),
                        requireCount("--limit", limit));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(Map.of("wings", wings));
        } else if (wings.isEmpty()) {
            terminal.tell("There is nothing to draw. `loci remember TEXT` fills the first drawer.");
        } else {
            for (Memories.PalaceWing wing : wings) {
                terminal.print(terminal.styled(Terminal.Style.BOLD, wing.name())
                        + terminal.styled(Terminal.Style.FAINT, "  " + MemoryWording.count(wing.memories())));
                for (Memories.Room room : wing.rooms()) {
                    draw(room, room.equals(wing.rooms().getLast()), invocation);
                }
            }
        }
        return wings.isEmpty() ? NOTHING_FOUND : DONE;
    }

    private static void draw(Memories.Room room, boolean last, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        String activity = room.recent() > 0
                ? room.recent() + " this week"
                : "last on " + Wording.day(room.updated(), invocation.environment());
        terminal.print(branch(last)
                + terminal.styled(Terminal.Style.PERSON, room.name())
                + terminal.styled(Terminal.Style.FAINT, "  " + MemoryWording.count(room.memories()) + ", " + activity));
        var lines = new ArrayList<String>();
        room.drawers()
                .forEach(drawer -> lines.add(MemoryWording.line(drawer)
                        + terminal.styled(
                                Terminal.Style.FAINT,
                                "  " + Wording.day(drawer.modified(), invocation.environment()))));
        if (room.memories() > lines.size()) {
            lines.add(terminal.styled(Terminal.Style.FAINT, (room.memories() - lines.size()) + " more"));
        }
        for (int at = 0; at < lines.size(); at++) {
            terminal.print((last ? "   " : "│  ") + branch(at == lines.size() - 1) + lines.get(at));
        }
    }

    private static String branch(boolean last) {
        return last ? "└─ " : "├─ ";
    }
}
