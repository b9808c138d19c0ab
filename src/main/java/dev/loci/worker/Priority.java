package dev.loci.worker;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;

/** Lets background work give way to the user's. */
final class Priority {
    private static final int NICENESS = 10;

    private Priority() {}

    /** Threads that this one starts inherit it. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it but comfort.
    static void lowerForThisThread() {
        Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
        // Linux ignores Java's priorities, and is alone in giving each thread a niceness of its own.
        if ("Linux".equals(System.getProperty("os.name"))) {
            Linker linker = Linker.nativeLinker();
            try {
                int _ = (int) linker.downcallHandle(
                                linker.defaultLookup().findOrThrow("nice"),
                                FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT))
                        .invokeExact(NICENESS);
            } catch (Throwable refused) {
                // The work is the same at the usual priority.
            }
        }
    }
}
