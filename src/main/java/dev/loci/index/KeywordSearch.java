package dev.loci.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.util.QueryBuilder;

/** BM25 over passages; any word may match. */
public final class KeywordSearch {
    /** A passage of an entry, and how well it matches. */
    public record Match(int entry, int start, int end, float score) {}

    private KeywordSearch() {}

    public static List<Match> find(View view, String question) throws IOException {
        List<Match> matches = new ArrayList<>();
        try (Analyzer analyzer = Index.analyzer()) {
            Query query = new QueryBuilder(analyzer).createBooleanQuery(Schema.TEXT, question);
            if (query == null || view.entries().count() == 0) {
                return matches;
            }
            for (ScoreDoc hit :
                    new IndexSearcher(view.reader()).search(query, view.reader().maxDoc()).scoreDocs) {
                BinaryDocValues rows = MultiDocValues.getBinaryValues(view.reader(), Schema.ROW);
                rows.advanceExact(hit.doc);
                Row row = Row.decode(rows.binaryValue());
                matches.add(new Match(view.entries().ofDocument(hit.doc), row.start(), row.end(), hit.score));
            }
        }
        return matches;
    }
}
