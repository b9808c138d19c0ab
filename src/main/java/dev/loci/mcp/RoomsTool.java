package dev.loci.mcp;

import dev.loci.memory.Filters;
import dev.loci.memory.MemoryInfo;
import dev.loci.palace.Memories;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The palace: its rooms, or the memories in one of them. */
final class RoomsTool implements Tool {
    private static final int TOKENS = 1500;
    private static final int TITLES_PER_ROOM = 2;
    private static final Parameter ROOM = Parameter.text("room", "");

    @Override
    public Definition definition() {
        return new Definition(
                "rooms",
                true,
                "List the topics that have memories, or the memories in one room.",
                List.of(ROOM, Parameter.PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        Optional<String> room = call.arguments().text(ROOM);
        return room.isPresent() ? memories(call, room.get()) : rooms(call);
    }

    private static String rooms(Call call) throws IOException {
        var reply = new Recalled(TOKENS);
        int total = 0;
        for (Memories.PalaceWing wing : call.loci()
                .memories()
                .palace(call.caller(), call.scope(), Memories.When.NOW, _ -> true, TITLES_PER_ROOM)) {
            for (Memories.Room room : wing.rooms()) {
                total++;
                reply.add(
                        Recalled.heading(
                                "room " + room.name(),
                                wing.name(),
                                "holds " + room.memories(),
                                "changed " + call.day(room.updated())),
                        room.drawers().stream()
                                .map(memory -> "[%s] %s".formatted(memory.briefId(), memory.title()))
                                .collect(Collectors.joining("\n")));
            }
        }
        return total == 0 ? "There are no memories yet." : reply.outOf(total, "The others have been quiet for longer.");
    }

    private static String memories(Call call, String room) throws IOException {
        Memories.Listing found = call.loci()
                .memories()
                .list(
                        call.caller(),
                        call.scope(),
                        Memories.When.NOW,
                        Filters.room(room),
                        false,
                        Arguments.LARGEST_COUNT);
        var reply = new Recalled(TOKENS);
        for (MemoryInfo memory : found.memories()) {
            reply.add(Headings.of(memory, call), Headings.summary(memory));
        }
        return found.total() == 0
                ? "That room is empty. Leave 'room' out to list the rooms."
                : reply.outOf(found.total(), "search finds the older ones.");
    }
}
