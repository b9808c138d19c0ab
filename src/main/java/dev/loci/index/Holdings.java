package dev.loci.index;

import dev.loci.disk.Hashes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** What a commit has of each original. It reads only the sources that are asked for, where a {@link View} reads them all. */
public final class Holdings implements Closeable {
    /** The stamp of a finished remnant, which no change to its manifest outdates. */
    private static final long ANY_STAMP = Long.MIN_VALUE;

    private record Held(LeafReader leaf, int document, long stamp) {
        Source source() throws IOException {
            BinaryDocValues facts = DocValues.getBinary(leaf, Schema.SOURCE_FACTS);
            if (!facts.advanceExact(document)) {
                throw new CorruptIndexException("a source has lost its facts", leaf.toString());
            }
            return Sources.decode(facts.binaryValue());
        }
    }

    private final IndexReader reader;
    private final Map<Long, List<Held>> byKey = new HashMap<>();

    /** It takes the reader over. */
    Holdings(IndexReader reader) throws IOException {
        this.reader = reader;
        try {
            for (LeafReaderContext leaf : reader.leaves()) {
                load(leaf.reader());
            }
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    private void load(LeafReader leaf) throws IOException {
        BinaryDocValues marks = DocValues.getBinary(leaf, Schema.SOURCE_MARK);
        Bits live = leaf.getLiveDocs();
        while (marks.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (live == null || live.get(marks.docID())) {
                BytesRef mark = marks.binaryValue();
                var in = ByteBuffer.wrap(mark.bytes, mark.offset, mark.length);
                byKey.computeIfAbsent(in.getLong(), _ -> new ArrayList<>(1))
                        .add(new Held(leaf, marks.docID(), in.getLong()));
            }
        }
    }

    static BytesRef mark(Source source) {
        return new BytesRef(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(Hashes.key(source.key()))
                .putLong(source.remnant() != 0 && source.stamp() != 0 ? ANY_STAMP : source.stamp())
                .array());
    }

    /**
     * How the commit differs from the vault.
     *
     * @param outdated the keys of the manifests that are new or have changed, in order
     * @param gone the sources that have no manifest
     */
    public record Arrears(List<String> outdated, List<Source> gone) {}

    public Arrears behind(Map<String, Long> manifestStamps) throws IOException {
        var unclaimed = new HashMap<>(byKey);
        List<String> outdated = new ArrayList<>();
        manifestStamps.forEach((key, stamp) -> {
            List<Held> revisions = unclaimed.remove(Hashes.key(key));
            if (revisions == null
                    || revisions.stream().anyMatch(held -> held.stamp != stamp && held.stamp != ANY_STAMP)) {
                outdated.add(key);
            }
        });
        Collections.sort(outdated);
        return new Arrears(
                outdated,
                sources(unclaimed.values().stream().flatMap(List::stream).toList()));
    }

    /** The revisions of the original with that key. */
    public List<Source> of(String key) throws IOException {
        return sources(held(key));
    }

    /** The saved reading that continues one of its sources. */
    public byte[] reading(Source source) throws IOException {
        for (Held held : held(source.key())) {
            if (held.source().revision() == source.revision()) {
                return BytesRef.deepCopyOf(
                                held.leaf.storedFields().document(held.document).getBinaryValue(Schema.READING))
                        .bytes;
            }
        }
        throw new IllegalArgumentException(source.key() + " is not in this commit");
    }

    private List<Held> held(String key) {
        return byKey.getOrDefault(Hashes.key(key), List.of());
    }

    private static List<Source> sources(List<Held> all) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Held held : all) {
            sources.add(held.source());
        }
        return sources;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
