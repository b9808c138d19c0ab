package dev.loci.recall;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.disk.Hashes;
import dev.loci.memory.Backing;
import dev.loci.memory.Evidence;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.Citation;
import dev.loci.model.Role;
import dev.loci.text.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A memory among the hits of a question. Its JSON is a promise to scripts.
 *
 * @param client with {@code sessionId} and {@code messageId}, of the message that it cites; null if it cites none
 * @param fence the line that opens the code in which the quote starts, or empty
 * @param source the cited bytes, or else the memory's own file
 * @param coverage from 0 to 1, how much of the question it holds
 */
public record MemoryHit(
        String kind,
        String id,
        @Nullable String client,
        @Nullable String sessionId,
        String project,
        Role role,
        Instant time,
        @Nullable String messageId,
        String quote,
        @JsonIgnore String fence,
        Citation source,
        String open,
        double coverage,
        MemoryInfo memory) {

    static MemoryHit of(MemoryInfo memory, MifFile file, String quote, double coverage) throws IOException {
        Optional<Evidence> cited = Evidence.in(file.front()).stream().findFirst();
        byte[] bytes = Files.readAllBytes(Path.of(memory.path()));
        return new MemoryHit(
                "memory",
                memory.id(),
                cited.map(Evidence::client).orElse(null),
                cited.map(Evidence::sessionId).orElse(null),
                memory.project(),
                memory.backing() == Backing.PERSON ? Role.USER : Role.ASSISTANT,
                memory.modified(),
                cited.map(Evidence::messageId).filter(id -> !id.isEmpty()).orElse(null),
                quote,
                Sentences.fenceAround(file.text(), quote),
                cited.map(Evidence::source)
                        .orElseGet(() -> new Citation(memory.path(), 0, bytes.length, Hashes.sha256(bytes))),
                "loci show " + memory.briefId(),
                Math.round(100 * coverage) / 100.0,
                memory);
    }
}
