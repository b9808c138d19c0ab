package dev.loci.clients.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.clients.Fields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The titles that Codex keeps in a list beside its transcripts. */
final class ThreadNames {
    static final String FILE = "session_index.jsonl";

    private record Listing(Path file, FileTime modified, Map<String, String> names) {}

    private @Nullable Listing latest;

    synchronized @Nullable String of(Path transcript, String id) {
        for (Path folder = transcript.getParent(); folder != null; folder = folder.getParent()) {
            if (folder.endsWith("sessions") || folder.endsWith("archived_sessions")) {
                return names(folder.resolveSibling(FILE)).get(id);
            }
        }
        return null;
    }

    private Map<String, String> names(Path file) {
        try {
            FileTime modified = Files.getLastModifiedTime(file);
            if (latest == null
                    || !latest.file().equals(file)
                    || !latest.modified().equals(modified)) {
                Map<String, String> names = new HashMap<>();
                try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
                    lines.lines()
                            .map(Fields::nested)
                            .filter(line -> !Fields.text(line, "thread_name").isBlank())
                            .forEach(line -> names.put(Fields.text(line, "id"), Fields.text(line, "thread_name")));
                }
                latest = new Listing(file, modified, names);
            }
            return latest.names();
        } catch (IOException | UncheckedIOException e) {
            // Without the list a session is titled by its first prompt.
            return Map.of();
        }
    }
}
