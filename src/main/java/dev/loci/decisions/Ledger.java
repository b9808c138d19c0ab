package dev.loci.decisions;

import static java.util.Objects.requireNonNull;

import dev.loci.decisions.Decision.Reach;
import dev.loci.decisions.Decision.Status;
import dev.loci.index.Quote;
import dev.loci.model.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project's decisions at one moment, with reviews applied and reversals worked out. Every list has the latest first. */
public final class Ledger {
    private final List<Decision> decisions;
    private final Map<String, Stand> stands = new HashMap<>();
    private final Map<String, List<Decision>> byEntry = new HashMap<>();

    Ledger(String project, List<Decision> found, Map<String, Review> reviews) {
        List<Decision> inOrder = found.stream()
                .map(decision ->
                        reviews.containsKey(decision.id()) ? decision.reviewed(reviews.get(decision.id())) : decision)
                .sorted(Comparator.comparing(Decision::time))
                .toList();
        Map<String, String> successors = successors(inOrder);
        decisions = inOrder.reversed().stream()
                .map(decision -> decision.placed(project, successors.get(decision.id())))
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

    /** Everything, mere proposals and dismissed entries included. */
    public List<Decision> all() {
        return decisions;
    }

    /** The decisions, rules and rejections that bind work on that branch, each once however often it was said. */
    public List<Decision> current(@Nullable String branch) {
        Set<Stand> seen = new HashSet<>();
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
                .map(sentence -> Terms.of(Stand.wanted(sentence)))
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

    /** The entries that quote this message or call, as proposal or as reply, apart from dismissed ones. */
    public List<Decision> at(Entry entry) {
        return byEntry.getOrDefault(Quote.keyOf(entry), List.of()).stream()
                .filter(decision -> decision.review() != Review.Verdict.DISMISSED)
                .toList();
    }

    /** Whether one path is the end of the other, which also finds the file in another worktree. */
    public static boolean concerns(Decision decision, String path) {
        String wanted = "/" + path.replace('\\', '/');
        return decision.files().stream().anyMatch(file -> wanted.endsWith("/" + file) || ("/" + file).endsWith(wanted));
    }

    private Stand standOf(Decision decision) {
        return requireNonNull(stands.get(decision.id()));
    }

    /** Only entries that share a term are compared, which keeps a ledger of thousands quick. */
    private Map<String, String> successors(List<Decision> inOrder) {
        Map<String, String> successors = new HashMap<>();
        Map<String, List<Decision>> byTerm = new HashMap<>();
        for (Decision later : inOrder) {
            if (!later.inForce()) {
                continue;
            }
            Stand stand = Stand.of(later);
            stands.put(later.id(), stand);
            Set<Decision> candidates = Collections.newSetFromMap(new IdentityHashMap<>());
            for (String term : Stream.concat(stand.favours().stream(), stand.opposes().stream())
                    .distinct()
                    .toList()) {
                List<Decision> sharing = byTerm.computeIfAbsent(term, _ -> new ArrayList<>());
                candidates.addAll(sharing);
                sharing.add(later);
            }
            for (Decision earlier : candidates) {
                if (mayReverse(later, earlier) && stand.reverses(standOf(earlier))) {
                    successors.putIfAbsent(earlier.id(), later.id());
                }
            }
        }
        return successors;
    }

    /** An exception does not repeal a rule: leave to push once keeps "never push to main" in force. */
    private static boolean mayReverse(Decision later, Decision earlier) {
        boolean sameSession = later.sessionId().equals(earlier.sessionId());
        return !later.evidence().key().equals(earlier.evidence().key())
                && switch (later.reach()) {
                    case STANDING -> sameSession || later.clear();
                    case BRANCH ->
                        sameSession
                                || (earlier.reach() == Reach.BRANCH
                                        && later.clear()
                                        && Objects.equals(later.branch(), earlier.branch()));
                    case ONCE -> sameSession && earlier.reach() == Reach.ONCE;
                };
    }
}
