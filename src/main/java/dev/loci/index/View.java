package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import dev.loci.project.Projects;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** One commit of the index, which later changes do not disturb. Threads share it, and each closes its own share. */
public final class View implements Closeable {

    /** Loads entries. It is for one thread. */
    @FunctionalInterface
    public interface Loader {
        Entry load(int entry) throws IOException;
    }

    private final IndexReader reader;
    private final Sources sources;
    private final Entries entries;
    private final Catalog catalog;
    private final Map<Boolean, Timeline> timelines = new ConcurrentHashMap<>();

    private final boolean restored;
    private final Map<String, String> notes;

    private View(IndexReader reader, Projects projects, CacheFile.@Nullable In saved) throws IOException {
        this.reader = reader;
        restored = saved != null;
        notes = reader instanceof DirectoryReader commit
                ? commit.getIndexCommit().getUserData()
                : Map.of();
        if (saved == null) {
            sources = new Sources(reader);
            entries = new Entries(reader, sources);
            catalog = new Catalog(sources.all(), entries, projects);
        } else {
            sources = new Sources(saved);
            entries = new Entries(saved);
            catalog = new Catalog(saved, sources.all(), entries, projects);
            timelines.put(false, new Timeline(saved, entries));
        }
    }

    void save(CacheFile.Out out) throws IOException {
        sources.save(out);
        entries.save(out);
        catalog.save(out);
        timeline(false).save(out);
    }

    /** Whether it was read from a {@link CacheFile}, and not worked out. */
    boolean isRestored() {
        return restored;
    }

    boolean wasSearched() {
        return !timelines.isEmpty();
    }

    /** What the commit says under that key; empty text if nothing. */
    String noted(String key) {
        return notes.getOrDefault(key, "");
    }

    /** It changes when the index is built anew. */
    String build() {
        return noted(Index.BUILD_KEY);
    }

    static View open(IndexReader reader, Projects projects, CacheFile.@Nullable In saved) throws IOException {
        try {
            return new View(reader, projects, saved);
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    View share() {
        reader.incRef();
        return this;
    }

    IndexReader reader() {
        return reader;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Entries entries() {
        return entries;
    }

    /** The passages of its messages, and with {@code tools} those of its tool calls among them. */
    public Timeline timeline(boolean tools) {
        return timelines.computeIfAbsent(tools, _ -> new Timeline(catalog, entries, tools));
    }

    public Session sessionOf(int entry) {
        return catalog.sessionOf(entries.source(entry));
    }

    public Source sourceOf(int entry) {
        return catalog.sources().get(entries.source(entry));
    }

    /** Lucene's readers for merging keep the chunk that they are in, where the usual ones read its head again for each entry. */
    public Loader loader() throws IOException {
        List<LeafReaderContext> leaves = reader.leaves();
        List<StoredFields> stored = new ArrayList<>();
        for (LeafReaderContext leaf : leaves) {
            stored.add(((CodecReader) leaf.reader()).getFieldsReader().getMergeInstance());
        }
        return entry -> {
            int document = entries.firstDocument(entry);
            int leaf = ReaderUtil.subIndex(document, leaves);
            return Codec.decodeEntry(stored.get(leaf)
                    .document(document - leaves.get(leaf).docBase)
                    .getBinaryValue(Schema.ENTRY));
        };
    }

    public Citation cite(int number, Entry entry) {
        return new Citation(
                sourceOf(number).path(),
                entry.span().start(),
                entry.span().end(),
                entry.span().sha256(),
                sourceOf(number).current() ? null : sourceOf(number).revision());
    }

    /** A session's entries in the order they happened, each once. Times only merge files, since within one they can run backwards. */
    public int[] conversation(Session session) {
        int[] merged = new int[0];
        for (int source : session.sources()) {
            merged = merge(
                    merged,
                    IntStream.range(entries.firstOf(source), entries.firstOf(source + 1))
                            .filter(entry -> !entries.isCopy(entry))
                            .toArray());
        }
        return merged;
    }

    /** The messages whose id starts with that text; at most {@code most} of them. */
    public List<Integer> messagesWithId(String start, int most) throws IOException {
        List<Integer> found = new ArrayList<>();
        var prefix = new BytesRef(start);
        for (LeafReaderContext leaf : reader.leaves()) {
            TermsEnum terms = Terms.getTerms(leaf.reader(), Schema.MESSAGE_ID).iterator();
            BytesRef term = terms.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : terms.term();
            for (; term != null && StringHelper.startsWith(term, prefix) && found.size() < most; term = terms.next()) {
                PostingsEnum documents = terms.postings(null, PostingsEnum.NONE);
                while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS && found.size() < most) {
                    int entry = entries.ofDocument(leaf.docBase + documents.docID());
                    if (entry >= 0 && !entries.isCopy(entry)) {
                        found.add(entry);
                    }
                }
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        reader.decRef();
    }

    private int[] merge(int[] earlier, int[] later) {
        int[] merged = new int[earlier.length + later.length];
        int one = 0;
        int other = 0;
        for (int at = 0; at < merged.length; at++) {
            boolean takeEarlier = other == later.length
                    || (one < earlier.length && entries.millis(earlier[one]) <= entries.millis(later[other]));
            merged[at] = takeEarlier ? earlier[one++] : later[other++];
        }
        return merged;
    }
}
