package dev.loci.ledger;

import dev.loci.home.Caller;
import dev.loci.home.Home;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.index.Quote;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.redact.Redactor;
import dev.loci.stores.Stores;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading the decision ledger, and reviewing its entries. */
public final class Decisions {
    public static final Setting SUGGESTING = new Setting(
            "memories.automatic",
            Setting.Type.SWITCH,
            "on",
            "Suggest which entries of the ledger to keep as memories.");

    private static final int LONGEST_STATEMENT = 500;

    /** Gives entries the state of the code that they led to. */
    @FunctionalInterface
    public interface CodeLabeller {
        List<Decision> label(Caller caller, View view, List<Decision> entries);
    }

    /**
     * Which entries to list. A null or empty field lets all through.
     *
     * @param words must all occur in the statement or a quote
     * @param dismissed whether to list the dismissed ones too
     */
    public record Filter(
            Set<Decision.Status> statuses,
            Decision.@Nullable Reach reach,
            @Nullable String session,
            @Nullable String file,
            List<String> words,
            boolean suggested,
            boolean dismissed) {

        public static final Filter SUGGESTIONS = new Filter(Set.of(), null, null, null, List.of(), true, false);

        public boolean admits(Decision decision) {
            return (statuses.isEmpty() || statuses.contains(decision.status()))
                    && (reach == null || reach == decision.reach())
                    && (session == null || decision.sessionId().startsWith(session))
                    && (file == null || Ledger.concerns(decision, file))
                    && (!suggested || decision.merit().suggested())
                    && (dismissed || decision.review() != Review.Verdict.DISMISSED)
                    && words.stream().allMatch(word -> mentions(decision, word.toLowerCase(Locale.ROOT)));
        }

        private static boolean mentions(Decision decision, String word) {
            return Stream.concat(
                            Stream.of(decision.statement()),
                            Stream.of(decision.proposal(), decision.reply())
                                    .filter(Objects::nonNull)
                                    .map(Quote::quote))
                    .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(word));
        }
    }

    /** Some entries, the latest first, and how many there are in all. */
    public record Listing(List<Decision> decisions, int total) {}

    private final Home home;
    private final Views views;
    private final MemoryAccess memories;
    private final Ledgers ledgers;
    private final CodeLabeller code;

    public Decisions(Stores stores, CodeLabeller code) {
        this.home = stores.home();
        this.views = stores.views();
        this.memories = stores.memories();
        this.ledgers = new Ledgers(home, stores.publisher());
        this.code = code;
    }

    /** Suggestions come with the most promising first. A {@code limit} of 0 means all. */
    public Listing list(Caller caller, Scope scope, Filter filter, int limit) throws IOException {
        List<Decision> matching = matching(caller, scope, filter);
        return new Listing(
                withCode(
                        caller,
                        matching.stream()
                                .limit(limit == 0 ? Long.MAX_VALUE : limit)
                                .toList()),
                matching.size());
    }

    public List<Decision> matching(Caller caller, Scope scope, Filter filter) throws IOException {
        try (View view = views.synced(caller)) {
            String project = view.catalog().projectFor(caller, scope);
            return ledgers(caller, view).all(project).stream()
                    .filter(filter::admits)
                    .sorted(filter.suggested() ? Decision.MOST_PROMISING_FIRST : (_, _) -> 0)
                    .toList();
        }
    }

    /** For a use case that has a view open already. */
    public LedgerView ledgers(Caller caller, View view) throws IOException {
        MemoryStore store = memories.store(caller);
        Snapshot snapshot = store.snapshot();
        return new LedgerView(
                ledgers,
                view,
                new Circumstances(
                        ledgers.reviews().all(),
                        Memorised.of(snapshot, store.now()),
                        Files.isDirectory(store.root()) && snapshot.problems().isEmpty(),
                        Settings.load(home).isOn(SUGGESTING)));
    }

    /** Upgrades a home that still lists the copies that Loci used to make. With {@code anyway}, also one that took some in from a backup. */
    public void removeFormerCopies(Caller caller, boolean anyway) throws IOException {
        if (anyway || FormerCopies.areListedIn(home)) {
            FormerCopies.remove(memories.store(caller));
        }
    }

    /** The same entries, each with what has become of its code, as far as that can be told. */
    public List<Decision> withCode(Caller caller, List<Decision> entries) throws IOException {
        try (View view = views.stored(caller)) {
            return code.label(caller, view, entries);
        }
    }

    public void prepareToLabel() {
        ledgers.prepare();
    }

    /** The entry whose id starts so, in any project. */
    public Decision find(Caller caller, String id) throws IOException {
        try (View view = views.stored(caller)) {
            return named(ledgers(caller, view).all(null), id);
        }
    }

    /** Drops those of the entries that are still suggested, and returns how many that were. */
    public int drop(Caller caller, List<String> ids) throws IOException {
        try (View view = views.stored(caller)) {
            List<Decision> all = ledgers(caller, view).all(null);
            List<Decision> suggested = ids.stream()
                    .map(id -> named(all, id))
                    .filter(entry -> entry.merit().suggested())
                    .distinct()
                    .toList();
            for (Decision entry : suggested) {
                ledgers.reviews()
                        .record(
                                entry.id(),
                                new Review(
                                        Review.Verdict.DROPPED,
                                        caller.environment().clock().instant(),
                                        null,
                                        null,
                                        null));
            }
            return suggested.size();
        }
    }

    private static Decision named(List<Decision> all, String id) {
        List<Decision> matches = all.stream()
                .filter(decision -> !id.isEmpty() && decision.id().startsWith(id))
                .toList();
        if (matches.size() > 1) {
            throw LociException.usage("'%s' is the start of %d ids. Give more of it.".formatted(id, matches.size()));
        }
        return matches.stream()
                .findFirst()
                .orElseThrow(() -> LociException.notFound(
                        "No decision has the id '%s'. `loci decisions --all-projects` lists them.".formatted(id)));
    }

    /** Records a review, makes or withdraws the memory that goes with it, and returns the entry as it now stands. */
    public Decision review(Caller caller, String id, Review review) throws IOException {
        Decision before = find(caller, id);
        if (caller.agent().isPresent()
                && (review.verdict() != Review.Verdict.DROPPED
                        || before.review() == Review.Verdict.CONFIRMED
                        || before.review() == Review.Verdict.DISMISSED)) {
            throw LociException.usage(
                    "Only the user confirms or dismisses a decision, in a terminal of their own or in `loci open`. An agent may drop a suggestion, or remember it with their words as the quote.");
        }
        String statement = review.statement() == null
                ? null
                : Redactor.redact(review.statement().strip());
        if (statement != null
                && (statement.isEmpty() || !statement.equals(Texts.oneLine(statement, LONGEST_STATEMENT)))) {
            throw LociException.usage("A statement is one line of 1 to %d characters.".formatted(LONGEST_STATEMENT));
        }
        var checked = new Review(review.verdict(), review.time(), statement, review.status(), review.reach());
        Decision meant = before.reviewed(checked);
        if (review.verdict() == Review.Verdict.CONFIRMED && meant.status() == Decision.Status.PROPOSED) {
            throw LociException.usage(
                    "A mere proposal cannot be confirmed. Say what became of it, or dismiss it. The options are --status accepted and --status rejected.");
        }
        if (review.verdict() == Review.Verdict.CONFIRMED
                && meant.reach() == Decision.Reach.STANDING
                && meant.givesLeave()) {
            throw LociException.usage(
                    "Leave to push, merge, delete or skip a check is never standing. Narrow its reach, or reword it if it means something else. The options are --reach branch and --reach once.");
        }
        List<String> reversed = memoriesReversedBy(caller, before);
        memories.store(caller).change(transaction -> {
            var memory = new EntryMemory(transaction, before);
            memory.refuseToReword(meant);
            memory.follow(meant, reversed);
            // The review goes first: if the memory cannot be written, repeating the review writes it.
            ledgers.reviews().record(Memorised.memoryIdOf(before.id()), Review.withdrawal(review.time()));
            ledgers.reviews().record(before.id(), checked);
            return transaction.commit(subject(meant));
        });
        return find(caller, before.id());
    }

    /** Takes back the latest review alone. The entry is as it was before that, and its memory keeps every edit. */
    public Decision undo(Caller caller, String id) throws IOException {
        Decision before = find(caller, id);
        ledgers.reviews().undo(before.id());
        Decision after = find(caller, before.id());
        List<String> reversed = memoriesReversedBy(caller, after);
        memories.store(caller).change(transaction -> {
            new EntryMemory(transaction, before).follow(after, reversed);
            return transaction.commit(subject(after));
        });
        return find(caller, before.id());
    }

    private List<String> memoriesReversedBy(Caller caller, Decision entry) throws IOException {
        try (View view = views.stored(caller)) {
            return ledgers(caller, view).of(entry.project()).all().stream()
                    .filter(other -> entry.id().equals(other.supersededBy()))
                    .flatMap(other -> Stream.ofNullable(other.merit().memoryId()))
                    .toList();
        }
    }

    private static String subject(Decision reviewed) {
        return reviewed.review() == Review.Verdict.CONFIRMED
                ? "Confirm: " + reviewed.statement()
                : "Withdraw a decision";
    }
}
