package dev.loci.index;

import dev.loci.disk.Hashes;
import dev.loci.disk.Parallel;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.text.Span;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;

/**
 * A change to the index. Threads may add at once. A source must be {@link #put} after its entries and before the next
 * commit, which makes the two visible together. Closing drops what was not committed.
 */
public final class IndexUpdate implements Closeable {
    private static final double BUFFER_MEGABYTES = 48;

    /** Lucene refuses terms of over 32 kB, and no real branch or path comes near this. */
    private static final int LONGEST_TERM = 4096;

    private final IndexWriter writer;
    private final Path layout;
    private final String build;
    private final ConcurrentMergeScheduler merges = new ConcurrentMergeScheduler();
    private volatile boolean removed;
    private boolean empty;

    IndexUpdate(Directory directory, Path layout, boolean afresh, String build) throws IOException {
        this.empty = afresh;
        this.build = build;
        this.layout = layout;
        writer = new IndexWriter(
                directory,
                new IndexWriterConfig()
                        .setOpenMode(afresh ? IndexWriterConfig.OpenMode.CREATE : IndexWriterConfig.OpenMode.APPEND)
                        .setCodec(new PlainEntries())
                        .setMergeScheduler(merges)
                        // Packing copies every byte, which only the small segments of later updates are worth.
                        .setUseCompoundFile(!afresh)
                        .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                        .setCommitOnClose(false));
    }

    /** As of the last commit that this change builds on. Close it when done. */
    public Holdings holdings() throws IOException {
        return new Holdings(empty ? new MultiReader() : DirectoryReader.open(writer.getDirectory()));
    }

    public void add(long sourceId, int number, Entry entry) throws IOException {
        String text = entry.body().text();
        boolean message = entry.body() instanceof Body.Message;
        long textKey = Hashes.key(
                entry.body() instanceof Body.Message said ? said.role().name() : "", text);
        List<Span> spans = Passages.of(text);
        for (int piece = 0; piece < spans.size(); piece++) {
            String words = spans.get(piece).of(text);
            var row = new Row(
                    sourceId,
                    number,
                    entry.ordinal(),
                    entry.key(),
                    textKey,
                    entry.time().toEpochMilli(),
                    piece,
                    words.length(),
                    message ? Passages.key(words) : 0,
                    Kinds.of(entry));
            var passage = new Document();
            passage.add(new StringField(Schema.OWNER, Schema.term(sourceId), Field.Store.NO));
            passage.add(new BinaryDocValuesField(Schema.ROW, row.encode()));
            passage.add(new WordsField(message ? Schema.TEXT : Schema.TOOL_TEXT, words));
            if (piece == 0) {
                addFilterTerms(passage, entry);
                passage.add(new StoredField(Schema.ENTRY, Codec.encode(entry)));
                if (message && entry.id() != null) {
                    passage.add(new StringField(Schema.MESSAGE_ID, entry.id(), Field.Store.NO));
                }
            }
            writer.addDocument(passage);
        }
    }

    private static void addFilterTerms(Document passage, Entry entry) {
        if (entry.branch() != null && entry.branch().length() <= LONGEST_TERM) {
            passage.add(new StringField(Schema.BRANCH, entry.branch(), Field.Store.NO));
        }
        if (entry.body() instanceof Body.Edit edit) {
            for (String path : edit.paths()) {
                if (path.length() <= LONGEST_TERM) {
                    passage.add(new StringField(Schema.EDITED, Schema.pathTerm(path), Field.Store.NO));
                }
            }
        }
    }

    /** Records how far a source has been read, with the saved reading that continues from there. */
    public void put(Source source, byte[] reading) throws IOException {
        long id = Source.id(source.key(), source.revision());
        var document = new Document();
        document.add(new StringField(Schema.OWNER, Schema.term(id), Field.Store.NO));
        document.add(new StringField(Schema.SOURCE, Schema.term(id), Field.Store.NO));
        document.add(new BinaryDocValuesField(Schema.SOURCE_FACTS, new BytesRef(Sources.encode(id, source))));
        document.add(new BinaryDocValuesField(Schema.SOURCE_MARK, Holdings.mark(source)));
        document.add(new StoredField(Schema.READING, reading));
        writer.updateDocument(new Term(Schema.SOURCE, Schema.term(id)), document);
    }

    /** Removes a source and its entries. */
    public void remove(Source source) throws IOException {
        removed = true;
        writer.deleteDocuments(new Term(Schema.OWNER, Schema.term(Source.id(source.key(), source.revision()))));
    }

    /**
     * Makes the changes so far visible.
     *
     * @param generation the vault's generation if the index has now caught up with it, else empty
     *
     */
    public void commit(String generation) throws IOException {
        writer.setLiveCommitData(
                Map.of(Index.VERSION_KEY, Schema.VERSION, Index.GENERATION_KEY, generation, Index.BUILD_KEY, build)
                        .entrySet());
        // Each thread that added has a buffer, and a commit alone would write them out one after the other.
        Parallel.forEach(
                Collections.nCopies(Parallel.processors(), writer),
                Parallel.processors(),
                IndexWriter::flushNextBuffer);
        if (removed) {
            // Or each state of a file that is rewritten at every turn would lie about until a tier of segments is full.
            writer.forceMergeDeletes();
        }
        // Closing would abort the merges under way, and segments would pile up.
        writer.flush();
        merges.sync();
        writer.commit();
        empty = false;
        Files.deleteIfExists(layout);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
