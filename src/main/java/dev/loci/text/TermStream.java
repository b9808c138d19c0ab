package dev.loci.text;

import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.util.BytesRef;

/** A text's terms, for Lucene. The fillers of languages in Latin letters are among them, since a short question may not show that they are. */
public final class TermStream extends TokenStream {
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private List<Spelling> spellings = List.of();
    private List<Language> languages = List.of();
    private int nextWord;
    private BytesRef[] pending = {};
    private int next;

    /** Starts anew, with this text. */
    public TermStream of(String text) {
        var scanned = new ScannedText(text);
        spellings = scanned.spellings;
        languages = scanned.latinLanguages();
        nextWord = 0;
        next = pending.length;
        return this;
    }

    @Override
    public boolean incrementToken() {
        while (next == pending.length) {
            if (nextWord == spellings.size()) {
                return false;
            }
            Spelling spelling = spellings.get(nextWord++);
            pending = languages.isEmpty() ? spelling.bytes : withForms(spelling);
            next = 0;
        }
        clearAttributes();
        term.setBytesRef(pending[next++]);
        return true;
    }

    private BytesRef[] withForms(Spelling spelling) {
        return spelling.saysSomethingIn(languages)
                ? Stream.concat(
                                Stream.of(spelling.bytes),
                                spelling.formsIn(languages).stream().map(BytesRef::new))
                        .toArray(BytesRef[]::new)
                : spelling.bytes;
    }
}
