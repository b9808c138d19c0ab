package dev.loci.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * {@code tmp/PROJECT/chats/session-TIME-ID.jsonl}, with subagents in {@code chats/SESSION/}. The client finds a project's
 * folder by the marker in it, and its clean-up goes by the last {@code lastUpdated} inside a file.
 */
final class GeminiLayout implements ClientLayout {
    private static final String MARKER = ".project_root";
    private static final Pattern UPDATED = Pattern.compile("\"lastUpdated\":\"([^\"]*)\"");
    private static final int TAIL = 1 << 16;

    @Override
    public ClientId client() {
        return ClientId.GEMINI;
    }

    /**
     * A session may also have an older document or a stub that a resume left behind. The clean-up would delete those, and
     * with them every file of the same id, so only the best one comes back.
     */
    @Override
    public List<Placed> place(Path home, String folder, String session, List<Original> originals) throws IOException {
        Path chats = projectFolder(home, folder).resolve("chats");
        Original main = originals.stream()
                .filter(original -> original.file().parent() == null)
                .max(Comparator.comparing(Original::hasConversation)
                        .thenComparing(GeminiLayout::isLog)
                        .thenComparingLong(Original::bytes))
                .orElseThrow();
        List<Placed> placed = new ArrayList<>(
                List.of(new Placed(main, chats.resolve(main.file().name()))));
        for (Original original : originals) {
            FileId file = original.file();
            if (file.parent() != null) {
                placed.add(new Placed(original, chats.resolve(file.parent()).resolve(file.name())));
            }
        }
        return placed;
    }

    @Override
    public List<String> settle(Path home, String folder, List<Placed> files, Instant now, Publisher publisher)
            throws IOException {
        Path marker = projectFolder(home, folder).resolve(MARKER);
        if (!Files.exists(marker)) {
            publisher.publishNew(marker, out -> out.write(folder.getBytes(UTF_8)));
        }
        Placed main = files.getFirst();
        if (!isLog(main.original())) {
            return List.of(
                    "An older Gemini CLI wrote this file, so its date cannot be renewed. Set"
                            + " general.sessionRetention.enabled to false before you start the client, or it may delete it again.");
        }
        renew(main.path(), now.truncatedTo(ChronoUnit.MILLIS));
        return List.of();
    }

    @Override
    public List<String> resume(String session) {
        return List.of("gemini", "--resume", session);
    }

    @Override
    public List<String> start(String prompt) {
        return List.of("gemini", "--prompt-interactive", prompt);
    }

    private static boolean isLog(Original original) {
        return original.file().name().endsWith(".jsonl");
    }

    /** Appends the line with which the client itself dates a session, unless it is dated today. */
    private static void renew(Path log, Instant now) throws IOException {
        String tail;
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - TAIL));
            tail = new String(in.readAllBytes(), UTF_8);
        }
        String updated =
                UPDATED.matcher(tail).results().map(match -> match.group(1)).reduce("", (_, last) -> last);
        if (!updated.startsWith(now.toString().substring(0, "2026-01-01".length()))) {
            String line = "{\"$set\":{\"lastUpdated\":\"" + now + "\"}}\n";
            Files.writeString(log, tail.endsWith("\n") ? line : "\n" + line, StandardOpenOption.APPEND);
        }
    }

    /** The one that is marked as this project's, else the first unmarked name that the client would try. */
    private static Path projectFolder(Path home, String folder) throws IOException {
        Path projects = home.resolve("tmp");
        for (Path project : Folders.list(projects)) {
            if (isMarkedFor(project, folder)) {
                return project;
            }
        }
        String name = folder.replaceFirst("(?s).*[/\\\\]", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        String stem = name.isEmpty() ? "project" : name;
        String free = stem;
        for (int number = 1; isAnothers(home, free, folder); number++) {
            free = stem + "-" + number;
        }
        return projects.resolve(free);
    }

    /** The client keeps a second folder of the same name for each project. */
    private static boolean isAnothers(Path home, String name, String folder) throws IOException {
        for (String kind : List.of("tmp", "history")) {
            Path project = home.resolve(kind).resolve(name);
            if (Files.exists(project.resolve(MARKER)) && !isMarkedFor(project, folder)) {
                return true;
            }
        }
        return false;
    }

    /** On Windows the client writes the path in lower case. */
    private static boolean isMarkedFor(Path project, String folder) throws IOException {
        Path marker = project.resolve(MARKER);
        String owner = Files.isRegularFile(marker) ? new String(Files.readAllBytes(marker), UTF_8).strip() : "";
        return folder.startsWith("/") ? owner.equals(folder) : owner.equalsIgnoreCase(folder);
    }
}
