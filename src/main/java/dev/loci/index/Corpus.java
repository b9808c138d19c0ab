package dev.loci.index;

import dev.loci.model.Role;
import dev.loci.text.QuestionWords;
import dev.loci.text.Word;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;

/** The passages that a filter lets through, and the terms in them. A search sees nothing else. */
public final class Corpus {
    private final IndexReader reader;
    private final Timeline timeline;
    private final List<String> fields;
    private final BitSet passages = new BitSet();

    public Corpus(View view, Filter filter) throws IOException {
        reader = view.reader();
        timeline = view.timeline(filter.tools());
        fields = filter.tools() ? List.of(Schema.TEXT, Schema.TOOL_TEXT) : List.of(Schema.TEXT);
        if (filter.project() == null && filter.client() == null) {
            passages.set(0, timeline.size());
        } else {
            for (Session session : view.catalog().sessionsWithin(filter.project())) {
                if (filter.client() == null || filter.client() == session.id().client()) {
                    passages.set(timeline.firstOf(session.number()), timeline.firstOf(session.number() + 1));
                }
            }
        }
        if (filter.file() != null) {
            keepSessionsThatEdited(view, Schema.pathTerm(filter.file()).replaceFirst("^(\\.\\.?/)+", ""));
        }
        if (filter.branch() != null) {
            BitSet onBranch = entriesWith(view, Schema.BRANCH, filter.branch()::equals);
            passages.stream().filter(at -> !onBranch.get(timeline.entry(at))).forEach(passages::clear);
        }
        if (filter.role() != null || filter.since() != null || filter.until() != null) {
            passages.stream().filter(at -> !hasRoleAndTime(at, filter)).forEach(passages::clear);
        }
    }

    private boolean hasRoleAndTime(int passage, Filter filter) {
        return (filter.role() == null || (filter.role() == Role.USER) == timeline.isPersonal(passage))
                && (filter.since() == null
                        || timeline.millis(passage) >= filter.since().toEpochMilli())
                && (filter.until() == null
                        || timeline.millis(passage) < filter.until().toEpochMilli());
    }

    /** Clients record some paths whole and some from the project's folder, so either may be the end of the other. */
    private void keepSessionsThatEdited(View view, String file) throws IOException {
        var editing = new BitSet();
        entriesWith(view, Schema.EDITED, path -> ("/" + path).endsWith("/" + file) || file.endsWith("/" + path))
                .stream()
                .map(entry -> view.sessionOf(entry).number())
                .forEach(session -> editing.set(timeline.firstOf(session), timeline.firstOf(session + 1)));
        passages.and(editing);
    }

    private BitSet entriesWith(View view, String field, Predicate<String> wanted) throws IOException {
        var entries = new BitSet();
        for (LeafReaderContext leaf : reader.leaves()) {
            TermsEnum terms = Terms.getTerms(leaf.reader(), field).iterator();
            for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                PostingsEnum documents = wanted.test(term.utf8ToString()) ? terms.postings(null) : null;
                while (documents != null && documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    int entry = view.entries().ofDocument(leaf.docBase + documents.docID());
                    if (entry >= 0 && !view.entries().isCopy(entry)) {
                        entries.set(entry);
                    }
                }
            }
        }
        return entries;
    }

    public void leaveOut(Session session) {
        passages.clear(timeline.firstOf(session.number()), timeline.firstOf(session.number() + 1));
    }

    /** By session, the characters that the corpus has of it: all of them, or the person's. */
    public long[] sessionLengths(boolean personalOnly) {
        long[] lengths = new long[timeline.sessions()];
        for (int from = passages.nextSetBit(0), until; from >= 0; from = passages.nextSetBit(until)) {
            until = passages.nextClearBit(from);
            for (int at = from; at < until; ) {
                int session = timeline.session(at);
                if (at == timeline.firstOf(session) && timeline.firstOf(session + 1) <= until) {
                    lengths[session] = timeline.lengthOf(session, personalOnly);
                    at = timeline.firstOf(session + 1);
                } else {
                    lengths[session] += !personalOnly || timeline.isPersonal(at) ? timeline.length(at) : 0;
                    at++;
                }
            }
        }
        return lengths;
    }

    public Timeline timeline() {
        return timeline;
    }

    public boolean contains(int passage) {
        return passage != Timeline.NONE && passages.get(passage);
    }

    /** In ascending order. */
    public int[] passages() {
        int[] all = new int[passages.cardinality()];
        for (int at = 0, passage = 0; at < all.length; ) {
            passage = passages.nextSetBit(passage);
            for (int until = passages.nextClearBit(passage); passage < until; passage++) {
                all[at++] = passage;
            }
        }
        return all;
    }

    public Occurrences occurrences(String term) throws IOException {
        return occurrences(List.of(term));
    }

    /** Where any of these terms is, such as the {@linkplain Word#alternatives forms of a word}. */
    public Occurrences occurrences(List<String> alternatives) throws IOException {
        var occurrences = new Occurrences(timeline.size());
        for (LeafReaderContext leaf : reader.leaves()) {
            for (String field : fields) {
                for (String term : alternatives) {
                    PostingsEnum documents = leaf.reader().postings(new Term(field, term), PostingsEnum.FREQS);
                    while (documents != null && documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                        int passage = timeline.ofDocument(leaf.docBase + documents.docID());
                        if (contains(passage)) {
                            occurrences.add(passage, documents.freq());
                        }
                    }
                }
            }
        }
        return occurrences;
    }

    /** A question's words, cut as this corpus has them. */
    public List<Word> fit(String question, List<Word> words) {
        return QuestionWords.fitted(question, words, term -> {
            try {
                return occurrences(term).size() > 0;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The term in this corpus that the given one is most likely a slip for. */
    public Optional<String> respell(String term, int mostSlips) throws IOException {
        for (String similar : Typos.similar(reader, fields, term, mostSlips)) {
            if (occurrences(similar).size() > 0) {
                return Optional.of(similar);
            }
        }
        return Optional.empty();
    }
}
