package dev.loci.index;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** The sources of one commit, numbered by key and revision so that the numbers do not depend on the order of imports. */
final class Sources {
    private record Stored(long id, int document, Source source) {}

    private final List<Stored> stored = new ArrayList<>();
    private final Map<Long, Integer> numbers = new HashMap<>();
    private final List<Source> all;

    Sources(IndexReader reader) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            BinaryDocValues values = leaf.reader().getBinaryDocValues(Schema.SOURCE_FACTS);
            Bits live = leaf.reader().getLiveDocs();
            while (values != null && values.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if (live == null || live.get(values.docID())) {
                    BytesRef bytes = values.binaryValue();
                    var in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
                    stored.add(new Stored(
                            Long.reverseBytes(in.readLong()), leaf.docBase + values.docID(), Codec.decodeSource(in)));
                }
            }
        }
        stored.sort(Comparator.comparing((Stored each) -> each.source().key())
                .thenComparingInt(each -> each.source().revision()));
        for (Stored each : stored) {
            numbers.put(each.id(), numbers.size());
        }
        all = stored.stream().map(Stored::source).toList();
    }

    /** The id goes first, to spare a hash of every key when a view opens. */
    static byte[] encode(long id, Source source) throws IOException {
        byte[] facts = Codec.encode(source);
        return ByteBuffer.allocate(Long.BYTES + facts.length)
                .putLong(id)
                .put(facts)
                .array();
    }

    List<Source> all() {
        return all;
    }

    /** -1 for an id that is not there. */
    int number(long id) {
        return numbers.getOrDefault(id, -1);
    }

    int document(int number) {
        return stored.get(number).document();
    }
}
