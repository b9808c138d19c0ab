package dev.loci.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import dev.loci.home.Caller;
import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Ledger;
import dev.loci.model.Entry;
import dev.loci.model.LociException;
import dev.loci.sessions.Conversation;
import dev.loci.sessions.Library;
import dev.loci.sessions.SessionInfo;
import dev.loci.stores.Stores;
import dev.loci.text.Span;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reading a session, or one of its originals, a page at a time. A page costs about the same however long the session is. */
public final class SessionPages {
    private static final int MESSAGES_ON_A_PAGE = 20;
    private static final int ENTRIES_ON_A_PAGE = 200;
    private static final int BYTES_ON_A_PAGE = 16 << 10;

    /**
     * An entry, and the decisions that were read from it.
     *
     * @param subagent the name of the one that produced it, or empty
     */
    public record Line(Conversation.Item item, List<Decision> decisions, String subagent) {}

    /** Where an entry is: on that page, and in or after that message. */
    public record Spot(int page, int message, boolean isCall) {}

    /** One page of a conversation; {@code page} counts from 1. */
    public record Leaf(SessionInfo session, List<Line> lines, int page, int pages) {}

    /**
     * One page of an original, secrets and all. The segments that it comes from have been checked against their hashes.
     *
     * @param altered a forgotten text was overwritten in the file, so it is no longer the original
     * @param marked the part of the text that was asked for, which may be empty
     * @param start offset of its first byte
     */
    public record Raw(
            SessionInfo session,
            Source file,
            boolean altered,
            String text,
            Span marked,
            long start,
            long end,
            int page,
            int pages) {}

    private final Stores stores;

    private final Vault vault;
    private final Views views;
    private final Library library;
    private final Decisions decisions;

    SessionPages(Stores stores, Library library, Decisions decisions) {
        this.stores = stores;
        this.vault = stores.vault();
        this.views = stores.views();
        this.library = library;
        this.decisions = decisions;
    }

    /** The page with that message, or if {@code message} is 0, the page with that number. Beyond the end is the last page. */
    public Leaf read(Caller caller, String id, int message, int page) throws IOException {
        try (View view = views.stored(caller)) {
            Session session = view.catalog().only(id);
            int[] entries = view.conversation(session);
            Layout layout = Layout.of(view.entries(), entries);
            int shown = message > 0 ? layout.pageOfMessage(message) : Math.clamp(page, 1, layout.pages());
            Ledger ledger = decisions.ledgers(caller, view).of(session.project());
            View.Loader loader = view.loader();
            var subagents = new Subagents(stores, view, session);
            List<Line> lines = new ArrayList<>();
            for (int at = 0; at < entries.length; at++) {
                if (layout.page[at] == shown) {
                    Entry entry = loader.load(entries[at]);
                    var item = new Conversation.Item(
                            layout.message[at],
                            entry,
                            view.entries().isUndone(entries[at]),
                            view.cite(entries[at], entry));
                    lines.add(new Line(
                            item,
                            ledger.at(entry),
                            entry.subagent() ? subagents.nameOf(view.sourceOf(entries[at])) : ""));
                }
            }
            return new Leaf(library.info(view, session), lines, shown, layout.pages());
        }
    }

    /**
     * Where the record is that starts there and has that hash; nothing if the session has no such record.
     *
     * @param call whether a tool call is meant, should the record hold a message too
     */
    public Optional<Spot> locate(Caller caller, String id, long start, String sha256, boolean call) throws IOException {
        try (View view = views.stored(caller)) {
            Session session = view.catalog().only(id);
            int[] entries = view.conversation(session);
            View.Loader loader = view.loader();
            for (int source : session.sources()) {
                int end = view.entries().firstOf(source + 1);
                int entry = firstFrom(start, view.entries().firstOf(source), end, loader);
                int at = IntStream.range(0, entries.length)
                        .filter(it -> entries[it] == entry)
                        .findFirst()
                        .orElse(-1);
                if (entry < end
                        && at >= 0
                        && view.entries().isMessage(entry) != call
                        && loader.load(entry).span().sha256().equals(sha256)) {
                    return Optional.of(spot(view, entries, at));
                }
            }
            // A tool call is entered when it ends, so the starts are not always in order.
            Optional<Spot> found = Optional.empty();
            View.Loader inOrder = view.loader();
            for (int at = 0;
                    at < entries.length
                            && found.filter(it -> it.isCall() == call).isEmpty();
                    at++) {
                if (inOrder.load(entries[at]).span().sha256().equals(sha256)) {
                    found = Optional.of(spot(view, entries, at));
                }
            }
            return found;
        }
    }

    private static Spot spot(View view, int[] entries, int at) {
        Layout layout = Layout.of(view.entries(), entries);
        return new Spot(layout.page[at], layout.message[at], !view.entries().isMessage(entries[at]));
    }

    /** The page of the file with that path, or of the session's main file, with the bytes between two offsets marked. */
    public Raw raw(Caller caller, String id, @Nullable String path, int page, long markFrom, long markUntil)
            throws IOException {
        try (View view = views.stored(caller)) {
            Session session = view.catalog().only(id);
            Source file = session.sources().stream()
                    .map(view.catalog().sources()::get)
                    .filter(source ->
                            source.current() && (path == null || source.path().equals(path)))
                    .findFirst()
                    .orElseThrow(() -> LociException.notFound("The session has no file '%s'.".formatted(path)));
            int pages = (int) Math.max(1, Math.ceilDiv(file.bytes(), BYTES_ON_A_PAGE));
            int shown = Math.clamp(page, 1, pages);
            long offset = (shown - 1L) * BYTES_ON_A_PAGE;
            Revision revision = revision(vault, file);
            try (InputStream in = vault.open(revision, offset)) {
                // A character that straddles two pages belongs to the first.
                byte[] bytes = in.readNBytes(BYTES_ON_A_PAGE + 3);
                int from = shown == 1 ? 0 : startOfCharacter(bytes, 0);
                int until = startOfCharacter(bytes, Math.min(bytes.length, BYTES_ON_A_PAGE));
                LongToIntFunction place =
                        at -> new String(bytes, from, Math.clamp(at - offset, from, until) - from, UTF_8).length();
                return new Raw(
                        library.info(view, session),
                        file,
                        revision.altered(),
                        new String(bytes, from, until - from, UTF_8),
                        new Span(place.applyAsInt(markFrom), place.applyAsInt(Math.max(markFrom, markUntil))),
                        offset + from,
                        offset + until,
                        shown,
                        pages);
            } catch (DamagedSegment e) {
                throw damage(file, e);
            }
        }
    }

    /** Writes the whole file, checking every segment, and gives the SHA-256 of what it wrote. */
    public String verify(Source file, OutputStream out) throws IOException {
        MessageDigest digest = Hashes.sha256();
        try (InputStream in = vault.open(revision(vault, file), 0)) {
            in.transferTo(new DigestOutputStream(out, digest));
        } catch (DamagedSegment e) {
            throw damage(file, e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The page of an original on which that byte is. */
    public static int pageOfByte(long offset) {
        return (int) (offset / BYTES_ON_A_PAGE) + 1;
    }

    static Revision revision(Vault vault, Source file) throws IOException {
        return vault.manifest(file.key())
                .flatMap(manifest -> manifest.revision(file.revision()))
                .orElseThrow(() -> LociException.damage(
                        "The record of %s is gone from the vault. Run `loci check`.".formatted(file.path())));
    }

    private static LociException damage(Source file, DamagedSegment cause) {
        return LociException.damage("%s fails its check: %s. Nothing was changed. Run `loci check`."
                .formatted(file.path(), cause.getMessage()));
    }

    private static int startOfCharacter(byte[] bytes, int from) {
        int at = from;
        while (at < Math.min(bytes.length, from + 3) && (bytes[at] & 0xC0) == 0x80) {
            at++;
        }
        return at;
    }

    private static int firstFrom(long start, int first, int end, View.Loader loader) throws IOException {
        int low = first;
        int high = end;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (loader.load(middle).span().start() < start) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** For each of a conversation's entries, its page and its message's number. */
    private static final class Layout {
        final int[] page;
        final int[] message;

        private Layout(int size) {
            page = new int[size];
            message = new int[size];
        }

        static Layout of(Entries all, int[] entries) {
            var layout = new Layout(entries.length);
            int page = 1;
            int number = 0;
            int messagesHere = 0;
            int entriesHere = 0;
            for (int at = 0; at < entries.length; at++) {
                int isMessage = all.isMessage(entries[at]) ? 1 : 0;
                if (messagesHere + isMessage > MESSAGES_ON_A_PAGE || entriesHere == ENTRIES_ON_A_PAGE) {
                    page++;
                    messagesHere = 0;
                    entriesHere = 0;
                }
                number += isMessage;
                messagesHere += isMessage;
                entriesHere++;
                layout.page[at] = page;
                layout.message[at] = number;
            }
            return layout;
        }

        int pages() {
            return page.length == 0 ? 1 : page[page.length - 1];
        }

        int pageOfMessage(int number) {
            for (int at = 0; at < message.length; at++) {
                if (message[at] == number) {
                    return page[at];
                }
            }
            return pages();
        }
    }
}
