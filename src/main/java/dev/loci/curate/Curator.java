package dev.loci.curate;

import dev.loci.memory.Decay;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Snapshot;
import dev.loci.project.Wing;
import dev.loci.text.Texts;
import dev.loci.text.Words;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Looks for what is wrong among memories. It reads no memory's file and changes nothing. */
final class Curator {
    static final int LONG_TEXT = 1500;

    private static final double DUPLICATE_SIMILARITY = 0.75;
    private static final int CLAIMS_COMPARED = 12;
    private static final Duration OLD = Duration.ofDays(30);

    private record Claimed(Memory memory, Claim claim) {}

    private final Snapshot snapshot;
    private final Instant now;
    private final ZoneId zone;
    private final Map<Wing, Path> checkouts;
    private final List<Finding> findings = new ArrayList<>();
    /** Each memory is the loser of one pair at most, so that the proposals can all be carried out. */
    private final Set<String> outvoted = new HashSet<>();

    private Curator(Snapshot snapshot, Instant now, ZoneId zone, Map<Wing, Path> checkouts) {
        this.snapshot = snapshot;
        this.now = now;
        this.zone = zone;
        this.checkouts = checkouts;
    }

    /** The findings, gravest first. Code references are judged only for projects whose checkout is given. */
    static List<Finding> examine(
            Snapshot snapshot, Predicate<Memory> wanted, Instant now, ZoneId zone, Map<Wing, Path> checkouts) {
        var curator = new Curator(snapshot, now, zone, checkouts);
        List<Memory> memories = snapshot.memories().stream()
                .filter(wanted)
                .sorted(Memory.NEWEST_FIRST.reversed())
                .toList();
        List<Memory> current =
                memories.stream().filter(memory -> snapshot.holds(memory, now)).toList();
        current.forEach(curator::findConflicts);
        for (List<Memory> peers : current.stream()
                .collect(Collectors.groupingBy(Memory::wing, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            curator.findContradictions(peers);
            Neighbours.forEachPair(peers, curator::compare);
        }
        memories.forEach(curator::examineAlone);
        return curator.findings.stream()
                .sorted(Comparator.comparing(Finding::type))
                .toList();
    }

    /** The two clauses that cannot both hold, if there are any. */
    static Optional<String> clash(List<Claim> claims, List<Claim> others) {
        return claims.stream()
                .flatMap(claim -> others.stream().filter(claim::clashesWith).map(other -> against(claim, other)))
                .findFirst();
    }

    private void findConflicts(Memory memory) {
        snapshot.withId(memory.id())
                .filter(twin -> !twin.path().equals(memory.path()))
                .ifPresent(twin -> addPair(Finding.Type.CONFLICT, twin, memory, "two files have this id"));
        for (Link link : memory.links()) {
            if (link.type().equals(Link.CONFLICTS_WITH)) {
                snapshot.target(memory, link)
                        .filter(other -> snapshot.holds(other, now) && !outvoted.contains(other.path()))
                        .ifPresent(other -> {
                            boolean newer = memory.dates()
                                    .modified()
                                    .isAfter(other.dates().modified());
                            addPair(
                                    Finding.Type.CONFLICT,
                                    newer ? memory : other,
                                    newer ? other : memory,
                                    "they are marked as conflicting, as two edits of one memory are");
                        });
            }
        }
    }

    /** Episodes are left out: two events can differ and both be true. */
    private void findContradictions(List<Memory> peers) {
        var byTopic = new HashMap<String, Deque<Claimed>>();
        for (Memory memory : peers) {
            List<Claim> claims = memory.type() == MemoryType.EPISODIC ? List.of() : Claim.of(memory);
            for (Claim claim : claims) {
                for (String side : List.of(claim.topic(), claim.topic() + claim.context())) {
                    byTopic.getOrDefault(side, new ArrayDeque<>(0)).stream()
                            .filter(earlier ->
                                    earlier.claim().clashesWith(claim) && areStrangers(earlier.memory(), memory))
                            .findFirst()
                            .ifPresent(earlier -> addContradiction(earlier, new Claimed(memory, claim)));
                }
            }
            for (Claim claim : claims) {
                for (String side : List.of(claim.topic(), claim.topic() + claim.context())) {
                    Deque<Claimed> recent = byTopic.computeIfAbsent(side, _ -> new ArrayDeque<>(2));
                    recent.addFirst(new Claimed(memory, claim));
                    if (recent.size() > CLAIMS_COMPARED) {
                        recent.removeLast();
                    }
                }
            }
        }
    }

    private void addContradiction(Claimed earlier, Claimed later) {
        boolean backdated = later.memory()
                .dates()
                .validFrom()
                .isBefore(earlier.memory().dates().validFrom());
        boolean earlierWins =
                later.memory().is(Memory.Mark.LOCAL) == earlier.memory().is(Memory.Mark.LOCAL)
                        ? backdated
                        : later.memory().is(Memory.Mark.LOCAL);
        Claimed kept = earlierWins ? earlier : later;
        Claimed ended = earlierWins ? later : earlier;
        addPair(Finding.Type.CONTRADICTION, kept.memory(), ended.memory(), against(kept.claim(), ended.claim()));
    }

    private void compare(Memory earlier, Memory later) {
        double similarity = earlier.terms().similarity(later.terms());
        if (similarity >= DUPLICATE_SIMILARITY
                && earlier.is(Memory.Mark.LOCAL) == later.is(Memory.Mark.LOCAL)
                && earlier.is(Memory.Mark.UNREVIEWED) == later.is(Memory.Mark.UNREVIEWED)
                && areStrangers(earlier, later)
                && numbersIn(earlier).equals(numbersIn(later))
                && clash(Claim.of(earlier), Claim.of(later)).isEmpty()) {
            addPair(
                    Finding.Type.DUPLICATE,
                    earlier,
                    later,
                    "%d%% of their words are the same".formatted(Math.round(100 * similarity)));
        }
    }

    private void examineAlone(Memory memory) {
        Memory.Status status = snapshot.status(memory, now);
        if (status == Memory.Status.EXPIRED && !memory.is(Memory.Mark.ARCHIVED)) {
            add(
                    Finding.Type.EXPIRED,
                    memory,
                    List.of(),
                    "it ended on " + LocalDate.ofInstant(snapshot.end(memory).orElse(now), zone));
        }
        if (status != Memory.Status.CURRENT || outvoted.contains(memory.path())) {
            return;
        }
        List<String> dead = memory.links().stream()
                .filter(link -> !link.target().contains("://")
                        && snapshot.target(memory, link).isEmpty())
                .map(Link::target)
                .distinct()
                .toList();
        if (!dead.isEmpty()) {
            add(Finding.Type.BROKEN_LINK, memory, dead, "no memory answers to " + String.join(", ", dead));
        }
        Path checkout = checkouts.get(memory.wing());
        List<String> gone = checkout == null
                ? List.of()
                : memory.codeFiles().stream()
                        .filter(file -> !exists(checkout, file))
                        .toList();
        if (!gone.isEmpty()) {
            add(Finding.Type.MISSING_CODE, memory, gone, "this checkout has no " + String.join(", ", gone));
        }
        double strength = snapshot.strength(memory, now);
        if (strength < Decay.FADED) {
            add(
                    Finding.Type.FADED,
                    memory,
                    List.of(),
                    "unused for so long that its strength is %d%%".formatted(Math.round(100 * strength)));
        }
        // Only git keeps the full text, so a local memory is never shortened.
        if (memory.type() == MemoryType.EPISODIC
                && memory.length() > LONG_TEXT
                && memory.dates().created().plus(OLD).isBefore(now)
                && !memory.is(Memory.Mark.COMPRESSED)
                && !memory.is(Memory.Mark.LOCAL)) {
            add(
                    Finding.Type.LONG_EPISODE,
                    memory,
                    List.of(),
                    "%d characters, from %s"
                            .formatted(
                                    memory.length(),
                                    LocalDate.ofInstant(memory.dates().created(), zone)));
        }
    }

    /** A link between two memories shows that someone has seen both and meant to keep them. */
    private boolean areStrangers(Memory one, Memory other) {
        return !outvoted.contains(one.path())
                && !outvoted.contains(other.path())
                && !linksTo(one, other)
                && !linksTo(other, one);
    }

    private boolean linksTo(Memory from, Memory to) {
        return from.links().stream()
                .anyMatch(link -> snapshot.target(from, link)
                        .filter(target -> target.id().equals(to.id()))
                        .isPresent());
    }

    private void addPair(Finding.Type type, Memory kept, Memory other, String explanation) {
        if (!outvoted.contains(kept.path()) && outvoted.add(other.path())) {
            findings.add(new Finding(type, List.of(kept, other), List.of(), explanation));
        }
    }

    private void add(Finding.Type type, Memory memory, List<String> subjects, String explanation) {
        findings.add(new Finding(type, List.of(memory), subjects, explanation));
    }

    private static Set<String> numbersIn(Memory memory) {
        return Words.of(memory.title() + " " + memory.gist()).stream()
                .filter(word -> Character.isDigit(word.charAt(0)))
                .collect(Collectors.toSet());
    }

    private static boolean exists(Path checkout, String file) {
        try {
            return Files.exists(checkout.resolve(file.replace('\\', '/')));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static String against(Claim one, Claim other) {
        return "\"%s\" against \"%s\"".formatted(Texts.oneLine(one.clause(), 80), Texts.oneLine(other.clause(), 80));
    }
}
