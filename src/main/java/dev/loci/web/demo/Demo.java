package dev.loci.web.demo;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Log;
import dev.loci.web.App;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The app on a palace of its own in the temporary folder. Of the user's environment it keeps only the clock. */
public final class Demo implements AutoCloseable {
    private final Path folder;
    private final Environment environment;
    private final Loci loci;
    private final App app;
    private final Thread embedder =
            Thread.ofPlatform().daemon().name("embedding").unstarted(this::embed);
    private final Object embedding = new Object();
    private volatile boolean closed;

    public Demo(Environment user) throws IOException {
        folder = Files.createTempDirectory("loci-demo-");
        environment = new Environment(
                Map.of(
                        "HOME",
                        folder.toString(),
                        "USERPROFILE",
                        folder.toString(),
                        "LOCI_HOME",
                        folder.resolve("loci").toString()),
                folder,
                user.platform(),
                user.clock());
        loci = new Loci(Home.locate(environment), new Publisher().withoutForcing());
        app = new App(loci);
        app.runIn(new App.Host(() -> {}, () -> {}, this::withoutEmbedding, true));
    }

    public synchronized App.Entrance open() throws IOException {
        new DemoWriter(loci, environment).perform();
        App.Entrance entrance = app.open(environment);
        embedder.start();
        return entrance;
    }

    /** Removes the palace. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        app.close();
        try {
            embedder.join();
            loci.close();
            Folders.deleteTree(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void withoutEmbedding(Runnable work) {
        synchronized (embedding) {
            work.run();
        }
    }

    private void embed() {
        try {
            boolean more = true;
            while (more && !closed) {
                synchronized (embedding) {
                    more = loci.embedding().advance(() -> !closed);
                }
            }
        } catch (IOException e) {
            new Log(loci.home()).write("Embedding failed", e);
        }
    }
}
