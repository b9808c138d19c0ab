package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Waits for something that another thread or process does. The deadline only ends a test that would hang. */
public final class Eventually {
    private Eventually() {}

    public static void holds(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.call()) {
            assertThat(System.nanoTime() - deadline)
                    .as("the condition came to hold")
                    .isNegative();
            Thread.sleep(50);
        }
    }
}
