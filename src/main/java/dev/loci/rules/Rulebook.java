package dev.loci.rules;

import static java.util.Objects.requireNonNullElse;

import dev.loci.guard.GuardPatterns;
import dev.loci.guard.Guards;
import dev.loci.guard.ReadyGuards;
import dev.loci.guard.Trial;
import dev.loci.home.HomeFile;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.injection.Mutes;
import dev.loci.instructions.Instructions;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Ledger;
import dev.loci.ledger.OwnWords;
import dev.loci.memory.Evidence;
import dev.loci.memory.GuardField;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.text.Sentences;
import dev.loci.text.Terms;
import dev.loci.text.Texts;
import dev.loci.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules as one project sees them at one moment, and all that can be done with them. */
public final class Rulebook {
    private static final Set<Kind> BINDING = Set.of(Kind.CONSTRAINT, Kind.PREFERENCE);
    private static final int LONGEST_RULE = 500;

    /**
     * Its JSON is a promise to scripts.
     *
     * @param repeated without what a rule says already
     * @param outdated the files whose block no longer holds the rules in force
     */
    public record Listing(List<Rule> rules, List<Habit> repeated, List<String> outdated) {}

    private record Said(String words, SessionId session) {}

    private final MemoryStore store;
    private final Snapshot snapshot;
    private final Projects projects;
    private final Viewpoint viewpoint;
    private final Guards guards;

    Rulebook(MemoryStore store, Snapshot snapshot, Projects projects, Viewpoint viewpoint) {
        this.store = store;
        this.snapshot = snapshot;
        this.projects = projects;
        this.viewpoint = viewpoint;
        this.guards = new Guards(store.home(), store.publisher());
    }

    /** The nearest first, and among those the oldest, so that a new one is added at the end. */
    List<Rule> inForce(List<Ledger> ledgers) throws IOException {
        Set<String> overtaken = ledgers.stream()
                .flatMap(ledger -> ledger.overtakenMemories().stream())
                .collect(Collectors.toSet());
        Set<String> muted = new Mutes(store.home(), store.publisher()).ids();
        List<Rule> rules = describe(memory -> BINDING.contains(memory.kind())
                && memory.isVouchedFor()
                && !muted.contains(memory.id())
                && !overtaken.contains(memory.id()));
        ledgers.stream()
                .flatMap(ledger -> ledger.unmistakable().reversed().stream())
                .filter(entry -> entry.status() != Decision.Status.ACCEPTED && !muted.contains(entry.id()))
                .forEach(entry -> rules.add(describe(entry)));
        return rules;
    }

    /** With those in force come the memories of any other kind that have a guard. */
    Listing list(List<Rule> inForce, View view, List<Session> sessions) throws IOException {
        List<Rule> rules =
                Stream.concat(inForce.stream(), guarded().stream()).distinct().toList();
        List<Terms> said = rules.stream().map(rule -> Terms.of(rule.text())).toList();
        List<Habit> repeated = Habits.in(view, sessions).stream()
                .filter(habit -> said.stream().noneMatch(terms -> terms.containsAll(Terms.of(habit.text()))))
                .toList();
        return new Listing(
                rules,
                repeated,
                viewpoint.everything() || viewpoint.checkout().isEmpty() ? List.of() : outdated(inForce));
    }

    /** What it takes to keep the rules in the project's instruction files. Nothing is written yet. */
    List<RulesFile> files(List<Rule> inForce) throws IOException {
        Path top = viewpoint.checkout().orElseThrow();
        List<String> texts = inForce.stream()
                .filter(rule -> !rule.personal())
                .map(Rule::text)
                .distinct()
                .toList();
        return RulesFile.plan(top, new Instructions(Optional.of(top), store.environment()), texts);
    }

    /** The rules that have a guard, on or proposed. */
    List<Rule> guarded() throws IOException {
        Set<String> on = guards.all().stream().map(Guards.Approved::memory).collect(Collectors.toSet());
        return describe(memory -> memory.is(Memory.Mark.GUARDED) || on.contains(memory.id()));
    }

    Rule describe(Memory memory) throws IOException {
        MifFile file = store.openClean(memory);
        Guard on = guards.all().stream()
                .filter(approved -> approved.memory().equals(memory.id()))
                .map(Guards.Approved::guard)
                .findFirst()
                .orElse(null);
        String id = snapshot.shortId(memory.id());
        return new Rule(
                memory.id(),
                id,
                Rule.Source.MEMORY,
                wording(memory, file),
                projects.present(memory.wing().toString()),
                memory.dates().recorded(),
                memory.is(Memory.Mark.LOCAL),
                "loci show " + id,
                on,
                GuardField.read(file.front()).filter(named -> !named.equals(on)).orElse(null));
    }

    public static Rule describe(Decision entry) {
        return new Rule(
                entry.id(),
                entry.id(),
                Rule.Source.LEDGER,
                (entry.status() == Decision.Status.REJECTED ? "Rejected: " : "") + entry.statement(),
                entry.project(),
                entry.time(),
                false,
                "loci show " + requireNonNullElse(entry.evidence().messageId(), entry.sessionId()),
                null,
                null);
    }

    /** Refuses a guard that could never do what it seems to say. */
    public static Guard checked(Guard guard) {
        GuardPatterns.check(guard);
        return guard;
    }

    /** Tries a guard on the conversations in which that rule holds. */
    Trial trial(Rule rule, Guard guard, View view) throws IOException {
        Wing wing = reachOf(rule);
        List<Session> sessions = view.catalog().sessions().stream()
                .filter(session -> wing.includes(Wing.ofProject(session.project())))
                .toList();
        return Trial.of(checked(guard), view, sessions, store.environment().userHome());
    }

    /** For the person alone to call. The memory's file is not touched. */
    void turnOn(Memory memory, Guard guard, View view) throws IOException {
        Rule rule = describe(memory);
        Optional<Said> said = personsWords(memory, rule.text(), view);
        guards.set(
                memory.id(),
                new Guards.Approved(
                        memory.id(),
                        reachOf(rule).toString(),
                        guard,
                        rule.text(),
                        said.map(Said::words).orElse(""),
                        said.map(Said::session).orElse(null)));
    }

    void turnOff(Memory memory) throws IOException {
        guards.set(memory.id(), null);
    }

    /** Writes the guards ahead for hooks. The stamps are taken first, so that a change meanwhile spoils them and not a verdict. */
    static void prepare(MemoryStore store, ProjectRegister register) throws IOException {
        long approvals = ReadyGuards.approvals(store.home());
        List<Guards.Approved> approved = new Guards(store.home(), store.publisher()).all();
        if (approved.isEmpty()) {
            store.publisher().delete(store.home().path(HomeFile.READY_GUARDS));
            return;
        }
        long circumstances = ReadyGuards.circumstances(store.home(), store.root());
        Snapshot snapshot = store.snapshot();
        Instant now = store.now();
        List<ReadyGuards.Ready> ready = new ArrayList<>();
        for (Guards.Approved on : approved) {
            boolean holds = snapshot.withId(on.memory())
                    .filter(memory -> snapshot.holds(memory, now))
                    .isPresent();
            String grounds = "The user's rule: \"%s\"%s (loci show %s)"
                    .formatted(
                            on.rule(),
                            on.quote().isEmpty() ? "" : " They said: \"" + on.quote() + "\"",
                            Ids.brief(on.memory()));
            ready.add(new ReadyGuards.Ready(
                    on.guard(),
                    holds ? List.copyOf(register.read().keysOf(Wing.parse(on.project()))) : List.of(),
                    grounds));
        }
        long goodUntil = snapshot.memories().stream()
                .map(Memory::dates)
                .flatMap(
                        dates -> Stream.of(dates.validFrom(), dates.validUntil(), dates.handedOver(), dates.modified()))
                .filter(time -> time != null && time.isAfter(now))
                .mapToLong(Instant::toEpochMilli)
                .min()
                .orElse(Long.MAX_VALUE);
        new ReadyGuards(approvals, store.root().toString(), circumstances, goodUntil, ready)
                .write(store.home(), store.publisher());
    }

    private List<Rule> describe(Predicate<Memory> wanted) throws IOException {
        List<Rule> rules = new ArrayList<>();
        for (Memory memory : snapshot.memories().stream()
                .filter(memory ->
                        wanted.test(memory) && viewpoint.sees(memory.wing()) && snapshot.holds(memory, store.now()))
                .sorted(Comparator.comparingInt((Memory memory) -> viewpoint.distance(memory.wing()))
                        .thenComparing(Memory.NEWEST_FIRST.reversed()))
                .toList()) {
            rules.add(describe(memory));
        }
        return rules;
    }

    /** A memory under a bare name counts for the project that sees it as its own. */
    private Wing reachOf(Rule rule) {
        Wing wing = Wing.parse(rule.project());
        return viewpoint.distance(wing) == 0 ? viewpoint.home() : wing;
    }

    private List<String> outdated(List<Rule> inForce) throws IOException {
        try {
            return files(inForce).stream()
                    .filter(file -> file.hasBlock() && file.changes())
                    .map(file -> file.path().toString())
                    .toList();
        } catch (LociException cannotBeEdited) {
            // Writing says why.
            return List.of();
        }
    }

    /** The first paragraph, with the list that it announces. A heading may be the rule itself. */
    private static String wording(Memory memory, MifFile file) {
        String[] paragraphs = file.text().strip().split("\n\\s*\n", 3);
        String text = paragraphs[0] + (paragraphs.length > 1 && paragraphs[0].endsWith(":") ? " " + paragraphs[1] : "");
        boolean titled =
                file.titleHeading().isPresent() && !text.contains(memory.title().replace("…", ""));
        return Texts.oneLine(
                Sentences.first(((titled ? memory.title() + ": " : "") + text).replaceAll("\\s+", " "), LONGEST_RULE),
                LONGEST_RULE);
    }

    /** The sentence of a cited message of theirs that is closest to the rule, if it adds anything to it. */
    private Optional<Said> personsWords(Memory memory, String rule, View view) throws IOException {
        List<Said> sentences = new ArrayList<>();
        View.Loader loader = view.loader();
        for (Evidence evidence : Evidence.in(store.openClean(memory).front())) {
            for (Session session : view.catalog().find(evidence.sessionId())) {
                for (int number : view.conversation(session)) {
                    Body.Form form = view.entries().form(number);
                    Entry entry = form != null
                                    && form.role() == Role.USER
                                    && !view.entries().isSubagent(number)
                            ? loader.load(number)
                            : null;
                    if (entry != null
                            && entry.span().sha256().equals(evidence.source().sha256())) {
                        OwnWords.of(entry.body().text())
                                .forEach(sentence -> sentences.add(new Said(sentence, session.id())));
                    }
                }
            }
        }
        ToIntFunction<Said> shared = said -> Terms.of(said.words).sharedWith(Terms.of(rule));
        return sentences.stream()
                .max(Comparator.comparingInt(shared))
                .filter(said ->
                        shared.applyAsInt(said) > 0 && !Words.of(said.words).equals(Words.of(rule)));
    }
}
