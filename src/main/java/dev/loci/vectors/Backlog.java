package dev.loci.vectors;

import dev.loci.disk.Parallel;
import dev.loci.embed.Encoder;
import dev.loci.embed.Sketch;
import dev.loci.embed.VectorStore;
import dev.loci.index.PassageLoader;
import dev.loci.index.Timeline;
import dev.loci.index.View;
import dev.loci.text.Word;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The passages of messages that have no vectors yet, the most valuable first. */
public final class Backlog {
    /** A second or so of work: little is lost to a crash, and the disk is not forced too often. */
    private static final int PASSAGES_PER_WRITE = 32;

    private static final int PASSAGE_BITS = 28;
    private static final int AGE_BITS = 33;

    private final View view;
    private final Timeline timeline;
    private final VectorStore store;
    private final int[] missing;
    private final AtomicInteger done = new AtomicInteger();

    public Backlog(View view, VectorStore store) {
        this.view = view;
        this.timeline = view.timeline(false);
        this.store = store;
        this.missing = IntStream.range(0, timeline.size())
                .filter(passage -> !store.contains(timeline.key(passage)))
                .toArray();
    }

    int total() {
        return timeline.size();
    }

    int left() {
        return missing.length - done.get();
    }

    /** By worth, then the newest first; packed with the passage's number, so that sorting makes no objects. */
    public int[] inOrder() {
        LongStream packed = Arrays.stream(missing).mapToLong(passage -> {
            long oldest = (1L << AGE_BITS) - 1;
            long age = oldest - Math.clamp(timeline.millis(passage) / 1000, 0, oldest);
            return (((long) rank(passage) << AGE_BITS | age) << PASSAGE_BITS) | passage;
        });
        return packed.sorted()
                .mapToInt(place -> (int) (place & ((1 << PASSAGE_BITS) - 1)))
                .toArray();
    }

    /** What the person said, then how final replies begin, then the rest of both, then all else. */
    private int rank(int passage) {
        if (timeline.isNarration(passage) || timeline.isSideline(passage)) {
            return 3;
        }
        if (timeline.isPersonal(passage)) {
            return timeline.piece(passage) < 2 ? 0 : 2;
        }
        return timeline.piece(passage) == 0 ? 1 : 2;
    }

    /**
     * Embeds until nothing is left or {@code goOn} says no, and keeps all that it made.
     *
     * @param progress is told how many passages are left, from any of the threads
     */
    void work(Encoder encoder, int threads, BooleanSupplier goOn, IntConsumer progress) throws IOException {
        int[] queue = inOrder();
        List<Integer> starts = IntStream.iterate(0, at -> at < queue.length, at -> at + PASSAGES_PER_WRITE)
                .boxed()
                .toList();
        Parallel.forEach(starts, threads, start -> {
            if (goOn.getAsBoolean()) {
                embed(
                        Arrays.copyOfRange(queue, start, Math.min(queue.length, start + PASSAGES_PER_WRITE)),
                        encoder,
                        goOn);
                progress.accept(left());
            }
        });
    }

    private void embed(int[] passages, Encoder encoder, BooleanSupplier goOn) throws IOException {
        var reading = new PassageLoader(view, timeline);
        var sketches = new HashMap<Long, Sketch>();
        int at = 0;
        for (; at < passages.length && goOn.getAsBoolean(); at++) {
            long key = timeline.key(passages[at]);
            if (!store.contains(key) && !sketches.containsKey(key)) {
                String text = reading.of(passages[at]).text();
                sketches.put(key, encoder.sketch(text, Word.spans(Word.allIn(text))));
            }
        }
        store.add(sketches);
        done.addAndGet(at);
    }
}
