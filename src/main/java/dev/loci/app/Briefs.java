package dev.loci.app;

import static java.util.Objects.requireNonNull;

import dev.loci.context.Composer;
import dev.loci.context.Handoff;
import dev.loci.context.Handoffs;
import dev.loci.context.Injection;
import dev.loci.context.Item;
import dev.loci.context.Premise;
import dev.loci.context.ReadyBriefs;
import dev.loci.decisions.Decision;
import dev.loci.decisions.Ledger;
import dev.loci.decisions.Review;
import dev.loci.index.Session;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.model.Sentences;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Composes what an agent is told at the start of a conversation. */
final class Briefs {
    private static final String DECIDED = "Decisions and constraints:";
    private static final String REJECTED = "Rejected:";
    private static final String HANDOFF = "Last handoff:";
    private static final String MEMORIES_CHANGED =
            "Memories have changed and are left out here. `loci memories` lists them.";
    private static final Set<Kind> BINDING = Set.of(Kind.DECISION, Kind.CONSTRAINT, Kind.PREFERENCE);
    private static final int MOST_ROOMS = 4;

    /** More than a brief could hold, and few enough to put into words quickly. */
    private static final int MOST_CANDIDATES = 20;

    private final MemoryAccess access;
    private final Decisions decisions;

    Briefs(MemoryAccess access, Decisions decisions) {
        this.access = access;
        this.decisions = decisions;
    }

    /** One project's material, from which the briefs of its work trees and branches are composed. */
    Draft draft(Situation situation, String project) throws IOException {
        return new Draft(
                situation,
                decisions.ledger(situation.view(), project),
                access.look(situation.caller(), situation.scope(), null));
    }

    /** Take it before the memories are read, so that a change meanwhile spoils the premise and not the brief. */
    Premise memoriesNow(Caller caller) throws IOException {
        return Premise.ofMemories(access.store(caller).root());
    }

    /** For a folder in which no work is known yet: silence, for as long as no memory could apply there. */
    List<ReadyBriefs.Ready> forOtherFolders(Caller caller, Premise memories) throws IOException {
        var unknown = ReadyBriefs.Ready.of("", "", null, Instant.EPOCH, Injection.SILENCE, List.of());
        return access.store(caller).snapshot().memories().stream()
                        .anyMatch(memory -> !memory.wing().isProject()
                                || memory.wing().organisation().isEmpty())
                ? List.of(unknown)
                : List.of(
                        ReadyBriefs.Ready.of("", "", null, Instant.EPOCH, Injection.SILENCE, List.of(memories)),
                        unknown);
    }

    Stream<String> projectsWithMemories(Caller caller) throws IOException {
        return MemoryAccess.projectsOf(access.store(caller).snapshot()).stream().sorted();
    }

    static final class Draft {
        private final Situation situation;
        private final Ledger ledger;
        private final List<Memory> current;
        private final Set<String> distilled = new HashSet<>();
        private final String closing;

        private Draft(Situation situation, Ledger ledger, MemoryAccess.Look look) {
            this.situation = situation;
            this.ledger = ledger;
            List<Memory> seen =
                    look.snapshot().memories().stream().filter(look::sees).toList();
            seen.stream()
                    .filter(memory -> !memory.is(Memory.Mark.UNREVIEWED))
                    .forEach(memory -> distilled.addAll(memory.cited()));
            this.current = seen.stream()
                    .filter(memory -> look.snapshot().holds(memory, look.time()))
                    .sorted(Comparator.comparingInt(look::distance).thenComparing(Memory.NEWEST_FIRST))
                    .toList();
            String rooms = current.stream()
                    .sorted(Memory.NEWEST_FIRST)
                    .map(Memory::room)
                    .distinct()
                    .limit(MOST_ROOMS)
                    .collect(Collectors.joining(", "));
            this.closing = "Active rooms: %s. Memories: %d. Health: %d%%."
                    .formatted(
                            rooms.isEmpty() ? "none" : rooms,
                            current.size(),
                            Curation.health(look).score());
        }

        /** {@code age} is the handoff's, in words. */
        Injection compose(@Nullable String branch, @Nullable Handoff handoff, String age) {
            return compose(branch, handoff, age, situation.code(), current, closing);
        }

        /**
         * Briefs that are read later, from the fullest to one that nothing can make untrue: with the states of the code, without
         * them, and without memories.
         *
         * @param session the one that hands off; null for a brief that is for anywhere in the project
         * @param workTree the one that the states are of
         */
        List<ReadyBriefs.Ready> ready(
                String project, @Nullable Session session, Optional<Path> workTree, Premise memories)
                throws IOException {
            String folder = session == null ? "" : requireNonNull(session.folder());
            String branch = session == null ? null : session.branch();
            Instant time = session == null ? Instant.EPOCH : session.updated();
            Handoff handoff = session == null
                    ? null
                    : new Handoffs(situation.view()).of(session).withoutPullRequests();
            CodeLabels none = situation.code().none();
            Injection plain = compose(branch, handoff, ReadyBriefs.AGE, none, current, closing);
            List<ReadyBriefs.Ready> ready = new ArrayList<>();
            if (workTree.isPresent()) {
                // Taken first, so that a commit made meanwhile spoils the premise and not the brief.
                Premise branches = Premise.ofBranches(workTree.get());
                Handoff checked = session == null ? null : new Handoffs(situation.view()).of(session, workTree.get());
                Injection full = compose(
                        branch, checked, ReadyBriefs.AGE, situation.code().in(workTree.get()), current, closing);
                if (!full.context().equals(plain.context())) {
                    ready.add(ReadyBriefs.Ready.of(project, folder, branch, time, full, List.of(memories, branches)));
                }
            }
            ready.add(ReadyBriefs.Ready.of(project, folder, branch, time, plain, List.of(memories)));
            Injection bare = compose(branch, handoff, ReadyBriefs.AGE, none, List.of(), MEMORIES_CHANGED);
            ready.add(ReadyBriefs.Ready.of(project, folder, branch, time, bare, List.of()));
            return ready;
        }

        private Injection compose(
                @Nullable String branch,
                @Nullable Handoff handoff,
                String age,
                CodeLabels code,
                List<Memory> memories,
                String lastLine) {
            var composer = new Composer(
                            Briefing.budget(situation.settings(), Briefing.BRIEF_TOKENS), situation.known(), lastLine)
                    .headings(List.of(DECIDED, REJECTED, HANDOFF));
            List<Decision> binding = ledger.current(branch).stream()
                    .filter(this::speaksForItself)
                    .toList();
            List<Item> notes = memories.stream()
                    .filter(memory -> BINDING.contains(memory.kind()) && !memory.is(Memory.Mark.UNREVIEWED))
                    .limit(MOST_CANDIDATES)
                    .map(memory -> situation.items().of(memory, Sentences.first(memory.gist(), 200)))
                    .toList();
            if (handoff != null) {
                composer.add(
                        HANDOFF,
                        handoff.asItem(
                                situation.zone(),
                                age,
                                composer.tokensLeft() * (binding.isEmpty() && notes.isEmpty() ? 9 : 4) / 10));
            }
            // In turns, so that no long list of one sort crowds out the others.
            List<Item> rejections = items(binding, true, code);
            List<Item> agreed = items(binding, false, code);
            for (int at = 0; at < MOST_CANDIDATES; at++) {
                for (List<Item> sort : List.of(notes, rejections, agreed)) {
                    if (at < sort.size()) {
                        composer.add(sort.get(at).kind() == Item.Kind.REJECTION ? REJECTED : DECIDED, sort.get(at));
                    }
                }
            }
            return composer.size() == 0 && current.isEmpty() ? Injection.SILENCE : composer.compose();
        }

        /** A confirmed decision has become a memory, which the person may since have changed or retired. */
        private boolean speaksForItself(Decision decision) {
            return decision.clear()
                    && !(decision.review() == Review.Verdict.CONFIRMED
                            && distilled.contains(decision.evidence().source().sha256()));
        }

        private List<Item> items(List<Decision> binding, boolean rejected, CodeLabels code) {
            List<Decision> candidates = binding.stream()
                    .filter(decision -> (decision.status() == Decision.Status.REJECTED) == rejected)
                    .limit(MOST_CANDIDATES)
                    .toList();
            return code.decisions(candidates).stream()
                    .map(situation.items()::of)
                    .toList();
        }
    }
}
