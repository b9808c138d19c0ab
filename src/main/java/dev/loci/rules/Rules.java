package dev.loci.rules;

import static java.util.Objects.requireNonNull;

import dev.loci.guard.Trial;
import dev.loci.home.Caller;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Ledger;
import dev.loci.ledger.LedgerView;
import dev.loci.ledger.Review;
import dev.loci.memory.Memory;
import dev.loci.memory.edit.Change;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Scope;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Listing rules, keeping them in a project's instruction files, and guarding them. */
public final class Rules {
    /** A guard that is not on yet, with what the person should see first. Its JSON is a promise to scripts. */
    public record Candidate(Rule rule, Guard guard, Trial trial) {}

    private final Views views;
    private final MemoryAccess access;
    private final ProjectRegister register;
    private final Decisions decisions;
    private final Remembering remembering;

    public Rules(
            Views views, MemoryAccess access, ProjectRegister register, Decisions decisions, Remembering remembering) {
        this.views = views;
        this.access = access;
        this.register = register;
        this.decisions = decisions;
        this.remembering = remembering;
    }

    public Rulebook.Listing list(Caller caller, Scope scope) throws IOException {
        try (View view = views.synced(caller)) {
            Rulebook book = bookOf(access.look(caller, scope, null));
            String project = view.catalog().project(scope, caller.environment());
            return book.list(
                    book.inForce(ledgers(caller, view, project)),
                    view,
                    view.catalog().sessionsWithin(project));
        }
    }

    /** For the caller's own folder. Nothing is written yet. */
    public List<RulesFile> files(Caller caller) throws IOException {
        try (View view = views.synced(caller)) {
            Rulebook book = bookOf(access.look(caller, new Scope.Current(), null));
            return book.files(book.inForce(
                    ledgers(caller, view, view.catalog().project(new Scope.Current(), caller.environment()))));
        }
    }

    /** The rules with a guard. Hooks call this to have the guards prepared, so it does not open the index. */
    public List<Rule> guarded(Caller caller, Scope scope) throws IOException {
        Rulebook book = bookOf(access.look(caller, scope, null));
        Rulebook.prepare(access.store(caller), register);
        return book.guarded();
    }

    /**
     * Changes nothing.
     *
     * @param id a memory's or a ledger entry's
     * @param choice makes the guard from the one that is proposed or on, if there is one
     */
    public Candidate consider(Caller caller, String id, Function<Optional<Guard>, Guard> choice) throws IOException {
        Rule rule = find(caller, id);
        Guard guard =
                choice.apply(Optional.ofNullable(rule.proposedGuard()).or(() -> Optional.ofNullable(rule.guard())));
        try (View view = views.synced(caller)) {
            return new Candidate(
                    rule,
                    guard,
                    bookOf(access.look(caller, new Scope.Current(), null)).trial(rule, guard, view));
        }
    }

    /** Notes a guard in a memory's file, for the person to turn on. One that is on stays as it is. Anyone may. */
    public Rule propose(Caller caller, String id, Guard guard) throws IOException {
        Rule rule = find(caller, id);
        if (rule.source() == Rule.Source.LEDGER) {
            throw LociException.usage(
                    "%s is a ledger entry, which only the user can confirm. Ask them to guard it, or remember the rule and propose a guard for that memory."
                            .formatted(rule.id()));
        }
        remembering.edit(caller, rule.id(), null, List.of(new Change.Guarded(Rulebook.checked(guard))));
        return find(caller, rule.id());
    }

    /** Confirms a ledger entry into a memory first. */
    public Rule turnOn(Caller caller, Candidate seen) throws IOException {
        requirePerson(caller, "on");
        String id = seen.rule.source() == Rule.Source.MEMORY
                ? seen.rule.id()
                : requireNonNull(decisions
                        .review(
                                caller,
                                seen.rule.id(),
                                new Review(
                                        Review.Verdict.CONFIRMED,
                                        caller.environment().clock().instant(),
                                        null,
                                        null,
                                        null))
                        .merit()
                        .memoryId());
        propose(caller, id, seen.guard);
        MemoryAccess.Look look =
                access.claim(caller, new Scope.Current(), access.look(caller, new Scope.Current(), null));
        try (View view = views.stored(caller)) {
            bookOf(look).turnOn(look.snapshot().find(id), seen.guard, view);
        }
        Rulebook.prepare(look.store(), register);
        return find(caller, id);
    }

    /** Takes it out of the memory's file too. */
    public Rule turnOff(Caller caller, String id) throws IOException {
        requirePerson(caller, "off");
        MemoryAccess.Look look = access.look(caller, new Scope.Current(), null);
        Memory memory =
                memoryOf(caller, look, id).orElseThrow(() -> LociException.notFound("%s has no guard.".formatted(id)));
        Rule before = bookOf(look).describe(memory);
        if (before.guard() == null && before.proposedGuard() == null) {
            throw LociException.notFound("%s has no guard.".formatted(before.shortId()));
        }
        bookOf(look).turnOff(memory);
        remembering.edit(caller, memory.id(), null, List.of(new Change.Guarded(null)));
        Rulebook.prepare(look.store(), register);
        MemoryAccess.Look after = access.look(caller, new Scope.Current(), null);
        return bookOf(after).describe(after.snapshot().find(memory.id()));
    }

    /** A rule that has not ended. */
    public Rule find(Caller caller, String id) throws IOException {
        MemoryAccess.Look look = access.look(caller, new Scope.Current(), null);
        Optional<Memory> memory = memoryOf(caller, look, id);
        if (memory.isPresent()) {
            Memory.Status status = look.snapshot().status(memory.get(), look.time());
            if (status != Memory.Status.CURRENT && status != Memory.Status.UPCOMING) {
                throw LociException.usage("%s is %s, so a guard would do nothing."
                        .formatted(memory.get().briefId(), status));
            }
            return bookOf(look).describe(memory.get());
        }
        Decision entry = decisions.find(caller, id);
        if (!entry.inForce()) {
            throw LociException.usage(
                    "%s was only proposed, or has been reversed or dismissed, so it is no rule.".formatted(entry.id()));
        }
        return Rulebook.describe(entry);
    }

    /** Nothing for a ledger entry that has yet to become one. */
    private Optional<Memory> memoryOf(Caller caller, MemoryAccess.Look look, String id) throws IOException {
        if (!look.snapshot().matching(id).isEmpty()) {
            return Optional.of(look.snapshot().find(id));
        }
        try {
            return Optional.ofNullable(decisions.find(caller, id).merit().memoryId())
                    .flatMap(look.snapshot()::withId);
        } catch (LociException e) {
            throw e.kind() == LociException.Kind.NOT_FOUND
                    ? LociException.notFound(
                            "No memory or ledger entry has the id '%s'. `loci rules` lists the rules.".formatted(id))
                    : e;
        }
    }

    private List<Ledger> ledgers(Caller caller, View view, @Nullable String project) throws IOException {
        LedgerView look = decisions.ledgers(caller, view);
        List<Ledger> ledgers = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            ledgers.add(look.of(name));
        }
        return ledgers;
    }

    private static void requirePerson(Caller caller, String state) {
        if (caller.environment().agent().isPresent()) {
            throw LociException.usage("Only the user turns a guard %s, in a terminal of their own. Nothing was changed."
                    .formatted(state));
        }
    }

    private static Rulebook bookOf(MemoryAccess.Look look) {
        return new Rulebook(look.store(), look.snapshot(), look.projects(), look.viewpoint());
    }
}
