package dev.loci.recall;

import dev.loci.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;

/** Notices a question in another language than the conversations', which few of its words can match. */
final class HistoryLanguage {
    private static final int SAMPLE = 30;

    private HistoryLanguage() {}

    /** The conversations' main language, if the question is in another. */
    static Optional<Language> unlike(Language asked, Lookup lookup) throws IOException {
        int[] passages = lookup.keywords().passages;
        var sample = new ArrayList<String>();
        for (int at = 0; at < passages.length; at += Math.ceilDiv(passages.length, SAMPLE)) {
            sample.add(lookup.reading().of(passages[at]).text());
        }
        return Language.mainOf(sample).filter(main -> main != asked);
    }
}
