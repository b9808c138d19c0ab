package dev.loci.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.clients.Fields;
import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl}, whatever the project. A fork holds only its own turns. */
final class CodexLayout implements ClientLayout {
    private static final String ARCHIVE = "archived_sessions";
    private static final Pattern ROLLOUT = Pattern.compile("rollout-\\d{4}-\\d\\d-\\d\\dT[\\w-]+\\.jsonl");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int LONGEST_HEADER = 1 << 20;

    @Override
    public ClientId client() {
        return ClientId.CODEX;
    }

    @Override
    public List<Placed> place(Path home, String folder, String session, List<Original> originals) {
        return originals.stream()
                .map(original -> new Placed(original, path(home, name(original))))
                .toList();
    }

    @Override
    public List<String> continues(Original original) throws IOException {
        try (InputStream in = original.content().open()) {
            String header = new String(in.readNBytes(LONGEST_HEADER), UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("");
            String base = Fields.text(Fields.nested(header).path("payload").path("history_base"), "thread_id");
            return base.isEmpty() ? List.of() : List.of(base);
        }
    }

    @Override
    public List<String> settle(Path home, String folder, List<Placed> files, Instant now, Publisher publisher) {
        Placed main = files.getFirst();
        return main.path().startsWith(home.resolve(ARCHIVE))
                ? List.of("Codex has archived this conversation. `codex unarchive %s` brings it back."
                        .formatted(main.original().file().session().id()))
                : List.of();
    }

    @Override
    public List<String> resume(String session) {
        // Without --cd it offers to go back to the folder that the file names.
        return List.of("codex", "resume", session, "--cd", ".");
    }

    @Override
    public List<String> start(String prompt) {
        return List.of("codex", prompt);
    }

    /** Codex finds a thread by its file's name, so a copy that was renamed gets such a name again. */
    private static String name(Original original) {
        String name = original.file().name();
        String id = original.file().session().id();
        return ROLLOUT.matcher(name).matches() && name.contains(id)
                ? name
                : "rollout-%s-%s.jsonl".formatted(TIME.format(original.begun()), id);
    }

    /** A file that Codex has compressed or archived is still there, and must not get a twin. */
    private static Path path(Path home, String name) {
        Path day = home.resolve("sessions")
                .resolve(name.substring("rollout-".length(), name.indexOf('T')).replace('-', '/'));
        return Stream.of(day, home.resolve(ARCHIVE))
                .flatMap(folder -> Stream.of(folder.resolve(name), folder.resolve(name + ".zst")))
                .filter(Files::exists)
                .findFirst()
                .orElse(day.resolve(name));
    }
}
