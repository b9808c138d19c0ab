package dev.loci.embed;

import dev.loci.disk.CacheFile;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a {@code tokenizer.json} says: its vocabulary, and the rest of it. */
record TokenizerFile(JsonNode settings, Vocabulary vocabulary) {
    private static final int CACHE_FORMAT = 1;

    /** Parsing the file takes as long as loading the network, so the outcome is kept in {@code cache}. */
    static TokenizerFile read(Path file, Path cache) throws IOException {
        FileStamp stamp = FileStamp.of(Files.readAttributes(file, BasicFileAttributes.class));
        var kept = new CacheFile(cache, CACHE_FORMAT + "/" + stamp.hash());
        Optional<CacheFile.In> saved = kept.read();
        if (saved.isPresent()) {
            return new TokenizerFile(Json.MAPPER.readTree(saved.get().bytes()), new Vocabulary(saved.get()));
        }
        TokenizerFile parsed = parse(file);
        kept.writeIfPossible(new Publisher(), out -> {
            out.bytes(Json.MAPPER.writeValueAsBytes(parsed.settings));
            parsed.vocabulary.save(out);
        });
        return parsed;
    }

    private static TokenizerFile parse(Path file) throws IOException {
        ObjectNode description = Json.read(file, ObjectNode.class)
                .orElseThrow(() -> LociException.failure(file + " is missing or empty."));
        List<Vocabulary.Entry> entries = new ArrayList<>();
        if (description.path("model") instanceof ObjectNode model) {
            JsonNode listed = model.path("vocab");
            if (listed.isArray()) {
                listed.forEach(piece -> entries.add(new Vocabulary.Entry(
                        piece.path(0).asString(""),
                        entries.size(),
                        piece.path(1).asDouble(Unigram.UNKNOWN_LIKELIHOOD))));
            } else {
                listed.forEachEntry(
                        (token, id) -> entries.add(new Vocabulary.Entry(token, id.asInt(Vocabulary.ABSENT), 0)));
            }
            model.remove("vocab");
        }
        // The other parts can be large, and no tokenizer here reads them.
        return new TokenizerFile(description.retain("model", "normalizer"), new Vocabulary(entries));
    }
}
