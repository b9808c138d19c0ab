package dev.loci.web;

import dev.loci.memory.Filters;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The memories as a place: all the wings from outside, one wing's rooms, or the drawers of a room or of a search.
 *
 * @param date null for now
 * @param first the day of the oldest memory, where the date control begins
 */
public record PalaceScreen(
        Level level,
        List<Memories.PalaceWing> wings,
        List<MemoryInfo> drawers,
        int memories,
        Paging paging,
        @Nullable LocalDate date,
        LocalDate first,
        LocalDate today) {
    /** Of a wing that is seen from outside. */
    public static final int MOST_ROOMS = 8;

    private static final int WINGS_ON_A_PAGE = 12;
    private static final int ROOMS_ON_A_PAGE = 24;
    private static final int DRAWERS_ON_A_PAGE = 48;
    private static final int DRAWERS_OF_A_ROOM = 8;

    /** How far in the visitor is. */
    public enum Level {
        GROUNDS,
        WING,
        DRAWERS
    }

    static Response show(Visit visit) throws IOException {
        Memories memories = visit.loci.memories();
        LocalDate date = visit.today().equals(visit.date("date")) ? null : visit.date("date");
        Instant end = date == null ? null : visit.end("date");
        Instant then = end == null ? null : end.minusMillis(1);
        Memories.When when = then == null
                ? Memories.When.NOW
                : visit.text("as").equals("true") ? new Memories.When(then, null) : new Memories.When(null, then);
        LocalDate first = LocalDate.ofInstant(
                memories.beginning(visit.caller),
                visit.caller.environment().clock().getZone());
        Level level = visit.has("room") || visit.has("q") || visit.has("show")
                ? Level.DRAWERS
                : visit.has("wing") ? Level.WING : Level.GROUNDS;
        List<Memories.PalaceWing> wings = List.of();
        List<MemoryInfo> drawers = List.of();
        Paging paging;
        int total;
        if (level == Level.DRAWERS) {
            Memories.Listing found = memories.list(
                    visit.caller,
                    new Scope.All(),
                    when,
                    filter(visit),
                    visit.text("show").equals("all"),
                    visit.page() * DRAWERS_ON_A_PAGE);
            total = found.total();
            paging = Paging.of(visit.page(), total, DRAWERS_ON_A_PAGE);
            drawers = paging.slice(found.memories(), DRAWERS_ON_A_PAGE);
        } else {
            List<Memories.PalaceWing> all =
                    memories.palace(visit.caller, new Scope.All(), when, filter(visit), DRAWERS_OF_A_ROOM);
            total = all.stream().mapToInt(Memories.PalaceWing::memories).sum();
            if (level == Level.WING && !all.isEmpty()) {
                Memories.PalaceWing wing = all.getFirst();
                paging = Paging.of(visit.page(), wing.rooms().size(), ROOMS_ON_A_PAGE);
                wings = List.of(new Memories.PalaceWing(
                        wing.name(), total, wing.updated(), paging.slice(wing.rooms(), ROOMS_ON_A_PAGE)));
            } else {
                paging = Paging.of(visit.page(), all.size(), WINGS_ON_A_PAGE);
                wings = paging.slice(all, WINGS_ON_A_PAGE);
            }
        }
        return new Response.Page(
                Section.PALACE,
                "Palace",
                "palace",
                new PalaceScreen(level, wings, drawers, total, paging, date, first, visit.today()));
    }

    /** The style classes that give a drawer its width by its length, and its tint by its kind and strength. */
    public static String look(MemoryInfo drawer) {
        int size = drawer.length() < 120 ? 1 : drawer.length() < 400 ? 2 : 3;
        return "kind-%s size-%s strength-%s"
                .formatted(drawer.kind(), size, Math.clamp((long) Math.ceil(4 * drawer.strength()), 1, 4));
    }

    /** From 1 to 4, growing ever more slowly. */
    public static int size(int memories) {
        return memories <= 2 ? 1 : memories <= 4 ? 2 : memories <= 16 ? 3 : 4;
    }

    private static Predicate<Memory> filter(Visit visit) {
        String wing = visit.optional("wing");
        String room = visit.optional("room");
        boolean unreviewed = visit.text("show").equals("unreviewed");
        Predicate<Memory> place =
                memory -> (wing == null || memory.wing().toString().equals(wing))
                        && (room == null || memory.room().equals(room))
                        && (!unreviewed || memory.is(Memory.Mark.UNREVIEWED));
        return visit.has("q") ? place.and(Filters.words(visit.text("q"))) : place;
    }
}
