package dev.loci.index;

import dev.loci.disk.CacheFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** The sources of one commit, numbered by key and revision so that the numbers do not depend on the order of imports. */
final class Sources {
    private record Stored(long id, Source source) {}

    private final long[] sortedIds;
    private final int[] numberOfSortedId;
    private final List<Source> all;

    Sources(IndexReader reader) throws IOException {
        List<Stored> stored = storedIn(reader);
        stored.sort(Comparator.comparing((Stored each) -> each.source().key())
                .thenComparingInt(each -> each.source().revision()));
        sortedIds = stored.stream().mapToLong(Stored::id).sorted().toArray();
        numberOfSortedId = new int[stored.size()];
        for (int number = 0; number < stored.size(); number++) {
            numberOfSortedId[Arrays.binarySearch(sortedIds, stored.get(number).id())] = number;
        }

        all = stored.stream().map(Stored::source).toList();
    }

    Sources(CacheFile.In in) {
        sortedIds = in.longs();
        numberOfSortedId = in.ints();
        int[] starts = in.ints();
        byte[] facts = in.bytes();
        all = new LazyList<>(starts.length, number -> {
            try {
                return Codec.decodeSource(new ByteArrayDataInput(facts, starts[number], facts.length - starts[number]));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void save(CacheFile.Out out) throws IOException {
        int[] starts = new int[all.size()];
        var facts = new ByteArrayOutputStream();
        for (int number = 0; number < starts.length; number++) {
            starts[number] = facts.size();
            facts.write(Codec.encode(all.get(number)));
        }
        out.longs(sortedIds);
        out.ints(numberOfSortedId);
        out.ints(starts);
        out.bytes(facts.toByteArray());
    }

    private static List<Stored> storedIn(IndexReader reader) throws IOException {
        List<Stored> stored = new ArrayList<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            BinaryDocValues values = leaf.reader().getBinaryDocValues(Schema.SOURCE_FACTS);
            Bits live = leaf.reader().getLiveDocs();
            while (values != null && values.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if (live == null || live.get(values.docID())) {
                    BytesRef bytes = values.binaryValue();
                    stored.add(new Stored(ByteBuffer.wrap(bytes.bytes).getLong(bytes.offset), decode(bytes)));
                }
            }
        }
        return stored;
    }

    /** The id goes first, to spare a hash of every key when a view opens. */
    static byte[] encode(long id, Source source) throws IOException {
        byte[] facts = Codec.encode(source);
        return ByteBuffer.allocate(Long.BYTES + facts.length)
                .putLong(id)
                .put(facts)
                .array();
    }

    static Source decode(BytesRef bytes) throws IOException {
        return Codec.decodeSource(
                new ByteArrayDataInput(bytes.bytes, bytes.offset + Long.BYTES, bytes.length - Long.BYTES));
    }

    List<Source> all() {
        return all;
    }

    /** -1 for an id that is not there. */
    int number(long id) {
        int place = Arrays.binarySearch(sortedIds, id);
        return place < 0 ? -1 : numberOfSortedId[place];
    }
}
