package dev.loci.remember;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.ledger.Prompts;
import dev.loci.memory.Backing;
import dev.loci.memory.Evidence;
import dev.loci.memory.edit.Change;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.LociException;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.redact.Redactor;
import dev.loci.text.QuotedWords;
import dev.loci.text.Span;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for the words that a memory quotes, and tells whose they are. */
public final class Quotations {
    /** A person who repeats this much of what the agent said is quoting it. */
    private static final int SHORTEST_ECHO = 60;

    private static final int LONGEST_QUOTE = 2_000;

    /** The index keeps only part of what tools printed. The rest is read from the originals, for calls this recent. */
    private static final Duration RECENT = Duration.ofDays(1);

    private static final long MOST_ORIGINAL_BYTES = 32 << 20;
    private static final Pattern ESCAPE = Pattern.compile("\\\\++(?:[nrt]|u001b\\[[\\d;]*m)");
    private static final Pattern RUNS_LOCI = Pattern.compile("\\b(?:loci|plugin\\.sh)(?:\\.\\w+)?[\"']? [a-z]");
    private static final Pattern TOOL_OF_LOCI = Pattern.compile("(?i)(?<![a-z])loci(?![a-z])");

    public record Found(Evidence evidence, Backing backing) {
        public List<Change> changes() {
            return List.of(new Change.CitePassage(evidence), new Change.Backed(backing));
        }
    }

    private final Vault vault;
    private final QuotedWords wording;
    private final String text;
    private long originalBytesLeft;

    /** {@code text} is the memory's. */
    public Quotations(Vault vault, String quote, String text) {
        if (!isOfAUsableLength(quote)) {
            throw LociException.usage("A quote has 1 to %,d characters; a sentence is enough. Nothing was stored."
                    .formatted(LONGEST_QUOTE));
        }
        this.vault = vault;
        this.wording = new QuotedWords(Redactor.redact(quote));
        this.text = text;
    }

    public static boolean isOfAUsableLength(String quote) {
        return !quote.isBlank() && quote.length() <= LONGEST_QUOTE;
    }

    /** Searches a project's conversations, the latest first. */
    Optional<Found> findIn(View view, @Nullable String project, Instant now) throws IOException {
        return findAmong(
                view,
                view.catalog().sessionsWithin(project).stream()
                        .sorted(Comparator.comparing(Session::updated).reversed())
                        .map(view::conversation),
                now);
    }

    /**
     * The latest place where the person said it, or else the latest where an agent or a tool did.
     *
     * @param stretches of conversations, as the numbers of their entries
     */
    public Optional<Found> findAmong(View view, Stream<int[]> stretches, Instant now) throws IOException {
        originalBytesLeft = MOST_ORIGINAL_BYTES;
        View.Loader loader = view.loader();
        Optional<Found> inWork = Optional.empty();
        for (Iterator<int[]> next = stretches.iterator(); next.hasNext(); ) {
            int[] numbers = next.next();
            for (int at = numbers.length - 1; at >= 0; at--) {
                Body.Form form = view.entries().form(numbers[at]);
                boolean users = form != null && form.role() == Role.USER;
                if (view.entries().isUndone(numbers[at])
                        || !(users
                                || (inWork.isEmpty()
                                        && (form != null
                                                || view.entries().millis(numbers[at])
                                                        > now.minus(RECENT).toEpochMilli())))) {
                    continue;
                }
                Entry entry = loader.load(numbers[at]);
                Optional<Span> words = isOfLoci(entry) ? Optional.empty() : wording.findIn(textOf(entry));
                if (words.isPresent()
                        && users
                        && isPersons(entry, words.get(), heardBefore(view, loader, numbers, at))) {
                    return Optional.of(found(view, numbers[at], entry, words.get(), Backing.PERSON_QUOTED));
                }
                if (inWork.isEmpty()
                        && !wording.isShort()
                        && (words.isPresent()
                                || (form == null
                                        && !isOfLoci(entry)
                                        && isInOriginal(view.sourceOf(numbers[at]), entry)))) {
                    inWork = Optional.of(found(view, numbers[at], entry, words.orElse(null), Backing.WORK_QUOTED));
                }
            }
        }
        return inWork;
    }

    /** It does not repeat the quote, which a second attempt would find there. */
    String whyNot() {
        return wording.isShort()
                ? "The quote was not found as a whole reply of the user's on this subject. Quote at least three words in a row."
                : "The quote was not found in this project's captured conversations. Copy the words exactly as they were said or printed.";
    }

    /** What the person typed of it; empty if it is not their message. */
    static String typedIn(Entry entry) {
        return entry.body() instanceof Body.Message message && message.role() == Role.USER && !entry.subagent()
                ? Prompts.typedPartOf(message.text())
                : "";
    }

    static String textOf(Entry entry) {
        return entry.body() instanceof Body.Command command
                ? command.line() + "\n" + command.output()
                : entry.body().text();
    }

    private boolean isPersons(Entry entry, Span words, String heard) {
        String said = words.of(textOf(entry));
        return (wording.isShort()
                        ? wording.isAllOf(typedIn(entry))
                        : wording.findIn(typedIn(entry)).isPresent())
                && !(words.length() >= SHORTEST_ECHO && wording.findIn(heard).isPresent() && entry.beginsTurn())
                && (!Prompts.isBareAnswer(said) || Prompts.shareASubject(text, heard + "\n" + textOf(entry)));
    }

    private static String heardBefore(View view, View.Loader loader, int[] numbers, int at) throws IOException {
        for (int before = at - 1; before >= 0; before--) {
            Body.Form form = view.entries().form(numbers[before]);
            if (form != null && form.role() == Role.ASSISTANT && !view.entries().isSubagent(numbers[before])) {
                return loader.load(numbers[before]).body().text();
            }
        }
        return "";
    }

    /** The request to remember holds the quote, and what Loci recalled is no new evidence. */
    private static boolean isOfLoci(Entry entry) {
        return switch (entry.body()) {
            case Body.Call call ->
                TOOL_OF_LOCI.matcher(call.tool()).find()
                        || call.subject().contains("mcp__loci__")
                        || RUNS_LOCI.matcher(call.subject()).find();
            case Body.Command command -> RUNS_LOCI.matcher(command.line()).find();
            case Body.Message _, Body.Edit _ -> false;
        };
    }

    private boolean isInOriginal(Source source, Entry entry) throws IOException {
        long length = entry.span().end() - entry.span().start();
        originalBytesLeft -= length;
        Optional<Revision> revision = originalBytesLeft < 0
                ? Optional.empty()
                : vault.manifest(source.key()).flatMap(manifest -> manifest.revision(source.revision()));
        if (revision.isEmpty()) {
            return false;
        }
        try (InputStream in = vault.open(revision.get(), entry.span().start())) {
            return wording.findIn(ESCAPE.matcher(new String(in.readNBytes((int) length), UTF_8))
                            .replaceAll(" "))
                    .isPresent();
        }
    }

    private static Found found(View view, int number, Entry entry, @Nullable Span words, Backing backing) {
        SessionId session = view.sessionOf(number).id();
        return new Found(
                new Evidence(
                        session.client().toString(),
                        session.id(),
                        requireNonNullElse(entry.id(), ""),
                        view.cite(number, entry),
                        words),
                backing);
    }
}
