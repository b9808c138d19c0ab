package dev.loci.index;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;

/** Finds the terms that differ from another by a slip or two: a letter missing, added, changed or swapped. */
final class Typos {
    /** People rarely slip on the first letter, and fixing it spares reading most of the dictionary. */
    private static final int FIXED_LETTERS = 1;

    private Typos() {}

    /** The closest first. Other digits make another thing, as in {@code utf16} and {@code utf18}. */
    static List<String> similar(IndexReader reader, List<String> fields, String term, int mostSlips)
            throws IOException {
        String digits = digits(term);
        Map<String, Float> likeness = new HashMap<>();
        for (String field : fields) {
            Terms terms = MultiTerms.getTerms(reader, field);
            if (terms != null) {
                var similar = new FuzzyTermsEnum(terms, new Term(field, term), mostSlips, FIXED_LETTERS, true);
                for (BytesRef other = similar.next(); other != null; other = similar.next()) {
                    if (digits.equals(digits(other.utf8ToString()))) {
                        likeness.put(other.utf8ToString(), similar.getBoost());
                    }
                }
            }
        }
        return likeness.keySet().stream()
                .sorted(Comparator.comparingDouble((String other) -> -likeness.getOrDefault(other, 0f))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    private static String digits(String term) {
        return term.replaceAll("\\D", "");
    }
}
