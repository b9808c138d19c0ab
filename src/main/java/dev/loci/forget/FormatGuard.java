package dev.loci.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.clients.Clients;
import dev.loci.clients.Reading;
import dev.loci.memory.Memory;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.redact.Eraser;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Manifest;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses to forget a text without which files could not be read. What is stored is tried out. What will be captured later cannot
 * be, so the formats' own words, and what could be part of a timestamp, are refused wherever they stand.
 */
final class FormatGuard {
    private static final Pattern PUNCTUATION = Pattern.compile("[\\\\\"'{}\\[\\]<>*:,/\\n]+");
    private static final List<String> TIMESTAMPS = Stream.of("", ".000", ".000000", ".000000000")
            .flatMap(
                    fraction -> Stream.of("z", "+00:00", "-00:00").map(zone -> "0000-00-00t00:00:00" + fraction + zone))
            .toList();

    /** A number, or a date of another century, such as a birthday. */
    private static final Pattern NO_TIMESTAMP = Pattern.compile("\\d+|(?!20)\\d{4}-.*");

    private FormatGuard() {}

    /** It refuses by the text alone. */
    static void checkText(String text) throws IOException {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        String bare = lower.replace("\"", "");
        String shape = bare.replaceAll("\\d", "0");
        if (!NO_TIMESTAMP.matcher(bare).matches() && TIMESTAMPS.stream().anyMatch(time -> time.contains(shape))) {
            throw refusal("could be part of a timestamp, and records would lose their times");
        }
        String words = formatWords();
        if (PUNCTUATION
                .splitAsStream(lower)
                .map(String::strip)
                .allMatch(piece -> !piece.contains(" ") && words.contains(piece))) {
            throw refusal("is part of the format of transcripts or memories, which could not be read without it");
        }
    }

    /** A memory is found by its id. */
    static void checkMemories(List<Memory> memories, Eraser text) {
        if (memories.stream().map(Memory::id).anyMatch(text::occursIn)) {
            throw refusal("is part of a memory's id");
        }
    }

    /** Reads each revision with and without the text. Only what was said and done may differ. */
    static void checkTranscript(Vault vault, Clients clients, Manifest manifest, Eraser text) throws IOException {
        FileId file = manifest.file();
        if (text.occursIn(file.session().id()) || (file.parent() != null && text.occursIn(file.parent()))) {
            throw refusal("is part of a session's id");
        }
        for (Revision revision : file.transcript() ? manifest.revisions() : List.<Revision>of()) {
            try (InputStream before = vault.open(revision, 0);
                    InputStream after = text.erasing(vault.open(revision, 0))) {
                if (!frame(clients, file, revision, before).equals(frame(clients, file, revision, after))) {
                    throw refusal("is part of a field's name, an id or a time in %s, which would be misread without it"
                            .formatted(text.erase(revision.path())));
                }
            } catch (DamagedSegment e) {
                // Damage must not keep a secret from being forgotten, and the scan reports it.
            }
        }
    }

    /** What reading a file yields, but for its texts. */
    private static List<Object> frame(Clients clients, FileId file, Revision revision, InputStream in)
            throws IOException {
        List<Object> frame = new ArrayList<>();
        Reading reading = Reading.begin(clients.get(file.session().client()), file);
        reading.read(
                in,
                Long.MAX_VALUE,
                revision.modified(),
                UnaryOperator.identity(),
                (_, entry) -> frame.add(frame(entry)));
        frame.add(reading.summary().badLines());
        frame.add(reading.summary().rewinds());
        return frame;
    }

    private static List<?> frame(Entry entry) {
        Object kind = entry.body() instanceof Body.Message said
                ? said.form()
                : entry.body().getClass();
        return Arrays.asList(entry.span().start(), entry.time(), entry.id(), entry.subagent(), kind);
    }

    private static String formatWords() throws IOException {
        try (InputStream in = requireNonNull(FormatGuard.class.getResourceAsStream("format-words.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static LociException refusal(String cause) {
        return LociException.usage(
                "The text %s. Nothing was changed. Give it with more of the words around it, or forget the session or memory."
                        .formatted(cause));
    }
}
