package dev.loci.vectors;

import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Parallel;
import dev.loci.embed.Embeddings;
import dev.loci.embed.VectorStore;
import dev.loci.home.Caller;
import dev.loci.home.Home;
import dev.loci.index.Index;
import dev.loci.index.Timeline;
import dev.loci.index.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Giving indexed passages their vectors. Search works without them, and gets better as they come. */
public final class Embedding {
    /** After this long the background looks at the index again, so that new text need not wait for old. */
    private static final Duration SHIFT = Duration.ofSeconds(30);

    /**
     * How far embedding has got. Its JSON is a promise to scripts.
     *
     * @param model null if embeddings are off or the model cannot be used
     * @param problem why the model cannot be used
     */
    public record Status(
            @Nullable String model,
            int passages,
            int embedded,
            @Nullable String problem) {
        /** Whether there is nothing to wait for. */
        public boolean settled() {
            return model == null || embedded == passages;
        }
    }

    private final Home home;
    private final Index index;
    private final Embeddings embeddings;

    public Embedding(Home home, Index index, Embeddings embeddings) {
        this.home = home;
        this.index = index;
        this.embeddings = embeddings;
    }

    /** Of the index as it is now; it does not sync. */
    public Status status() throws IOException {
        try (View view = index.view()) {
            int passages = view.timeline(false).size();
            return switch (embeddings.forSearch()) {
                case Embeddings.Off _ -> new Status(null, passages, 0, null);
                case Embeddings.Failed failed -> new Status(null, passages, 0, failed.warning());
                case Embeddings.Unloaded unloaded -> new Status(unloaded.model().name(), passages, 0, null);
                case Embeddings.Loaded loaded ->
                    new Status(
                            loaded.model().name(), passages, passages - new Backlog(view, loaded.store()).left(), null);
            };
        }
    }

    /** Works on every processor until all is embedded or the time is up. The background gives way meanwhile. */
    public Status finish(Duration patience, Caller caller) throws IOException {
        BooleanSupplier inTime = within(patience);
        if (!status().settled()) {
            try (Lock foreground = Lock.tryAcquire(foregroundLock(), patience).orElse(null)) {
                if (foreground != null) {
                    Status before = status();
                    int total = before.passages();
                    work(
                            Parallel.processors(),
                            inTime,
                            left -> caller.progress().report("Embedding", total - left, total));
                }
            }
        }
        return status();
    }

    /**
     * Works for a while on half of the processors, unless someone who is waiting does it faster.
     *
     * @return whether there is more to do
     */
    public boolean advance(BooleanSupplier goOn) throws IOException {
        if (status().settled()) {
            return false;
        }
        BooleanSupplier inShift = within(SHIFT);
        var alone = new Solitude();
        work(
                Math.max(1, Parallel.processors() / 2),
                () -> goOn.getAsBoolean() && inShift.getAsBoolean() && alone.lasts(),
                _ -> {});
        return !status().settled();
    }

    /** Whether someone is waiting for the embedding to end, and should have the processors. */
    public boolean isAwaited() {
        return !new Solitude().lasts();
    }

    /** Erases, for every model, the vectors of text that is no longer in the index. Call it after forgetting. */
    public void eraseUnused() throws IOException {
        try (View view = index.view()) {
            Timeline timeline = view.timeline(false);
            long[] used = IntStream.range(0, timeline.size())
                    .mapToLong(timeline::key)
                    .sorted()
                    .toArray();
            for (Path folder : Folders.list(embeddings.vectorFolder())) {
                new VectorStore(folder).retain(key -> Arrays.binarySearch(used, key) >= 0);
            }
        }
    }

    private void work(int threads, BooleanSupplier goOn, IntConsumer progress) throws IOException {
        if (goOn.getAsBoolean() && embeddings.forEncoding() instanceof Embeddings.Loaded loaded) {
            try (View view = index.view()) {
                new Backlog(view, loaded.store()).work(loaded.encoder(), threads, goOn, progress);
            }
        }
    }

    private Path foregroundLock() {
        return home.lock("embedding");
    }

    private static BooleanSupplier within(Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        return () -> System.nanoTime() - deadline < 0;
    }

    /** Tells whether the foreground has kept away so far. */
    private final class Solitude {
        private boolean ended;

        synchronized boolean lasts() {
            if (!ended && Files.exists(foregroundLock())) {
                try (Lock lock =
                        Lock.tryAcquire(foregroundLock(), Duration.ZERO).orElse(null)) {
                    ended = lock == null;
                } catch (IOException e) {
                    ended = true;
                }
            }
            return !ended;
        }
    }
}
