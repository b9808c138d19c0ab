package dev.loci.index;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A passage's terms and their counts. Positions and norms are left out, since ranking reads neither. */
final class WordsField extends Field {
    private static final FieldType TYPE = new FieldType();

    /** Making a stream costs more than reading a passage through it, and Lucene offers none for reuse. */
    private static final ThreadLocal<TermStream> STREAMS = ThreadLocal.withInitial(TermStream::new);

    static {
        TYPE.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        TYPE.setOmitNorms(true);
        TYPE.freeze();
    }

    WordsField(String name, String text) {
        super(name, text, TYPE);
    }

    @Override
    public TokenStream tokenStream(Analyzer unused, @Nullable TokenStream reuse) {
        return STREAMS.get().of(stringValue());
    }

    private static final class TermStream extends TokenStream {
        private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
        private WordScanner scanner = new WordScanner("");
        private BytesRef[] pending = Spelling.NOTHING.bytes;
        private int next;

        TermStream of(String text) {
            scanner = new WordScanner(text);
            next = pending.length;
            return this;
        }

        @Override
        public boolean incrementToken() {
            if (next == pending.length) {
                if (!scanner.next()) {
                    return false;
                }
                pending = scanner.spelling().bytes;
                next = 0;
            }
            clearAttributes();
            term.setBytesRef(pending[next++]);
            return true;
        }
    }
}
