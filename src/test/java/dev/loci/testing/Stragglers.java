package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Waits, after each test, for the threads that a command leaves to finish by themselves. They may still be writing to the test's
 * folder, which is deleted next.
 */
public final class Stragglers implements AfterEachCallback {
    private static final Set<String> NAMES = Set.of("code-states", "model", "memories", "checks");

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (NAMES.contains(thread.getName())) {
                assertThat(thread.join(Duration.ofMinutes(1)))
                        .as("the thread %s has ended", thread.getName())
                        .isTrue();
            }
        }
    }
}
