package dev.loci.sessions;

import dev.loci.index.Catalog;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.Spending;
import dev.loci.index.View;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.Tokens;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A session as front ends show it. Its JSON is a promise to scripts.
 *
 * @param shortId the shortest start of the id that names only this session
 * @param page its readable Markdown page; null if it has no messages
 */
public record SessionInfo(
        String id,
        String shortId,
        ClientId client,
        String project,
        String title,
        Instant started,
        Instant updated,
        @Nullable String folder,
        @Nullable String branch,
        int messages,
        boolean automated,
        Tokens tokens,
        List<String> pullRequests,
        @Nullable String page,
        List<Original> sources) {

    /**
     * One of a session's files, as it is now.
     *
     * @param revisions how many versions of it are kept
     * @param altered a forgotten text is overwritten in one of them, so it is no longer the original
     */
    public record Original(String path, long bytes, Kind kind, int revisions, boolean altered) {}

    /** A file's part in its session. */
    public enum Kind {
        MAIN,
        SUBAGENT,
        SIDE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static SessionInfo of(View view, Session session, Path page) throws IOException {
        Catalog catalog = view.catalog();
        List<Source> all =
                session.sources().stream().map(catalog.sources()::get).toList();
        Map<String, Long> revisions = all.stream().collect(Collectors.groupingBy(Source::key, Collectors.counting()));
        List<Source> current = all.stream().filter(Source::current).toList();
        return new SessionInfo(
                session.id().id(),
                catalog.shortId(session),
                session.id().client(),
                session.project(),
                session.title(),
                session.started(),
                session.updated(),
                session.folder(),
                session.branch(),
                session.messages(),
                session.automated(),
                Spending.of(view, session),
                current.stream()
                        .flatMap(source -> source.summary().pullRequests().stream())
                        .distinct()
                        .toList(),
                session.messages() == 0 ? null : page.toString(),
                current.stream()
                        .map(source -> new Original(
                                source.path(),
                                source.bytes(),
                                kind(source.file(), session),
                                revisions.getOrDefault(source.key(), 1L).intValue(),
                                all.stream()
                                        .anyMatch(other ->
                                                other.altered() && other.key().equals(source.key()))))
                        .toList());
    }

    private static Kind kind(FileId file, Session session) {
        return !file.transcript() ? Kind.SIDE : file.session().equals(session.id()) ? Kind.MAIN : Kind.SUBAGENT;
    }
}
