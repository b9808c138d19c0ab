package dev.loci.worker;

import java.util.function.LongSupplier;

/** The serial collector grows the heap up to its limit before it collects old garbage. */
final class HeapTrimmer {
    private static final long LEAST_GROWTH = 8 << 20;

    private final LongSupplier heapSize;
    private final Runnable collect;
    private long trimmedSize;

    HeapTrimmer() {
        this(Runtime.getRuntime()::totalMemory, System::gc);
    }

    HeapTrimmer(LongSupplier heapSize, Runnable collect) {
        this.heapSize = heapSize;
        this.collect = collect;
        this.trimmedSize = heapSize.getAsLong();
    }

    /** A collection stops all threads for about a tenth of a second, so it waits for an eighth of growth. */
    void trimIfGrown() {
        if (heapSize.getAsLong() - trimmedSize > Math.max(LEAST_GROWTH, trimmedSize / 8)) {
            collect.run();
            trimmedSize = heapSize.getAsLong();
        }
    }
}
