package dev.loci.memory;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When memories were replaced. This follows from their successors as they are now, so however one is withdrawn, what it
 * replaced holds again. A link on either side is enough.
 */
final class Succession {
    /** A time during which a memory was replaced; {@code until} is null if that lasts. */
    private record Term(Instant from, @Nullable Instant until) {
        boolean includes(Instant time) {
            return !time.isBefore(from) && (until == null || time.isBefore(until));
        }
    }

    private final Map<String, Set<Memory>> successors = new HashMap<>();

    Succession(Snapshot snapshot) {
        for (Memory memory : snapshot.memories()) {
            for (int at = 0; at < memory.links().size(); at++) {
                Link link = memory.links().get(at);
                if (link.type().equals(Link.SUPERSEDES)) {
                    snapshot.target(memory, link).ifPresent(old -> add(old, memory));
                } else if (link.type().equals(Link.SUPERSEDED_BY)) {
                    snapshot.target(memory, link).ifPresent(successor -> add(memory, successor));
                }
            }
        }
    }

    boolean isReplaced(Memory memory, Instant time) {
        return successors.containsKey(memory.id()) && terms(memory).stream().anyMatch(term -> term.includes(time));
    }

    /** When the memory stops holding for good: at its own end, or at the start of a successor that stands. */
    Optional<Instant> end(Memory memory) {
        Instant own = memory.dates().validUntil();
        if (!successors.containsKey(memory.id())) {
            return Optional.ofNullable(own);
        }
        List<Instant> ends = terms(memory).stream()
                .filter(term -> term.until() == null)
                .map(Term::from)
                .toList();
        return Stream.concat(
                        ends.stream(),
                        Stream.of(own, ends.isEmpty() ? null : memory.dates().handedOver())
                                .flatMap(Stream::ofNullable))
                .min(Comparator.naturalOrder());
    }

    private void add(Memory old, Memory successor) {
        boolean outranked = successor.is(Memory.Mark.UNREVIEWED) && !old.is(Memory.Mark.UNREVIEWED);
        if (!outranked && !old.id().equals(successor.id())) {
            successors.computeIfAbsent(old.id(), _ -> new HashSet<>()).add(successor);
        }
    }

    private List<Term> terms(Memory old) {
        var terms = new ArrayList<Term>();
        var seen = new HashSet<>(Set.of(old));
        var waiting = new ArrayDeque<>(successorsOf(old));
        while (!waiting.isEmpty()) {
            Memory successor = waiting.pop();
            if (seen.add(successor)) {
                Instant withdrawn = withdrawal(successor);
                terms.add(new Term(start(old, successor), withdrawn));
                if (withdrawn != null) {
                    // Whatever took its place also keeps the one before it out.
                    waiting.addAll(successorsOf(successor));
                }
            }
        }
        return terms;
    }

    private Set<Memory> successorsOf(Memory memory) {
        return successors.getOrDefault(memory.id(), Set.of());
    }

    /** The curator may keep the older of two memories; the other then held until the end written in its file. */
    private static Instant start(Memory old, Memory successor) {
        Instant start = successor.dates().validFrom();
        return start.isBefore(old.dates().validFrom())
                ? requireNonNullElse(old.dates().handedOver(), start)
                : start;
    }

    /** Archiving is a memory's last edit. It withdraws the memory, unless it only tidies away one that had run out. */
    private static @Nullable Instant withdrawal(Memory successor) {
        Memory.Dates dates = successor.dates();
        boolean ranOut = dates.validUntil() != null && !dates.validUntil().isAfter(dates.modified());
        return successor.is(Memory.Mark.ARCHIVED) && !ranOut ? dates.modified() : null;
    }
}
