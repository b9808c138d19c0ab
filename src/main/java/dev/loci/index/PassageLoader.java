package dev.loci.index;

import dev.loci.model.Cancellation;
import dev.loci.model.Entry;
import dev.loci.text.Span;
import java.io.IOException;
import java.util.List;

/** Loads the text behind passage numbers, for one thread. Neighbouring passages are quickest. */
public final class PassageLoader {
    /** An entry, and the place of one passage in its text. */
    public record Excerpt(Entry entry, String whole, Span span) {
        public String text() {
            return span.of(whole);
        }
    }

    private final Timeline timeline;
    private final View.Loader loader;
    private int loaded = Timeline.NONE;
    private List<Excerpt> excerpts = List.of();

    public PassageLoader(View view, Timeline timeline) throws IOException {
        this.timeline = timeline;
        this.loader = view.loader();
    }

    public Excerpt of(int passage) throws IOException {
        if (timeline.entry(passage) != loaded) {
            Cancellation.check();
            Entry entry = loader.load(timeline.entry(passage));
            String whole = entry.body().text();
            excerpts = Passages.of(whole).stream()
                    .map(span -> new Excerpt(entry, whole, span))
                    .toList();
            loaded = timeline.entry(passage);
        }
        return excerpts.get(timeline.piece(passage));
    }
}
