package dev.loci.recall;

import dev.loci.index.Corpus;
import dev.loci.index.Timeline;
import dev.loci.index.View;
import dev.loci.model.Entry;
import dev.loci.recall.Answer.Hit;
import dev.loci.text.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Reads entries, the newest first, for a pattern. RE2 takes time in step with the text, whatever the pattern. */
final class RegexSearch {
    /** Characters quoted before a match. */
    private static final int LEAD_IN = 200;

    private RegexSearch() {}

    static Answer run(View view, Corpus corpus, Question question) throws IOException {
        var pattern = new UserPattern(question.text());
        Timeline timeline = corpus.timeline();
        List<Integer> newestFirst = Arrays.stream(corpus.passages())
                .filter(passage -> timeline.piece(passage) == 0)
                .boxed()
                .sorted(Comparator.comparingLong(timeline::millis)
                        .thenComparingInt(passage -> passage)
                        .reversed())
                .toList();
        View.Loader loader = view.loader();
        var answered = new BitSet();
        var hits = new ArrayList<Hit>();
        for (int at = 0; at < newestFirst.size() && hits.size() < question.mostHits(); at++) {
            int passage = newestFirst.get(at);
            if (question.onePerSession() && answered.get(timeline.session(passage))) {
                continue;
            }
            Entry entry = loader.load(timeline.entry(passage));
            String text = entry.body().text();
            for (Span match : pattern.find(text, 1)) {
                answered.set(timeline.session(passage));
                String quote = QuoteChoice.around(text, new Span(leadIn(text, match.start()), match.end()));
                hits.add(Hits.of(
                        view,
                        timeline.entry(passage),
                        entry,
                        null,
                        quote,
                        Highlights.of(pattern.find(quote, Integer.MAX_VALUE)),
                        null));
            }
        }
        return Answer.of(hits);
    }

    private static int leadIn(String text, int match) {
        return Math.max(match - LEAD_IN, text.lastIndexOf('\n', match - 1) + 1);
    }
}
