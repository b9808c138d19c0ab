package dev.loci.cli.common;

import dev.loci.model.Progress;
import java.util.concurrent.TimeUnit;

/** Shows progress once a run has lasted long enough to need it. */
final class ProgressLine implements Progress {
    private final Terminal terminal;
    private volatile long next = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    private boolean shown;

    ProgressLine(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void report(String stage, long done, long total) {
        if (System.nanoTime() - next >= 0 || (total == 0 && terminal.isInteractive())) {
            show(total == 0 ? stage + "…" : stage + ": " + Math.min(100, done * 100 / total) + "%");
        }
    }

    synchronized void clear() {
        if (shown) {
            terminal.status("");
            shown = false;
        }
    }

    private synchronized void show(String line) {
        next = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(terminal.isInteractive() ? 100 : 2_000);
        shown = true;
        terminal.status(line);
    }
}
