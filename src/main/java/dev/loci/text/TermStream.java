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
    private final BytesRef pending = new BytesRef();
    private int next;

    /** Starts anew, with this text. */
    public TermStream of(String text) {
        var scanned = new ScannedText(text);
        spellings = scanned.spellings;
        languages = scanned.latinLanguages();
        nextWord = 0;
        next = pending.bytes.length;
        return this;
    }

    @Override
    public boolean incrementToken() {
        while (next == pending.bytes.length) {
            if (nextWord == spellings.size()) {
                return false;
            }
            Spelling spelling = spellings.get(nextWord++);
            pending.bytes = languages.isEmpty() ? spelling.termBytes : withForms(spelling);
            next = 0;
        }
        pending.offset = next;
        while (pending.bytes[next] != 0) {
            next++;
        }
        pending.length = next++ - pending.offset;
        clearAttributes();
        term.setBytesRef(pending);
        return true;
    }

    private byte[] withForms(Spelling spelling) {
        return spelling.saysSomethingIn(languages)
                ? Spelling.packed(Stream.concat(spelling.terms().stream(), spelling.formsIn(languages).stream())
                        .toList())
                : spelling.termBytes;
    }
}
