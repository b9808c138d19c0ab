package dev.loci.ledger;

import dev.loci.index.Quote;
import dev.loci.ledger.Decision.Reach;
import dev.loci.ledger.Decision.Status;
import dev.loci.model.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project's decisions at one moment, with reviews applied and reversals worked out. Every list has the latest first. */
public final class Ledger {
    private final List<Decision> decisions;
    private final Map<String, Position> stands = new ConcurrentHashMap<>();
    private final Map<String, List<Decision>> byEntry = new HashMap<>();

    Ledger(String project, List<DecisionFinder.Notes> sessions, Aftermath aftermath, Circumstances now) {
        List<Decision> inOrder = inOrder(sessions, now);
        Map<String, Long> perMessage = inOrder.stream()
                .filter(entry -> entry.reply() != null)
                .collect(Collectors.groupingBy(entry -> entry.evidence().key(), Collectors.counting()));
        decisions = inOrder.reversed().stream()
                .map(entry -> {
                    Optional<Memorised.Citing> memory = now.memorised()
                            .of(entry, perMessage.getOrDefault(entry.evidence().key(), 0L) == 1);
                    // A confirmed entry whose memory is gone has been withdrawn with it.
                    String endedBy = memory.isPresent()
                            ? memory.get().endedBy()
                            : entry.review() == Review.Verdict.CONFIRMED && now.knowsMemories()
                                    ? Memorised.memoryIdOf(entry.id())
                                    : null;
                    String successor = aftermath.successors().getOrDefault(entry.id(), endedBy);
                    boolean open = successor == null && memory.isEmpty();
                    Decision.Merit merit = entry.merit();
                    return entry.placed(
                            project,
                            successor,
                            new Decision.Merit(
                                    merit.worth(),
                                    open
                                            && merit.suggested()
                                            && now.suggesting()
                                            && entry.review() == Review.Verdict.UNREVIEWED,
                                    open
                                            && merit.unmistakable()
                                            && entry.review() == Review.Verdict.UNREVIEWED
                                            && !aftermath.unsettled().contains(entry.id()),
                                    memory.map(Memorised.Citing::id).orElse(null)));
                })
                .toList();
        for (Decision decision : decisions) {
            Stream.of(decision.proposal(), decision.reply())
                    .filter(Objects::nonNull)
                    .map(Quote::key)
                    .distinct()
                    .forEach(key ->
                            byEntry.computeIfAbsent(key, _ -> new ArrayList<>()).add(decision));
        }
    }

    /** With their reviews, the earliest first. */
    static List<Decision> inOrder(List<DecisionFinder.Notes> sessions, Circumstances now) {
        return sessions.stream()
                .flatMap(session -> session.decisions().stream())
                .map(now::reviewed)
                .sorted(Comparator.comparing(Decision::time))
                .toList();
    }

    /** The entries that agents are told unasked. */
    public List<Decision> unmistakable() {
        return decisions.stream()
                .filter(decision -> decision.merit().unmistakable())
                .toList();
    }

    /** The memories of entries that the person has since reversed beyond doubt. */
    public Set<String> overtakenMemories() {
        Set<String> certain = decisions.stream()
                .filter(decision ->
                        decision.merit().unmistakable() || (decision.merit().memoryId() != null && decision.inForce()))
                .map(Decision::id)
                .collect(Collectors.toSet());
        Set<String> overtaken = new HashSet<>();
        decisions.stream()
                .filter(decision -> certain.contains(decision.supersededBy()))
                .flatMap(decision -> Stream.ofNullable(decision.merit().memoryId()))
                .forEach(overtaken::add);
        return overtaken;
    }

    /** Everything, mere proposals and dismissed entries included. */
    List<Decision> all() {
        return decisions;
    }

    /** The decisions, rules and rejections that bind work on that branch, each once however often it was said. */
    List<Decision> current(@Nullable String branch) {
        Set<Position> seen = new HashSet<>();
        return decisions.stream()
                .filter(decision -> decision.holdsOn(branch) && seen.add(standOf(decision)))
                .toList();
    }

    /**
     * The decisions in force that name a file or led to edits of it. Those of other branches count, since their work may have been
     * merged into this very file.
     *
     * @param path absolute, or relative to the project
     */
    public List<Decision> about(String path) {
        return decisions.stream()
                .filter(decision -> decision.inForce() && decision.reach() != Reach.ONCE && concerns(decision, path))
                .toList();
    }

    /** The rejections and bans in force that a text, such as a plan, would go against. */
    public List<Decision> repeatedBy(String text, @Nullable String branch) {
        List<SequencedSet<String>> sentences = Prose.sentences(text).stream()
                .map(sentence -> Subjects.of(Position.wanted(sentence)))
                .toList();
        return decisions.stream()
                .filter(decision -> decision.holdsOn(branch)
                        || (decision.inForce()
                                && decision.status() == Status.REJECTED
                                && decision.reach() == Reach.BRANCH))
                .filter(decision -> decision.status() != Status.ACCEPTED
                        && (decision.clear() || standOf(decision).opposes().size() > 1))
                .filter(decision -> sentences.stream().anyMatch(standOf(decision)::isDefiedBy))
                .toList();
    }

    /** The entries that quote this message or call, as proposal or as reply, apart from mere remarks. */
    public List<Decision> at(Entry entry) {
        return byEntry.getOrDefault(Quote.keyOf(entry), List.of()).stream()
                .filter(decision -> decision.basis() != Decision.Basis.REMARK || decision.status() != Status.PROPOSED)
                .toList();
    }

    /** Whether one path is the end of the other, which also finds the file in another worktree. */
    static boolean concerns(Decision decision, String path) {
        String wanted = "/" + path.replace('\\', '/');
        return decision.files().stream().anyMatch(file -> wanted.endsWith("/" + file) || ("/" + file).endsWith(wanted));
    }

    private Position standOf(Decision decision) {
        return stands.computeIfAbsent(decision.id(), _ -> Position.of(decision));
    }
}
