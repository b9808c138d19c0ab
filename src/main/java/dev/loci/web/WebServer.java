package dev.loci.web;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.model.LociException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The web server, on the loopback address. It takes the port that it had last time if that is free, so that bookmarks last. */
final class WebServer {
    private static final int MOST_THREADS = 24;
    private static final long LARGEST_FORM = 4 << 20;

    record Remembered(int port) {}

    private final AppState site;
    private final AccessCheck guard = new AccessCheck();
    private final Javalin javalin;

    WebServer(AppState site) throws IOException {
        this.site = site;
        Path file = site.loci.home().create().path(HomeFile.APP);
        int last = lastPort(file);
        this.javalin = listenPreferring(last);
        if (javalin.port() != last) {
            try {
                Json.write(site.loci.publisher(), file, new Remembered(javalin.port()));
            } catch (IOException e) {
                site.log.write("The app's port could not be noted", e);
            }
        }
    }

    App.Entrance admit(Environment environment) {
        site.environment = environment;
        site.checks.expire();
        site.jobs.catchUp();
        String start = "http://" + AccessCheck.LOOPBACK + ":" + javalin.port() + "/?token=";
        return new App.Entrance(start + guard.token(), start + guard.ticket());
    }

    void stop() {
        site.jobs.awaitEnd();
        javalin.stop();
    }

    private static int lastPort(Path file) {
        try {
            return Json.read(file, Remembered.class)
                    .map(Remembered::port)
                    .filter(port -> port > 1023 && port < 65_536)
                    .orElse(0);
        } catch (IOException | LociException unreadable) {
            return 0;
        }
    }

    private Javalin listenPreferring(int port) {
        try {
            return listen(port);
        } catch (JavalinBindException taken) {
            return listen(0);
        }
    }

    private Javalin listen(int port) {
        var threads = new QueuedThreadPool(MOST_THREADS, 2);
        threads.setName("app");
        threads.setDaemon(true);
        return Javalin.create(config -> {
                    config.startup.showJavalinBanner = false;
                    config.startup.showOldJavalinVersionWarning = false;
                    config.startup.startupWatcherEnabled = false;
                    config.http.compressionStrategy = CompressionStrategy.NONE;
                    config.http.maxRequestSize = LARGEST_FORM;
                    config.jetty.threadPool = threads;
                    config.routes.before(guard::check);
                    new Routes(site, config.routes, guard.base()).addAll();
                })
                .start(AccessCheck.LOOPBACK, port);
    }
}
