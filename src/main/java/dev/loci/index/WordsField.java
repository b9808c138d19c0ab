package dev.loci.index;

import dev.loci.text.TermStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.IndexOptions;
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
}
