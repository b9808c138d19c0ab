package dev.loci.sessions;

import dev.loci.capture.Capture;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.index.Catalog;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.stores.Stores;
import dev.loci.time.Period;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Listing and reading what is stored. */
public final class Library {
    private static final int MOST_CHOICES = 5;

    /**
     * Some of the sessions in a scope, the latest first and those without messages last.
     *
     * @param total how many there are in all
     */
    public record Sessions(List<SessionInfo> sessions, int total) {}

    private final Stores stores;
    private final Vault vault;
    private final Views views;
    private final Capture capture;

    public Library(Stores stores, Capture capture) {
        this.vault = stores.vault();
        this.views = stores.views();
        this.capture = capture;
        this.stores = stores;
    }

    public ProjectList projects() {
        return new ProjectList(views, stores.register(), stores.memories());
    }

    public Statistics statistics() {
        return new Statistics(views);
    }

    /** Those in which something happened during the period. A {@code limit} of 0 means all. */
    public Sessions sessions(Caller caller, Scope scope, @Nullable ClientId client, Period period, int limit)
            throws IOException {
        try (View view = views.stored(caller)) {
            Catalog catalog = view.catalog();
            String project = catalog.projectFor(caller, scope);
            List<Session> matching = catalog.sessions().stream()
                    .filter(session -> (project == null || project.equals(session.project()))
                            && (client == null || client == session.id().client())
                            && wasActive(view, session, period))
                    .sorted(Comparator.comparing((Session session) -> session.messages() > 0)
                            .thenComparing(Session::updated)
                            .reversed())
                    .toList();
            return new Sessions(
                    matching.stream()
                            .limit(limit == 0 ? Long.MAX_VALUE : limit)
                            .map(session -> info(view, session))
                            .toList(),
                    matching.size());
        }
    }

    private static boolean wasActive(View view, Session session, Period period) {
        return period.contains(session.started())
                || period.contains(session.updated())
                || (session.started().isBefore(period.earliest())
                        && session.updated().isAfter(period.earliest())
                        && Arrays.stream(view.conversation(session))
                                .anyMatch(entry -> period.contains(
                                        Instant.ofEpochMilli(view.entries().millis(entry)))));
    }

    /** Opens the session with that id, or the one that holds the message with that id. Its originals are verified first. */
    public Conversation open(Caller caller, String id) throws IOException {
        View view = views.stored(caller);
        try {
            List<Integer> messages = view.catalog().find(id).isEmpty() && !id.isEmpty()
                    ? view.messagesWithId(id, MOST_CHOICES)
                    : List.of();
            Session session = Catalog.only(
                    id,
                    messages.isEmpty()
                            ? view.catalog().find(id)
                            : messages.stream().map(view::sessionOf).distinct().toList());
            warnIfAltered(caller, view.catalog(), session);
            for (int source : session.sources()) {
                copy(view.catalog().sources().get(source), OutputStream.nullOutputStream());
            }
            return new Conversation(
                    view,
                    session,
                    info(view, session),
                    messages.isEmpty() ? 0 : Links.messageNumber(view, Collections.min(messages)));
        } catch (IOException | RuntimeException e) {
            view.close();
            throw e;
        }
    }

    /**
     * Writes an original's bytes, secrets and all. Damage stops it before the first wrong byte.
     *
     * @param path the file's path or the end of it; null for the session's main file
     * @param revision null for the current one
     */
    public void source(Caller caller, String id, @Nullable String path, @Nullable Integer revision, OutputStream out)
            throws IOException {
        try (View view = views.stored(caller)) {
            Session session = view.catalog().only(id);
            List<Source> all = session.sources().stream()
                    .map(view.catalog().sources()::get)
                    .toList();
            warnIfAltered(caller, view.catalog(), session);
            Source file = path == null ? mainFile(all, id) : fileAt(all, path, caller.environment());
            copy(
                    all.stream()
                            .filter(source -> source.key().equals(file.key())
                                    && (revision == null ? source.equals(file) : source.revision() == revision))
                            .findFirst()
                            .orElseThrow(() ->
                                    LociException.notFound("%s has no revision %d.".formatted(file.path(), revision))),
                    out);
        }
    }

    public SessionInfo info(View view, Session session) {
        try {
            return SessionInfo.of(view, session, capture.pageOf(session));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public InputStream open(Source source) throws IOException {
        Revision revision = vault.manifest(source.key())
                .flatMap(manifest -> manifest.revision(source.revision()))
                .orElseThrow(() -> LociException.damage(
                        "%s is missing. Run `loci check`.".formatted(vault.manifestFile(source.key()))));
        return vault.open(revision, 0);
    }

    public void warnIfAltered(Caller caller, Catalog catalog, Session session) throws IOException {
        for (int number : Files.exists(vault.tombstonesFile()) ? session.sources() : List.<Integer>of()) {
            Source source = catalog.sources().get(number);
            if (source.current()
                    && vault.manifest(source.key()).stream()
                            .flatMap(manifest -> manifest.revisions().stream())
                            .anyMatch(Revision::altered)) {
                caller.warnings()
                        .accept(
                                "The stored copy of %s is no longer the original: what was forgotten or withheld is overwritten in it."
                                        .formatted(source.path()));
            }
        }
    }

    private void copy(Source source, OutputStream out) throws IOException {
        try (InputStream in = open(source)) {
            in.transferTo(out);
        } catch (DamagedSegment e) {
            throw LociException.damage("The stored copy of %s is damaged: %s. It was left as it is. Run `loci check`."
                    .formatted(source.path(), e.getMessage()));
        }
    }

    /** A subagent's id names the subagent's own file. */
    private static Source mainFile(List<Source> sources, String id) {
        return sources.stream()
                .filter(source ->
                        source.current() && source.file().session().id().startsWith(id))
                .findFirst()
                .orElse(sources.getFirst());
    }

    private static Source fileAt(List<Source> sources, String path, Environment environment) {
        String absolute = environment.resolve(path).toString();
        List<Source> matches = sources.stream()
                .filter(source -> source.path().equals(path)
                        || source.path().equals(absolute)
                        || source.path().replace('\\', '/').endsWith("/" + path))
                .sorted(Comparator.comparing((Source source) -> !source.file().transcript())
                        .thenComparing(source -> !source.current()))
                .toList();
        if (matches.stream().map(Source::path).distinct().count() != 1) {
            String files = sources.stream()
                    .map(source -> "\n  " + source.path())
                    .distinct()
                    .collect(Collectors.joining());
            throw matches.isEmpty()
                    ? LociException.notFound("The session has no file '%s'. It has:%s".formatted(path, files))
                    : LociException.usage("'%s' could be several of the session's files:%s".formatted(path, files));
        }
        return matches.getFirst();
    }
}
