package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;

/**
 * Something worked out from each session, kept in memory and in a file per session, and worked out again only when that session
 * has changed. Threads may share it. Processes need no lock, since each file says which state of its session it is for.
 */
public final class Digests<T> {
    /** Works out one session's items from that session alone. */
    @FunctionalInterface
    public interface Digester<T> {
        List<T> digest(View view, Session session) throws IOException;
    }

    /** The same, but it may take over the first items of what it gave for an earlier state of the session. */
    @FunctionalInterface
    public interface ContinuingDigester<T> {
        List<T> digest(View view, Session session, List<T> before) throws IOException;
    }

    record Digest<T>(long state, List<T> items) {}

    private static final int FILES_TO_PREPARE_WITH = 20;

    private final Path folder;
    private final Publisher publisher;
    private final String version;
    private final Class<T> type;
    private final ContinuingDigester<T> digester;
    private final Map<SessionId, Digest<T>> known = new ConcurrentHashMap<>();
    private final AtomicInteger sessionsAtLastPruning = new AtomicInteger(-1);

    /** A new {@code version} discards what earlier ones stored. */
    public Digests(Path folder, Publisher publisher, String version, Class<T> type, Digester<T> digester) {
        this(folder, publisher, version, type, (view, session, _) -> digester.digest(view, session));
    }

    public Digests(Path folder, Publisher publisher, String version, Class<T> type, ContinuingDigester<T> digester) {
        this.folder = folder;
        this.publisher = publisher.withoutForcing();
        this.version = Schema.VERSION + "/" + version;
        this.type = type;
        this.digester = digester;
    }

    /** With the index's own. */
    public String version() {
        return version;
    }

    /** The first item that a process reads is by far the slowest, so this reads one that nobody is waiting for. */
    public void prepare() {
        try (Stream<Path> files = Files.list(folder)) {
            boolean _ = files.limit(FILES_TO_PREPARE_WITH)
                    .map(this::read)
                    .anyMatch(digest -> digest != null && !digest.items().isEmpty());
        } catch (IOException | UncheckedIOException noneStored) {
            // Then there is none to read later either.
        }
    }

    /** A list for each wanted session: the very same one for as long as that session stays as it is. */
    public List<List<T>> of(View view, Predicate<Session> wanted) throws IOException {
        prune(view);
        List<List<T>> digests = new ArrayList<>();
        for (Session session : view.catalog().sessions()) {
            if (wanted.test(session)) {
                digests.add(of(view, session));
            }
        }
        return digests;
    }

    /** One session's list. Unlike the other, this neither looks at every session nor tidies up. */
    public List<T> of(View view, Session session) throws IOException {
        long state = state(view, session);
        Digest<T> digest = known.get(session.id());
        if (digest == null || digest.state() != state) {
            digest = digest == null ? read(file(session.id())) : digest;
            if (digest == null || digest.state() != state) {
                List<T> before = digest == null ? List.of() : digest.items();
                digest = new Digest<>(state, List.copyOf(digester.digest(view, session, before)));
                if (!continues(before, digest.items())) {
                    write(session.id(), digest);
                }
            }
            known.put(session.id(), digest);
        }
        return digest.items();
    }

    /** Frees the memory that a session's list takes. Its file stays. */
    public void release(Session session) {
        known.remove(session.id());
    }

    /** Drops what is held of sessions that are gone. It looks only when the number of sessions has changed. */
    public void prune(View view) throws IOException {
        List<Session> sessions = view.catalog().sessions();
        if (sessionsAtLastPruning.getAndSet(sessions.size()) == sessions.size() || !Files.isDirectory(folder)) {
            return;
        }
        Set<SessionId> ids = sessions.stream().map(Session::id).collect(Collectors.toSet());
        known.keySet().retainAll(ids);
        Set<Path> wanted = ids.stream().map(this::file).collect(Collectors.toSet());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (!wanted.contains(file) && !Publisher.isTemporary(file)) {
                    publisher.delete(file);
                }
            }
        }
    }

    /** Another session's arrival can turn entries into copies, so those count as well as the bytes read. */
    public long state(View view, Session session) {
        long state = Boolean.hashCode(session.automated());
        for (int number : session.sources()) {
            Source source = view.catalog().sources().get(number);
            for (long fact : new long[] {
                source.key().hashCode(),
                source.revision(),
                source.stamp(),
                source.read(),
                source.path().hashCode(),
                view.entries().hiddenIn(number)
            }) {
                state = state * 1_000_003 + fact;
            }
        }
        return state;
    }

    private @Nullable Digest<T> read(Path file) {
        try {
            JavaType stored = Json.MAPPER.getTypeFactory().constructParametricType(Digest.class, type);
            return new CacheFile(file, version)
                    .read()
                    .map(in -> Json.MAPPER.<Digest<T>>readValue(in.bytes(), stored))
                    .orElse(null);
        } catch (JacksonException ofAnotherBuild) {
            return null;
        }
    }

    /** Whether all but the last item were taken over. The next process then does as well with the file that is there. */
    @SuppressWarnings("ReferenceEquality") // An equal item may have been worked out again.
    private static boolean continues(List<?> before, List<?> after) {
        return after.size() > 1
                && after.size() == before.size()
                && after.get(after.size() - 2) == before.get(after.size() - 2);
    }

    private void write(SessionId id, Digest<T> digest) {
        new CacheFile(file(id), version)
                .writeIfPossible(publisher, out -> out.bytes(Json.MAPPER.writeValueAsBytes(digest)));
    }

    private Path file(SessionId id) {
        return folder.resolve(HexFormat.of().toHexDigits(Hashes.key(id.toString())));
    }
}
