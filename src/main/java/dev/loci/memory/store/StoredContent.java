package dev.loci.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.memory.Memory;
import dev.loci.text.Terms;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A memory's content as it lies in a card file: its terms, then its texts, each after its length and padded to four bytes. */
final class StoredContent implements Memory.Content {
    /** The part of a card file that holds all contents. */
    record Section(ByteBuffer bytes, IntBuffer numbers) {
        Section(ByteBuffer bytes) {
            // Little-endian, as nearly every processor is, so that terms are copied without being turned round.
            this(bytes, bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer());
        }
    }

    private final Section section;
    private final int start;
    private volatile @Nullable Terms terms;

    /** The offset is in bytes. */
    StoredContent(Section section, int offset) {
        this.section = section;
        this.start = offset / Integer.BYTES;
    }

    static void write(Memory.Content content, DataOutputStream out) throws IOException {
        Terms terms = content.terms();
        out.writeInt(Integer.reverseBytes(terms.size()));
        for (int at = 0; at < terms.size(); at++) {
            out.writeInt(Integer.reverseBytes(terms.get(at)));
        }
        for (String text : List.of(content.title(), content.gist(), content.version())) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(Integer.reverseBytes(bytes.length));
            out.write(Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, Integer.BYTES) * Integer.BYTES));
        }
    }

    @Override
    public Terms terms() {
        Terms read = terms;
        if (read == null) {
            read = Terms.readFrom(
                    section.numbers(), start + 1, section.numbers().get(start));
            terms = read;
        }
        return read;
    }

    @Override
    public String title() {
        return text(0);
    }

    @Override
    public String gist() {
        return text(1);
    }

    @Override
    public String version() {
        return text(2);
    }

    private String text(int number) {
        int at = start + 1 + section.numbers().get(start);
        for (int skipped = 0; skipped < number; skipped++) {
            at += 1 + Math.ceilDiv(section.numbers().get(at), Integer.BYTES);
        }
        byte[] bytes = new byte[section.numbers().get(at)];
        section.bytes().get((at + 1) * Integer.BYTES, bytes);
        return new String(bytes, UTF_8);
    }
}
