package dev.loci.web;

import dev.loci.Loci;
import dev.loci.browse.Browsing;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Log;
import dev.loci.model.Progress;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;

/** What all requests share. The app has one user, so this is also all that it keeps between them. */
final class AppState {
    final Loci loci;
    final App.Host host;
    final Browsing browsing;
    final Log log;
    final Jobs jobs;
    final Checks checks;

    /** Says, on the next page, what came of a form. */
    final AtomicReference<List<Notice>> notices = new AtomicReference<>(List.of());

    /** Requests share it, except one that erases what the others may be reading. */
    final ReadWriteLock turn = new ReentrantReadWriteLock();

    volatile Environment environment;

    AppState(Loci loci, App.Host host, Environment environment) {
        this.loci = loci;
        this.host = host;
        this.environment = environment;
        this.browsing = loci.browsing();
        this.log = new Log(loci.home());
        this.checks = new Checks(this);
        this.jobs = new Jobs(this);
    }

    /** A page never waits for a sync or an import; it says when it has fallen behind instead. */
    Caller caller(Consumer<String> warnings) {
        return new Caller(environment.withoutAgent(), Progress.SILENT, warnings, false);
    }
}
