package dev.loci.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Publisher;
import dev.loci.memory.Backing;
import dev.loci.memory.Decay;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.project.Wing;
import dev.loci.text.FileProblem;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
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
 * Cards in a binary file, since JSON would take longer to read than a whole command may: a header with a checksum, the
 * cards, then their contents, which stay in the file until asked for. Texts that recur, such as tags, are stored once.
 * A file that fails its checksum counts as empty.
 */
final class CardFile {
    /** Raise this when the format changes, or when {@link MemoryReader} would make something else of the same file. */
    private static final int FORMAT = 6;

    private static final int HEADER = 32;
    private static final int CHECKSUM_END = 8;
    private static final long NEVER = Long.MAX_VALUE;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<MemoryType> TYPES = List.of(MemoryType.values());
    private static final List<Decay.Model> MODELS = List.of(Decay.Model.values());
    private static final List<Backing> BACKINGS = List.of(Backing.values());
    private static final List<Set<Memory.Mark>> MARKS = markSets();

    private CardFile() {}

    /** @param basis identifies whatever else the cards depend on; a file made on another basis counts as empty */
    static List<Card> read(Path file, long basis) {
        ByteBuffer whole;
        try (var channel = FileChannel.open(file)) {
            // Windows cannot replace a file that is mapped.
            whole = File.separatorChar == '/'
                    ? channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())
                    : ByteBuffer.wrap(Files.readAllBytes(file));
        } catch (IOException e) {
            return List.of();
        }
        if (whole.limit() < HEADER
                || whole.getLong() != checksum(whole.duplicate())
                || whole.getLong() != FORMAT
                || whole.getLong() != basis) {
            return List.of();
        }
        var cards = new Card[whole.getInt()];
        byte[] bytes = new byte[whole.getInt()];
        whole.get(bytes);
        var decoder = new Decoder(bytes, new StoredContent.Section(whole.slice()));
        for (int at = 0; at < cards.length; at++) {
            cards[at] = decoder.card();
        }
        return Arrays.asList(cards);
    }

    static void write(Publisher publisher, Path file, long basis, List<Card> cards) throws IOException {
        var facts = new ByteArrayOutputStream();
        var contents = new ByteArrayOutputStream();
        var encoder = new Encoder(new DataOutputStream(facts), new DataOutputStream(contents));
        for (Card card : cards) {
            encoder.card(card);
        }
        byte[] bytes = new byte[HEADER + facts.size() + contents.size()];
        ByteBuffer whole = ByteBuffer.wrap(bytes).position(CHECKSUM_END);
        whole.putLong(FORMAT).putLong(basis).putInt(cards.size()).putInt(facts.size());
        whole.put(facts.toByteArray()).put(contents.toByteArray());
        whole.putLong(0, checksum(whole.duplicate().position(CHECKSUM_END)));
        publisher.publish(file, bytes);
    }

    private static long checksum(ByteBuffer rest) {
        var crc = new CRC32();
        crc.update(rest);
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
        private final DataOutputStream contents;
        private final Map<String, Integer> seen = new HashMap<>();

        Encoder(DataOutputStream out, DataOutputStream contents) {
            this.out = out;
            this.contents = contents;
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
            for (Instant end : Arrays.asList(dates.validUntil(), dates.handedOver())) {
                out.writeLong(end == null ? NEVER : end.toEpochMilli());
            }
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
            out.writeByte(BACKINGS.indexOf(memory.backing()));
            out.writeByte(MARKS.indexOf(memory.marks()));
            out.writeInt(memory.length());
            out.writeInt(contents.size());
            StoredContent.write(memory.content(), contents);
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
        private final StoredContent.Section contents;
        private final byte[] bytes;
        private final List<String> seen = new ArrayList<>();
        private int position;

        Decoder(byte[] bytes, StoredContent.Section contents) {
            this.contents = contents;
            this.bytes = bytes;
        }

        Card card() {
            String path = text();
            long stamp = readLong();
            byte holds = bytes[position++];
            return new Card(
                    path,
                    stamp,
                    holds == 1 ? memory(path) : null,
                    holds == 2 ? new FileProblem(text(), readInt(), text()) : null);
        }

        private Memory memory(String path) {
            return new Memory(
                    text(),
                    path,
                    new Wing(recurring(), recurring()),
                    KINDS.get(bytes[position++]),
                    TYPES.get(bytes[position++]),
                    recurring(),
                    recurring(),
                    list(),
                    confidence(),
                    new Memory.Dates(time(), time(), time(), time(), end(), end()),
                    new Decay(
                            MODELS.get(bytes[position++]),
                            Duration.ofSeconds(readLong()),
                            Double.longBitsToDouble(readLong()),
                            time()),
                    links(),
                    list(),
                    recurring(),
                    list(),
                    list(),
                    BACKINGS.get(bytes[position++]),
                    MARKS.get(bytes[position++]),
                    readInt(),
                    new StoredContent(contents, readInt()));
        }

        private @Nullable Double confidence() {
            double value = Double.longBitsToDouble(readLong());
            return value < 0 ? null : value;
        }

        private Instant time() {
            return Instant.ofEpochMilli(readLong());
        }

        private @Nullable Instant end() {
            long millis = readLong();
            return millis == NEVER ? null : Instant.ofEpochMilli(millis);
        }

        private List<Link> links() {
            var links = new Link[readInt()];
            for (int at = 0; at < links.length; at++) {
                links[at] = new Link(recurring(), text());
            }
            return links.length == 0 ? List.of() : List.of(links);
        }

        private List<String> list() {
            var texts = new String[readInt()];
            for (int at = 0; at < texts.length; at++) {
                texts[at] = recurring();
            }
            return texts.length == 0 ? List.of() : List.of(texts);
        }

        private String recurring() {
            int number = readInt();
            if (number < 0) {
                seen.add(text());
            }
            return number < 0 ? seen.getLast() : seen.get(number);
        }

        private String text() {
            int length = readInt();
            position += length;
            return new String(bytes, position - length, length, UTF_8);
        }

        /** A ByteBuffer takes several times as long until it is fully compiled, which in one command it never is. */
        private int readInt() {
            int at = position;
            position = at + Integer.BYTES;
            return bytes[at] << 24
                    | (bytes[at + 1] & 0xFF) << 16
                    | (bytes[at + 2] & 0xFF) << 8
                    | (bytes[at + 3] & 0xFF);
        }

        private long readLong() {
            return (long) readInt() << 32 | Integer.toUnsignedLong(readInt());
        }
    }
}
