package dev.loci.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Publisher;
import dev.loci.memory.Decay;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Wing;
import dev.loci.memory.text.FileProblem;
import dev.loci.memory.text.Terms;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Cards in a binary file, since JSON would take longer to read than a whole command may. Texts that recur, such as
 * tags and rooms, are stored once. The file ends with a checksum, and one that fails it counts as empty.
 */
final class CardFile {
    /** Raise this when the format changes, or when {@link MemoryReader} would make something else of the same file. */
    private static final int FORMAT = 1;

    private static final long NEVER = Long.MAX_VALUE;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<MemoryType> TYPES = List.of(MemoryType.values());
    private static final List<Decay.Model> MODELS = List.of(Decay.Model.values());
    private static final List<Set<Memory.Mark>> MARKS = markSets();

    private CardFile() {}

    /** @param basis identifies whatever else the cards depend on; a file made on another basis counts as empty */
    static List<Card> read(Path file, long basis) {
        byte[] bytes;
        try (var in = new FileInputStream(file.toFile())) {
            bytes = in.readAllBytes();
        } catch (IOException e) {
            return List.of();
        }
        int end = bytes.length - Long.BYTES;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (end < 16 || in.getInt() != FORMAT || in.getLong() != basis || in.getLong(end) != checksum(bytes, end)) {
            return List.of();
        }
        var decoder = new Decoder(in, bytes);
        var cards = new Card[in.getInt()];
        for (int at = 0; at < cards.length; at++) {
            cards[at] = decoder.card();
        }
        return Arrays.asList(cards);
    }

    static void write(Publisher publisher, Path file, long basis, List<Card> cards) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(FORMAT);
        out.writeLong(basis);
        out.writeInt(cards.size());
        var encoder = new Encoder(out);
        for (Card card : cards) {
            encoder.card(card);
        }
        out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
        publisher.publish(file, bytes::writeTo);
    }

    private static long checksum(byte[] bytes, int length) {
        var crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }

    private static List<Set<Memory.Mark>> markSets() {
        var sets = new ArrayList<Set<Memory.Mark>>(List.of(EnumSet.noneOf(Memory.Mark.class)));
        for (Memory.Mark mark : Memory.Mark.values()) {
            for (Set<Memory.Mark> without : List.copyOf(sets)) {
                var with = EnumSet.of(mark);
                with.addAll(without);
                sets.add(Collections.unmodifiableSet(with));
            }
        }
        return sets;
    }

    private static final class Encoder {
        private final DataOutputStream out;
        private final Map<String, Integer> seen = new HashMap<>();

        Encoder(DataOutputStream out) {
            this.out = out;
        }

        void card(Card card) throws IOException {
            text(card.path());
            out.writeLong(card.stamp());
            out.writeByte(card.memory() != null ? 1 : card.problem() != null ? 2 : 0);
            if (card.memory() != null) {
                memory(card.memory());
            } else if (card.problem() != null) {
                text(card.problem().path());
                out.writeInt(card.problem().line());
                text(card.problem().reason());
            }
        }

        private void memory(Memory memory) throws IOException {
            text(memory.id());
            recurring(memory.wing().organisation());
            recurring(memory.wing().name());
            text(memory.title());
            text(memory.gist());
            out.writeByte(KINDS.indexOf(memory.kind()));
            out.writeByte(TYPES.indexOf(memory.type()));
            recurring(memory.namespace());
            recurring(memory.room());
            list(memory.tags());
            out.writeDouble(requireNonNullElse(memory.confidence(), -1.0));
            Memory.Dates dates = memory.dates();
            for (Instant time : List.of(dates.created(), dates.modified(), dates.recorded(), dates.validFrom())) {
                out.writeLong(time.toEpochMilli());
            }
            out.writeLong(
                    dates.validUntil() == null ? NEVER : dates.validUntil().toEpochMilli());
            out.writeByte(MODELS.indexOf(memory.decay().model()));
            out.writeLong(memory.decay().span().toSeconds());
            out.writeDouble(memory.decay().strength());
            out.writeLong(memory.decay().since().toEpochMilli());
            out.writeInt(memory.links().size());
            for (Link link : memory.links()) {
                recurring(link.type());
                text(link.target());
            }
            list(memory.aliases());
            recurring(memory.entityType());
            list(memory.codeFiles());
            list(memory.cited());
            out.writeByte(MARKS.indexOf(memory.marks()));
            memory.terms().writeTo(out);
            out.writeInt(memory.length());
            text(memory.version());
        }

        private void list(List<String> texts) throws IOException {
            out.writeInt(texts.size());
            for (String text : texts) {
                recurring(text);
            }
        }

        private void recurring(String text) throws IOException {
            Integer number = seen.putIfAbsent(text, seen.size());
            out.writeInt(number == null ? -1 : number);
            if (number == null) {
                text(text);
            }
        }

        private void text(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    private static final class Decoder {
        private final ByteBuffer in;
        private final byte[] bytes;
        private final List<String> seen = new ArrayList<>();

        Decoder(ByteBuffer in, byte[] bytes) {
            this.in = in;
            this.bytes = bytes;
        }

        Card card() {
            String path = text();
            long stamp = in.getLong();
            byte holds = in.get();
            return new Card(
                    path,
                    stamp,
                    holds == 1 ? memory(path) : null,
                    holds == 2 ? new FileProblem(text(), in.getInt(), text()) : null);
        }

        private Memory memory(String path) {
            return new Memory(
                    text(),
                    path,
                    new Wing(recurring(), recurring()),
                    text(),
                    text(),
                    KINDS.get(in.get()),
                    TYPES.get(in.get()),
                    recurring(),
                    recurring(),
                    list(),
                    confidence(),
                    new Memory.Dates(time(), time(), time(), time(), end()),
                    new Decay(MODELS.get(in.get()), Duration.ofSeconds(in.getLong()), in.getDouble(), time()),
                    links(),
                    list(),
                    recurring(),
                    list(),
                    list(),
                    MARKS.get(in.get()),
                    Terms.readFrom(in),
                    in.getInt(),
                    text());
        }

        private @Nullable Double confidence() {
            double value = in.getDouble();
            return value < 0 ? null : value;
        }

        private Instant time() {
            return Instant.ofEpochMilli(in.getLong());
        }

        private @Nullable Instant end() {
            long millis = in.getLong();
            return millis == NEVER ? null : Instant.ofEpochMilli(millis);
        }

        private List<Link> links() {
            var links = new Link[in.getInt()];
            for (int at = 0; at < links.length; at++) {
                links[at] = new Link(recurring(), text());
            }
            return List.of(links);
        }

        private List<String> list() {
            var texts = new String[in.getInt()];
            for (int at = 0; at < texts.length; at++) {
                texts[at] = recurring();
            }
            return List.of(texts);
        }

        private String recurring() {
            int number = in.getInt();
            if (number < 0) {
                seen.add(text());
            }
            return number < 0 ? seen.getLast() : seen.get(number);
        }

        private String text() {
            int length = in.getInt();
            int start = in.position();
            in.position(start + length);
            return new String(bytes, start, length, UTF_8);
        }
    }
}
