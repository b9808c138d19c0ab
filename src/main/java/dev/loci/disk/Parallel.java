package dev.loci.disk;

import dev.loci.model.Cancellation;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Spreads file work over threads. It never interrupts one, since that closes the channels it was using. */
public final class Parallel {
    /** The work on one item. */
    @FunctionalInterface
    public interface Task<T> {
        void run(T item) throws IOException;
    }

    private Parallel() {}

    public static int processors() {
        return Math.min(4, Runtime.getRuntime().availableProcessors());
    }

    /** Runs the task on each item. After a failure no more items start, and it is thrown once all threads have ended. */
    public static <T> void forEach(List<T> items, int threads, Task<T> task) throws IOException {
        if (Math.min(threads, items.size()) <= 1) {
            for (T item : items) {
                task.run(item);
            }
            return;
        }
        var next = new AtomicInteger();
        var failures = new CopyOnWriteArrayList<Throwable>();
        Runnable work = () -> {
            try {
                for (int at = next.getAndIncrement();
                        at < items.size() && failures.isEmpty();
                        at = next.getAndIncrement()) {
                    task.run(items.get(at));
                }
            } catch (IOException | RuntimeException | Error e) {
                failures.add(e);
            }
        };
        try (var pool =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory())) {
            for (int started = 1; started < Math.min(threads, items.size()); started++) {
                pool.execute(Cancellation.shared(work));
            }
            work.run();
        }
        if (!failures.isEmpty()) {
            // When a disk is full, the other threads may stumble over what that has closed before it is reported
            // itself.
            switch (failures.stream()
                    .filter(IOException.class::isInstance)
                    .findFirst()
                    .orElse(failures.getFirst())) {
                case IOException e -> throw e;
                case Error e -> throw e;
                case Throwable e -> throw (RuntimeException) e;
            }
        }
    }
}
