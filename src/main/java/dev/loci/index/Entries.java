package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.model.Body;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Every entry of a view as a number, with the facts that ranking and paging need without loading it. A source's entries have
 * consecutive numbers, in file order.
 */
public final class Entries {
    private final int[] firstOfSource;
    private final int[] entryOfDocument;
    private final int[] firstDocument;
    private final int[] source;
    private final long[] millis;
    private final byte[] kind;
    private final BitSet undone;
    private final BitSet copies;
    private final PassageFacts passages;

    Entries(IndexReader reader, Sources sources) throws IOException {
        List<Source> all = sources.all();
        firstOfSource = new int[all.size() + 1];
        for (int number = 0; number < all.size(); number++) {
            firstOfSource[number + 1] =
                    firstOfSource[number] + all.get(number).summary().entries();
        }
        int count = firstOfSource[all.size()];
        entryOfDocument = new int[reader.maxDoc()];
        Arrays.fill(entryOfDocument, -1);
        firstDocument = new int[count];
        source = new int[count];
        millis = new long[count];
        kind = new byte[count];
        undone = new BitSet();
        passages = new PassageFacts(reader.maxDoc(), count);
        var duplicates = new Copies(all, firstOfSource, millis);
        var rewinds = new Rewinds(all);
        for (LeafReaderContext leaf : reader.leaves()) {
            load(leaf, sources, duplicates, rewinds);
        }
        copies = duplicates.find();
    }

    Entries(CacheFile.In in) {
        firstOfSource = in.ints();
        entryOfDocument = in.ints();
        firstDocument = in.ints();
        source = in.ints();
        millis = in.longs();
        kind = in.bytes();
        undone = in.bits();
        copies = in.bits();
        passages = new PassageFacts(in);
    }

    void save(CacheFile.Out out) {
        out.ints(firstOfSource);
        out.ints(entryOfDocument);
        out.ints(firstDocument);
        out.ints(source);
        out.longs(millis);
        out.bytes(kind);
        out.bits(undone);
        out.bits(copies);
        passages.save(out);
    }

    private void load(LeafReaderContext leaf, Sources sources, Copies duplicates, Rewinds rewinds) throws IOException {
        BinaryDocValues rows = leaf.reader().getBinaryDocValues(Schema.ROW);
        Bits live = leaf.reader().getLiveDocs();
        long lastId = 0;
        int number = -1;
        while (rows != null && rows.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (live != null && !live.get(rows.docID())) {
                continue;
            }
            Row row = Row.decode(rows.binaryValue());
            number = number >= 0 && row.source() == lastId ? number : sources.number(row.source());
            lastId = row.source();
            int entry = firstOfSource[number] + row.number();
            entryOfDocument[leaf.docBase + rows.docID()] = entry;
            passages.add(leaf.docBase + rows.docID(), entry, row);
            if (row.piece() == 0) {
                firstDocument[entry] = leaf.docBase + rows.docID();
                source[entry] = number;
                millis[entry] = row.millis();
                kind[entry] = row.kind();
                duplicates.add(number, entry, row);
                if (rewinds.undo(number, row.ordinal())) {
                    undone.set(entry);
                }
            }
        }
    }

    public int count() {
        return source.length;
    }

    /** The number of the entry's source in {@link Catalog#sources}. */
    public int source(int entry) {
        return source[entry];
    }

    /** The first entry of a source; the next source's first is the end. */
    public int firstOf(int source) {
        return firstOfSource[source];
    }

    public long millis(int entry) {
        return millis[entry];
    }

    /** Null for a tool call. */
    public Body.@Nullable Form form(int entry) {
        return Kinds.form(kind[entry]);
    }

    public boolean isMessage(int entry) {
        return form(entry) != null;
    }

    public boolean isCommand(int entry) {
        return Kinds.isCommand(kind[entry]);
    }

    public boolean isSubagent(int entry) {
        return Kinds.isSubagent(kind[entry]);
    }

    /** Whether the person took it back by a rewind. */
    public boolean isUndone(int entry) {
        return undone.get(entry);
    }

    /** Whether it repeats an entry that is shown elsewhere. A copy is never shown or found. */
    public boolean isCopy(int entry) {
        return copies.get(entry);
    }

    /** A hash of which of a source's entries are copies or undone. */
    int hiddenIn(int source) {
        int from = firstOfSource[source];
        int until = firstOfSource[source + 1];
        return 31 * copies.get(from, until).hashCode() + undone.get(from, until).hashCode();
    }

    /** -1 for a document that is no passage. */
    int ofDocument(int document) {
        return entryOfDocument[document];
    }

    PassageFacts passages() {
        return passages;
    }

    int firstDocument(int entry) {
        return firstDocument[entry];
    }
}
