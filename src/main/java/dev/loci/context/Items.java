package dev.loci.context;

import static java.util.Objects.requireNonNull;

import dev.loci.fixes.Failure;
import dev.loci.index.Links;
import dev.loci.index.Quote;
import dev.loci.index.View;
import dev.loci.injection.Item;
import dev.loci.ledger.Decision;
import dev.loci.memory.Memory;
import dev.loci.model.CodeState;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.recall.Answer;
import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what we know into words for an agent: dated, cited, and with its standing first. */
final class Items {
    private static final int LONGEST_QUOTE = 160;
    private static final int BARE_YES = 20;
    private static final int SENTENCE_LEEWAY = 120;
    private static final int MOST_CHANGES = 3;
    private static final int LONGEST_DIFF = 300;

    private final View view;
    private final ZoneId zone;

    Items(View view, ZoneId zone) {
        this.view = view;
        this.zone = zone;
    }

    Item of(Decision decision) {
        Quote evidence = decision.evidence();
        boolean rejected = decision.status() == Decision.Status.REJECTED;
        String words = Sentences.first(evidence.quote(), LONGEST_QUOTE).replaceAll("\\s+", " ");
        // A bare yes adds nothing, but other words may hold the reason or a limit.
        String said = (rejected || words.length() > BARE_YES)
                        && !words.startsWith("[")
                        && !isSaidIn(decision.statement(), words)
                ? " The user said: \"" + words + "\""
                : "";
        String reach = decision.reach() == Decision.Reach.BRANCH && decision.branch() != null
                ? " for branch " + decision.branch()
                : "";
        String text = "%s%s, %s%s: %s%s (%s)"
                .formatted(
                        label(decision.status()),
                        reach,
                        day(decision.time()),
                        code(decision.code()),
                        closed(decision.statement()),
                        said,
                        link(new SessionId(decision.client(), decision.sessionId()), evidence));
        return new Item(
                decision.id(),
                rejected ? Item.Kind.REJECTION : Item.Kind.DECISION,
                text,
                decision.sessionId(),
                passagesOf(decision));
    }

    /** The ids of the passages that a decision quotes. */
    static Set<String> passagesOf(Decision decision) {
        return Stream.of(decision.proposal(), decision.reply())
                .filter(Objects::nonNull)
                .map(quote -> Item.idOf(quote.source().sha256()))
                .collect(Collectors.toSet());
    }

    /**
     * A memory, with what it rests on.
     *
     * @param says the part of its text to give
     * @param words the person's that it quotes, or empty
     * @param changes what has become of its code
     */
    Item of(Memory memory, String says, String words, List<String> changes) {
        String title = memory.title().replace("…", "");
        String text = says.contains(title) ? says : (closed(memory.title()) + " " + says).strip();
        String kind = (memory.is(Memory.Mark.UNREVIEWED) ? "Unreviewed " : "Noted ")
                + (memory.kind().toString().replace('_', ' ') + " "
                                + memory.backing().inWords())
                        .strip();
        String said = words.isEmpty()
                ? ""
                : " The user said: \"" + Sentences.first(words, LONGEST_QUOTE).replaceAll("\\s+", " ") + "\"";
        String stale = changes.isEmpty() ? "" : ", perhaps out of date since " + String.join(" and ", changes);
        return new Item(
                memory.id(),
                Item.Kind.MEMORY,
                "%s, %s%s: %s%s (loci show %s)"
                        .formatted(
                                kind,
                                day(Collections.min(List.of(
                                        memory.dates().recorded(),
                                        memory.dates().validFrom()))),
                                stale,
                                text,
                                said,
                                memory.briefId()),
                null,
                memory.cited().stream().map(Item::idOf).collect(Collectors.toSet()));
    }

    /** {@code decisions} are those that quote its message. */
    Item of(Answer.Hit hit, Entry entry, List<Decision> decisions) {
        String standing = decisions.stream()
                .map(decision -> decision.supersededBy() != null
                        ? "later reversed"
                        : decision.status() == Decision.Status.PROPOSED
                                ? "only proposed"
                                : decision.status().toString())
                .distinct()
                .collect(Collectors.joining(", "));
        String text = "%s said, %s%s (%s):\n%s"
                .formatted(
                        hit.role() == Role.USER ? "The user" : "An agent",
                        day(hit.time()),
                        (standing.isEmpty() ? "" : ", " + standing) + code(hit.code()),
                        hit.open(),
                        Sentences.whole(entry.body().text(), hit.quote(), SENTENCE_LEEWAY));
        return new Item(Item.idOf(hit.source().sha256()), Item.Kind.PASSAGE, text, hit.sessionId(), Set.of());
    }

    /** The failure must have been fixed. */
    Item of(Failure failure) {
        Failure.Fix fix = requireNonNull(failure.fix());
        var text = new StringJoiner("\n")
                .add("This error was fixed on %s (%s): %s"
                        .formatted(
                                day(fix.passed().time()), link(failure.session(), failure.failed()), failure.error()));
        if (fix.reason() != null) {
            text.add("The agent said: " + Texts.oneLine(fix.reason().quote(), LONGEST_QUOTE));
        }
        for (Failure.Change change :
                fix.changes().subList(0, Math.min(MOST_CHANGES, fix.changes().size()))) {
            text.add((change.summary() + "\n" + Texts.withoutMiddle(change.diff(), LONGEST_DIFF)).strip());
        }
        text.add("Then this passed: " + Texts.oneLine(fix.passed().quote(), LONGEST_QUOTE));
        return new Item(
                Item.idOf(failure.failed().source().sha256()),
                Item.Kind.FIX,
                text.toString(),
                failure.session().id(),
                Set.of());
    }

    private String link(SessionId id, Quote quote) {
        return Links.toQuote(view, id, quote);
    }

    private static String label(Decision.Status status) {
        return switch (status) {
            case ACCEPTED -> "Accepted";
            case REJECTED -> "Rejected";
            case STATED -> "Stated by the user";
            case PROPOSED -> "Only proposed";
        };
    }

    private static String code(@Nullable CodeState state) {
        return state == null ? "" : ", " + state.inWords();
    }

    /** Whether the words add at most a "please" or an "also" to the statement. */
    private static boolean isSaidIn(String statement, String words) {
        String core = statement.toLowerCase(Locale.ROOT).replaceFirst("\\W+$", "");
        return statement.contains(words)
                || (words.toLowerCase(Locale.ROOT).contains(core) && words.length() - core.length() <= BARE_YES);
    }

    private static String closed(String sentence) {
        return sentence.matches("(?s).*[.!?…。]\\W*") ? sentence : sentence + ".";
    }

    private LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, zone);
    }
}
