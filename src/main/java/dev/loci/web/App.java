package dev.loci.web;

import dev.loci.Loci;
import dev.loci.home.Environment;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One home's app. Nothing of the web server is loaded before it is first opened. */
public final class App implements AutoCloseable {
    /**
     * What the app needs of the process that it runs in.
     *
     * @param used is run on every request of an open page
     * @param changed is run after a page has changed something
     * @param alone does work while no worker's thread can write again what that erases
     */
    public record Host(Runnable used, Runnable changed, Consumer<Runnable> alone, boolean demo) {}

    /**
     * Two ways in.
     *
     * @param url works for as long as the app runs
     * @param onceUrl works once, which suits a browser's command line: other users can read that
     */
    public record Entrance(String url, String onceUrl) {}

    private final Loci loci;
    private Host host = new Host(() -> {}, () -> {}, this::withoutWorker, false);
    private @Nullable WebServer server;

    public App(Loci loci) {
        this.loci = loci;
    }

    /** Call it before the app is opened. */
    public synchronized void runIn(Host other) {
        host = other;
    }

    /** Starts serving, unless it does already. From now on the clients' folders are those of this environment. */
    public synchronized Entrance open(Environment environment) throws IOException {
        if (server == null) {
            server = new WebServer(new AppState(loci, host, environment));
        }
        return server.admit(environment);
    }

    @Override
    public synchronized void close() {
        if (server != null) {
            server.stop();
            server = null;
        }
    }

    private void withoutWorker(Runnable work) {
        try {
            new WorkerClient(loci.home()).stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        work.run();
    }
}
