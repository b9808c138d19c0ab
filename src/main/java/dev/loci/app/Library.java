package dev.loci.app;

import static java.util.Objects.requireNonNull;

import dev.loci.home.Environment;
import dev.loci.index.Catalog;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.ingest.Ingest;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.Texts;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Listing and reading what is stored. */
public final class Library {
    private static final int MOST_CHOICES = 5;
    private static final String NOTHING_STORED =
            "No conversations are stored yet. Run `loci setup`, or `loci import PATH`.";
    private static final String NO_CONVERSATIONS =
            "' has no conversations. Add --all-projects, or pick one of `loci projects` with --project.";

    /**
     * Some of the sessions in a scope, the latest first and those without messages last.
     *
     * @param total how many there are in all
     */
    public record Sessions(List<SessionInfo> sessions, int total) {}

    /** A project and its size. Its JSON is a promise to scripts. */
    public record ProjectInfo(String name, int sessions, int messages, Instant updated, List<String> folders) {}

    private final Vault vault;
    private final Views views;
    private final Ingest ingest;

    Library(Vault vault, Views views, Ingest ingest) {
        this.vault = vault;
        this.views = views;
        this.ingest = ingest;
    }

    /** A {@code limit} of 0 means all. */
    public Sessions sessions(Caller caller, Scope scope, @Nullable ClientId client, int limit) throws IOException {
        try (View view = views.stored(caller)) {
            Catalog catalog = view.catalog();
            String project = scope.project(catalog, caller.environment());
            explainEmptyScope(catalog, project, caller);
            List<Session> matching = catalog.sessions().stream()
                    .filter(session -> (project == null || project.equals(session.project()))
                            && (client == null || client == session.id().client()))
                    .sorted(Comparator.comparing((Session session) -> session.messages() > 0)
                            .thenComparing(Session::updated)
                            .reversed())
                    .toList();
            return new Sessions(
                    matching.stream()
                            .limit(limit == 0 ? Long.MAX_VALUE : limit)
                            .map(session -> info(catalog, session))
                            .toList(),
                    matching.size());
        }
    }

    /** Opens the session with that id, or the one that holds the message with that id. Its originals are verified first. */
    public Conversation open(Caller caller, String id) throws IOException {
        View view = views.stored(caller);
        try {
            List<Integer> messages = view.catalog().find(id).isEmpty() && !id.isEmpty()
                    ? view.messagesWithId(id, MOST_CHOICES)
                    : List.of();
            Session session = only(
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
                    info(view.catalog(), session),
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
            Session session = only(id, view.catalog().find(id));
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

    /** The latest first. */
    public List<ProjectInfo> projects(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
            return view.catalog().sessions().stream()
                    .collect(Collectors.groupingBy(Session::project, TreeMap::new, Collectors.toList()))
                    .entrySet()
                    .stream()
                    .map(project -> new ProjectInfo(
                            project.getKey(),
                            project.getValue().size(),
                            project.getValue().stream()
                                    .mapToInt(Session::messages)
                                    .sum(),
                            project.getValue().stream()
                                    .map(Session::updated)
                                    .max(Comparator.naturalOrder())
                                    .orElseThrow(),
                            project.getValue().stream()
                                    .flatMap(session -> Stream.ofNullable(session.folder()))
                                    .distinct()
                                    .sorted()
                                    .toList()))
                    .sorted(Comparator.comparing(ProjectInfo::updated).reversed())
                    .toList();
        }
    }

    /**
     * Puts the sessions of some projects, past and future, under another name. No original changes.
     *
     * @param merge whether {@code to} is a project that exists; otherwise it must be a new name
     * @return the full name that they have now
     */
    public String renameProjects(Caller caller, List<String> from, String to, boolean merge) throws IOException {
        Set<String> old = new HashSet<>();
        String target;
        try (View view = views.stored(caller)) {
            for (String name : from) {
                old.add(existingProject(view.catalog(), name, caller));
            }
            target = merge ? existingProject(view.catalog(), to, caller) : newProject(view.catalog(), to.strip());
        }
        ingest.renameProjects(before -> {
            Map<String, String> after = new HashMap<>(before);
            after.replaceAll((_, name) -> old.contains(name) ? target : name);
            old.forEach(name -> after.putIfAbsent(name, target));
            after.remove(target, target);
            return after;
        });
        return target;
    }

    /** An empty result is a puzzle unless we say where we looked. */
    static void explainEmptyScope(Catalog catalog, @Nullable String project, Caller caller) {
        if (catalog.sessions().isEmpty()) {
            caller.warnings().accept(NOTHING_STORED);
        } else if (project != null && !hasSessions(catalog, project)) {
            caller.warnings().accept("The project '" + project + NO_CONVERSATIONS);
        }
    }

    static boolean isAboutAnEmptyScope(String warning) {
        return warning.equals(NOTHING_STORED) || warning.endsWith(NO_CONVERSATIONS);
    }

    private static boolean hasSessions(Catalog catalog, String project) {
        return catalog.projectsWithin(null).contains(project);
    }

    private static String existingProject(Catalog catalog, String name, Caller caller) {
        String project = requireNonNull(new Scope.Named(name).project(catalog, caller.environment()));
        if (!hasSessions(catalog, project)) {
            throw LociException.notFound("There is no project '%s'. `loci projects` lists them.".formatted(name));
        }
        return project;
    }

    private static String newProject(Catalog catalog, String name) {
        if (name.isEmpty() || !name.equals(Texts.oneLine(name, 200))) {
            throw LociException.usage("A project's name is one line of 1 to 200 characters.");
        }
        if (hasSessions(catalog, name)) {
            throw LociException.usage(
                    "There is a project '%s' already. To join the two, use `loci projects merge`.".formatted(name));
        }
        return name;
    }

    SessionInfo info(Catalog catalog, Session session) {
        return SessionInfo.of(catalog, session, ingest.pageOf(session));
    }

    InputStream open(Source source) throws IOException {
        Revision revision = vault.manifest(source.key())
                .flatMap(manifest -> manifest.revision(source.revision()))
                .orElseThrow(() -> LociException.damage(
                        "%s is missing. Run `loci check`.".formatted(vault.manifestFile(source.key()))));
        return vault.open(revision, 0);
    }

    void warnIfAltered(Caller caller, Catalog catalog, Session session) throws IOException {
        for (int number : Files.exists(vault.tombstonesFile()) ? session.sources() : List.<Integer>of()) {
            Source source = catalog.sources().get(number);
            if (source.current()
                    && vault.manifest(source.key()).stream()
                            .flatMap(manifest -> manifest.revisions().stream())
                            .anyMatch(Revision::altered)) {
                caller.warnings()
                        .accept(
                                "The stored copy of %s is no longer the original: a forgotten text is overwritten in it."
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

    static Session only(String id, List<Session> sessions) {
        if (sessions.isEmpty()) {
            throw LociException.notFound(
                    "Nothing has the id '%s'. `loci sessions --all-projects` lists the sessions.".formatted(id));
        }
        if (sessions.size() > 1) {
            throw LociException.usage("'%s' is the start of several ids. Give more of it:%s"
                    .formatted(
                            id,
                            sessions.stream()
                                    .limit(MOST_CHOICES)
                                    .map(session -> "\n  " + session.id().id() + "  " + session.title())
                                    .collect(Collectors.joining())));
        }
        return sessions.getFirst();
    }
}
