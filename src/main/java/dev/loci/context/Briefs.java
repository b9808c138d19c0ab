package dev.loci.context;

import static java.util.Objects.requireNonNull;

import dev.loci.code.CodeLabels;
import dev.loci.code.Places;
import dev.loci.curate.Curation;
import dev.loci.handoff.Handoff;
import dev.loci.handoff.Handoffs;
import dev.loci.home.Caller;
import dev.loci.index.Session;
import dev.loci.injection.Injection;
import dev.loci.injection.Item;
import dev.loci.injection.Premise;
import dev.loci.injection.ReadyBriefs;
import dev.loci.instructions.Instructions;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Ledger;
import dev.loci.memory.Decay;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.ClientId;
import dev.loci.rules.Rulebook;
import dev.loci.team.Team;
import dev.loci.text.Sentences;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Composes what an agent is told at the start of a conversation. */
final class Briefs {
    private static final String DECIDED = "Decisions and constraints:";
    private static final String REJECTED = "Rejected:";
    private static final String FOUND = "Findings and notes:";
    private static final String HANDOFF = "Last handoff:";
    private static final String MEMORIES_CHANGED =
            "Memories have changed and are left out here. `loci memories` lists them.";
    private static final int MOST_ROOMS = 4;

    /** More than a brief could hold, and few enough to put into words quickly. */
    private static final int MOST_CANDIDATES = 20;

    private static final int LONGEST_NOTE = 300;

    /** What is to be told, with the memories in words. */
    private record Told(List<Item> rules, List<Decision> entries, List<Item> findings) {
        boolean isEmpty() {
            return rules.isEmpty() && entries.isEmpty() && findings.isEmpty();
        }
    }

    /** A way to fill a ready brief, for as long as its premises hold. */
    private record Filling(Told told, List<Premise> premises) {}

    private final MemoryAccess access;

    Briefs(MemoryAccess access) {
        this.access = access;
    }

    /** One project's material, from which the briefs of its work trees and branches are composed. */
    Draft draft(Situation situation, String project) throws IOException {
        return new Draft(
                situation, situation.ledgers().of(project), access.look(situation.caller(), situation.scope(), null));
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
        private final MemoryAccess.Look look;
        private final List<Memory> current;
        private final String closing;

        private Draft(Situation situation, Ledger ledger, MemoryAccess.Look look) {
            this.situation = situation;
            this.ledger = ledger;
            this.look = look;
            this.current = look.snapshot().memories().stream()
                    .filter(memory -> look.sees(memory) && look.snapshot().holds(memory, look.time()))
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

        /**
         * The brief for now.
         *
         * @param client null for a preview, which leaves out what any client's instructions say
         * @param age the handoff's, in words
         */
        Injection compose(@Nullable ClientId client, @Nullable Handoff handoff, String age) throws IOException {
            Optional<Path> folder = look.viewpoint().checkout();
            if (folder.isEmpty()
                    && current.stream().anyMatch(memory -> !memory.codeFiles().isEmpty())) {
                folder = new Handoffs(situation.view())
                        .sessions(situation.project()).stream()
                                .findFirst()
                                .flatMap(session -> Places.root(
                                        situation.view().catalog(),
                                        session,
                                        look.store().root()));
            }
            var notes = new Notes(situation, look, folder);
            var instructions = new Instructions(
                    look.viewpoint().checkout(), situation.caller().environment());
            List<ClientId> readers = client == null ? Instructions.READERS : List.of(client);
            return compose(
                    handoff,
                    age,
                    situation.code(),
                    told(
                            notes,
                            worthTelling(notes),
                            text -> readers.stream().anyMatch(reader -> instructions.say(reader, text))),
                    closing);
        }

        /**
         * Briefs that are read later, from the fullest to one that nothing can make untrue: for each client without what its instructions say, then for any; without the memories about code; and without any memory. Each comes with the states of the code and without them.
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
            var notes = new Notes(situation, look, workTree);
            List<ReadyBriefs.Ready> ready = new ArrayList<>();
            // Premises are taken first, so that a change made meanwhile spoils them and not the brief.
            Premise branches = workTree.isEmpty() ? null : Premise.ofBranches(workTree.get());
            Handoff checked = session == null || workTree.isEmpty()
                    ? null
                    : new Handoffs(situation.view()).of(session, workTree.get());
            CodeLabels code = workTree.map(situation.code()::in).orElse(none);
            for (Filling filling : fillings(notes, workTree, memories)) {
                Injection plain = compose(handoff, ReadyBriefs.AGE, none, filling.told(), closing);
                Injection full =
                        branches == null ? plain : compose(checked, ReadyBriefs.AGE, code, filling.told(), closing);
                if (!full.context().equals(plain.context())) {
                    ready.add(ReadyBriefs.Ready.of(
                            project,
                            folder,
                            branch,
                            time,
                            full,
                            Stream.concat(filling.premises().stream(), Stream.of(requireNonNull(branches)))
                                    .toList()));
                }
                ready.add(ReadyBriefs.Ready.of(project, folder, branch, time, plain, filling.premises()));
            }
            Injection bare =
                    compose(handoff, ReadyBriefs.AGE, none, told(notes, List.of(), _ -> false), MEMORIES_CHANGED);
            ready.add(ReadyBriefs.Ready.of(project, folder, branch, time, bare, List.of()));
            return ready;
        }

        private List<Filling> fillings(Notes notes, Optional<Path> workTree, Premise memories) throws IOException {
            List<Memory> worthy = worthTelling(notes);
            Optional<Premise> team = workTree.isEmpty()
                    ? Optional.empty()
                    : Team.premiseIn(workTree.get(), look.store().home());
            List<Premise> stored =
                    Stream.concat(Stream.of(memories), team.stream()).toList();
            List<Premise> premises = Stream.concat(
                            stored.stream(),
                            worthy.stream()
                                    .flatMap(memory -> notes.filesOf(memory).stream())
                                    .distinct()
                                    .map(Premise::ofFile))
                    .toList();
            Told all = told(notes, worthy, _ -> false);
            List<Filling> fillings = new ArrayList<>();
            var instructions = new Instructions(workTree, situation.caller().environment());
            for (ClientId client : workTree.isEmpty() || all.isEmpty() ? List.<ClientId>of() : Instructions.READERS) {
                List<Premise> reading = Stream.of(
                                Stream.of(Premise.ofReader(client, workTree.orElseThrow())),
                                instructions.filesOf(client).stream().map(Premise::ofFile),
                                premises.stream())
                        .flatMap(more -> more)
                        .toList();
                Told news = told(notes, worthy, text -> instructions.say(client, text));
                if (!news.equals(all)) {
                    fillings.add(new Filling(news, reading));
                }
            }
            fillings.add(new Filling(all, premises));
            if (premises.size() > stored.size()) {
                fillings.add(new Filling(
                        told(
                                notes,
                                worthy.stream()
                                        .filter(memory -> notes.filesOf(memory).isEmpty())
                                        .toList(),
                                _ -> false),
                        stored));
            }
            return fillings;
        }

        private Injection compose(@Nullable Handoff handoff, String age, CodeLabels code, Told told, String lastLine) {
            var composer = new Composer(
                            Briefing.budget(situation.settings(), Briefing.BRIEF_TOKENS), situation.known(), lastLine)
                    .headings(List.of(DECIDED, REJECTED, FOUND, HANDOFF));
            List<Item> entries = code.decisions(told.entries()).stream()
                    .map(situation.items()::of)
                    .toList();
            if (handoff != null) {
                composer.add(
                        HANDOFF,
                        handoff.asItem(situation.zone(), age, composer.tokensLeft() * (told.isEmpty() ? 9 : 4) / 10));
            }
            // In turns, so that no long list of one sort crowds out the others. Rules get two of each round.
            for (int round = 0; round < MOST_CANDIDATES; round++) {
                told.rules().stream().skip(2L * round).limit(2).forEach(item -> composer.add(DECIDED, item));
                entries.stream()
                        .skip(round)
                        .limit(1)
                        .forEach(item -> composer.add(item.kind() == Item.Kind.REJECTION ? REJECTED : DECIDED, item));
                told.findings().stream().skip(round).limit(1).forEach(item -> composer.add(FOUND, item));
            }
            return composer.size() == 0 && current.isEmpty() ? Injection.SILENCE : composer.compose();
        }

        /** The nearest and newest first. A memory that has faded from disuse waits to be asked for. */
        private List<Memory> worthTelling(Notes notes) {
            return Stream.of(true, false)
                    .flatMap(binding -> current.stream()
                            .filter(memory -> memory.kind().binds() == binding
                                    && !situation.known().contains(memory.id())
                                    && notes.isWorthTelling(memory)
                                    && look.snapshot().strength(memory, look.time()) >= Decay.FADED)
                            .limit(MOST_CANDIDATES))
                    .toList();
        }

        private Told told(Notes notes, List<Memory> memories, Predicate<String> known) throws IOException {
            var told = new Told(
                    new ArrayList<>(),
                    ledger.unmistakable().stream()
                            .filter(entry ->
                                    !known.test(Rulebook.describe(entry).text()))
                            .limit(MOST_CANDIDATES)
                            .toList(),
                    new ArrayList<>());
            for (Memory memory : memories) {
                String says = Sentences.first(memory.gist(), LONGEST_NOTE);
                if (!known.test(says)) {
                    (memory.kind().binds() ? told.rules() : told.findings()).add(notes.item(memory, says));
                }
            }
            return told;
        }
    }
}
