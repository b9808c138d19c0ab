package dev.loci.clients;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the start of a file until it is clear whose it is. */
final class Opening implements Splitter.Listener {
    private static final int MOST_FOREIGN_LINES = 200;
    private static final int MOST_RECORDS = 2_000;

    /** Skipped to keep the look cheap; no client is recognised by them. */
    private static final Set<String> UNREAD =
            Set.of("content", "base_instructions", "toolUseResult", "snapshot", "attachment");

    private final List<LineClient> clients;
    private @Nullable LineClient client;
    private @Nullable JsonNode best;
    private boolean introduced;
    private int foreign;
    private int records;

    Opening(List<LineClient> clients) {
        this.clients = clients;
    }

    Optional<FileOrigin> read(Path file) throws IOException {
        try (InputStream in = OriginalFile.open(file)) {
            new JsonLines(
                            UNREAD,
                            clients.stream()
                                    .<Predicate<JsonNode>>map(each -> each::writes)
                                    .reduce(Predicate::or)
                                    .orElseThrow())
                    .read(in, Splitter.Position.START, this);
        } catch (OriginalFile.BrokenCompression e) {
            // What was read so far is all there is to go by. Keeping the file reports the damage.
        }
        return client == null || best == null ? Optional.empty() : Optional.of(client.identify(file, best));
    }

    @Override
    public void record(JsonRecord record) {
        JsonNode json = record.json();
        for (LineClient candidate : clients) {
            if (!introduced && candidate.writes(json) && (client == null || client.id() == candidate.id())) {
                client = candidate;
                introduced = candidate.introduces(json);
                best = introduced || best == null || json.size() > best.size() ? json : best;
                records++;
                return;
            }
        }
        foreign++;
    }

    @Override
    public void problem(long line, String what) {
        foreign++;
    }

    @Override
    public boolean wantsMore(long offset) {
        return !introduced && foreign < MOST_FOREIGN_LINES && records < MOST_RECORDS;
    }
}
