package dev.loci.cli.common;

import dev.loci.Loci;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Log;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a command has to work with. */
public final class Invocation {
    private final Environment environment;
    private final Terminal terminal;
    private final Supplier<Loci> opener;
    private final ProgressLine progress;
    private final Optional<Program> program;
    private @Nullable Loci loci;
    private boolean indexIsBehind;

    /** {@code wakeable} is the program whose worker may be woken; none inside the worker itself. */
    public Invocation(Environment environment, Terminal terminal, Supplier<Loci> opener, Optional<Program> wakeable) {
        this.program = wakeable;
        this.environment = environment;
        this.terminal = terminal;
        this.opener = opener;
        this.progress = new ProgressLine(terminal);
    }

    public Environment environment() {
        return environment;
    }

    /** With the progress line taken off it, ready for output. */
    public Terminal terminal() {
        progress.clear();
        return terminal;
    }

    /** Opened on first use, so that help and the version need no home. */
    public Loci loci() {
        if (loci == null) {
            loci = opener.get();
        }
        return loci;
    }

    public Caller caller() {
        return new Caller(environment, progress, warning -> {
            indexIsBehind |= warning.startsWith(Caller.INDEX_IS_BEHIND);
            terminal().warn(warning);
        });
    }

    /** Finding nothing is a failure if not everything could be searched. */
    public int judged(int status) {
        return indexIsBehind && status == LociCommand.NOTHING_FOUND ? LociException.Kind.FAILURE.exitStatus() : status;
    }

    /** Has a worker take up background work and be ready for the next command. Failing to start one is no error. */
    public void wakeWorker() throws IOException {
        terminal.out().flush();

        try {
            if (program.isPresent()) {
                WorkerStarter.wake(loci().home(), environment, program.get());
            }
        } catch (IOException e) {
            new Log(loci().home()).write("No worker could be started: " + LociException.describe(e));
        }
    }

    public Optional<Loci> opened() {
        return Optional.ofNullable(loci);
    }
}
