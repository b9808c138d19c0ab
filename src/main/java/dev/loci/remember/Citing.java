package dev.loci.remember;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.disk.Hashes;
import dev.loci.home.Caller;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.memory.Backing;
import dev.loci.memory.Evidence;
import dev.loci.memory.edit.Change;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.sessions.Conversation;
import dev.loci.sessions.Library;
import dev.loci.sessions.SessionInfo;
import dev.loci.text.Texts;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bridge from memories to the vault: citing a message, and checking that a citation still holds. */
public final class Citing {
    private static final int LONGEST_QUOTE = 1000;
    private static final int ATTEMPTS = 2;
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(400);
    private static final int MOST_PER_RECORD = 8;
    private static final Pattern NUMBERED = Pattern.compile("(.+)[#:](\\d{1,9})");

    /** What the vault says about a citation. A teammate's conversation is absent, which is no fault. */
    public enum Verdict {
        VERIFIED,
        ABSENT,
        MISMATCH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A citation with its verdict, and the start of the message if it was verified. */
    public record Checked(@JsonUnwrapped Evidence evidence, Verdict verdict, String quote) {}

    private final Vault vault;
    private final Views views;
    private final Library library;

    Citing(Vault vault, Views views, Library library) {
        this.vault = vault;
        this.views = views;
        this.library = library;
    }

    /** Cites a message by its id, or by its session's with {@code #} and its number. */
    public List<Change> cite(Caller caller, String reference) throws IOException {
        Matcher numbered = NUMBERED.matcher(reference);
        try (Conversation conversation = library.open(caller, numbered.matches() ? numbered.group(1) : reference)) {
            int number = numbered.matches()
                    ? Integer.parseInt(numbered.group(2))
                    : conversation.focus().orElse(0);
            SessionInfo session = conversation.info();
            var found = new ArrayList<Conversation.Item>();
            conversation.read(number, number, true, false, found::add);
            if (found.isEmpty()) {
                throw LociException.usage("Say which message to cite, from %s#1 to %<s#%d. Nothing was stored."
                        .formatted(session.shortId(), session.messages()));
            }
            Conversation.Item item = found.getFirst();
            boolean persons =
                    !item.undone() && !Quotations.typedIn(item.entry()).isEmpty();
            var evidence = new Evidence(
                    session.client().toString(),
                    session.id(),
                    requireNonNullElse(item.entry().id(), ""),
                    item.source(),
                    null);
            return new Quotations.Found(evidence, persons ? Backing.PERSON_QUOTED : Backing.WORK_QUOTED).changes();
        }
    }

    /**
     * Finds the words in the project's conversations, after capturing what is new, and cites them.
     *
     * @param text of the memory that they are to back
     */
    public List<Change> quote(Caller caller, Scope scope, String words, String text) throws IOException {
        var quotations = new Quotations(vault, words, text);
        // A client may write its latest turn a moment after it has called.
        for (int attempt = 1; ; attempt++) {
            try (View view = views.synced(new Caller(caller.environment(), caller.progress(), caller.warnings()))) {
                Optional<Quotations.Found> found = quotations.findIn(
                        view,
                        view.catalog().project(scope, caller.environment()),
                        caller.environment().clock().instant());
                if (found.isPresent()) {
                    return found.get().changes();
                }
            }
            if (attempt == ATTEMPTS) {
                throw LociException.notFound(quotations.whyNot() + " Nothing was stored.");
            }
            LockSupport.parkNanos(BETWEEN_ATTEMPTS.toNanos());
        }
    }

    public List<Checked> check(Caller caller, List<Evidence> citations) throws IOException {
        var checked = new ArrayList<Checked>();
        if (!citations.isEmpty()) {
            try (View view = views.stored(caller)) {
                for (Evidence evidence : citations) {
                    checked.add(check(view, evidence));
                }
            }
        }
        return checked;
    }

    /** The file may have been moved or rewritten since, so any stored revision of the session's files will do. */
    private Checked check(View view, Evidence evidence) throws IOException {
        List<Session> sessions = view.catalog().find(evidence.sessionId());
        for (Session session : sessions) {
            Set<String> files = session.sources().stream()
                    .map(number -> view.catalog().sources().get(number).key())
                    .collect(Collectors.toSet());
            for (Source source : view.catalog().sources()) {
                if (files.contains(source.key()) && holds(source, evidence.source())) {
                    return new Checked(
                            evidence, Verdict.VERIFIED, Texts.oneLine(quoted(view, evidence), LONGEST_QUOTE));
                }
            }
        }
        return new Checked(evidence, sessions.isEmpty() ? Verdict.ABSENT : Verdict.MISMATCH, "");
    }

    private boolean holds(Source source, Citation citation) throws IOException {
        Optional<Revision> revision =
                vault.manifest(source.key()).flatMap(manifest -> manifest.revision(source.revision()));
        long length = citation.end() - citation.start();
        if (revision.isEmpty() || length <= 0 || length > Integer.MAX_VALUE || citation.end() > source.bytes()) {
            return false;
        }
        try (InputStream in = vault.open(revision.get(), citation.start())) {
            return Hashes.sha256(in.readNBytes((int) length)).equals(citation.sha256());
        } catch (DamagedSegment e) {
            return false;
        }
    }

    /** The words that are cited; empty if the index does not have them. */
    public static String quoted(View view, Evidence evidence) throws IOException {
        View.Loader loader = view.loader();
        Stream<Integer> byId = evidence.messageId().isEmpty()
                ? Stream.empty()
                : view.messagesWithId(evidence.messageId(), MOST_PER_RECORD).stream();
        // One record can hold a message and tool calls.
        Stream<Integer> all = Stream.of(true, false)
                .flatMap(messages -> view.catalog().find(evidence.sessionId()).stream()
                        .flatMap(session ->
                                IntStream.of(view.conversation(session)).boxed())
                        .filter(number -> view.entries().isMessage(number) == messages));
        for (Iterator<Integer> numbers = Stream.concat(byId, all).iterator(); numbers.hasNext(); ) {
            Entry entry = loader.load(numbers.next());
            if (entry.span().sha256().equals(evidence.source().sha256())) {
                return evidence.quotedIn(Quotations.textOf(entry));
            }
        }
        return "";
    }
}
