package dev.loci.text;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;

/** A text's terms, for Lucene. The fillers of languages in Latin letters are among them, since a short question may not show that they are. */
public final class TermStream extends TokenStream {
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final List<BytesRef> terms = new ArrayList<>();
    private int next;

    /** Starts anew, with this text. */
    public TermStream of(String text) {
        var scanned = new ScannedText(text);
        List<Language> languages = scanned.latinLanguages();
        terms.clear();
        next = 0;
        for (Spelling spelling : scanned.spellings) {
            for (BytesRef bytes : spelling.bytes) {
                terms.add(bytes);
            }
            if (!languages.isEmpty() && spelling.saysSomethingIn(languages)) {
                spelling.formsIn(languages).forEach(form -> terms.add(new BytesRef(form)));
            }
        }
        return this;
    }

    @Override
    public boolean incrementToken() {
        if (next == terms.size()) {
            return false;
        }
        clearAttributes();
        term.setBytesRef(terms.get(next++));
        return true;
    }
}
