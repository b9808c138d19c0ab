package dev.loci.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A folder of forgotten files from the memories' store, which can still be brought back as they were. */
record Bin(Path folder, Publisher publisher) {
    /**
     * One file.
     *
     * @param id that of its tombstone
     * @param content the file as text, where an earlier version has stored it so
     * @param bytes in Base64
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Binned(
            String id,
            String path,
            @Nullable String content,
            @Nullable String bytes) {
        Binned {
            requireNonNull(id, "the id is missing");
            requireNonNull(path, "the path is missing");
            requireNonNull(content == null ? bytes : content, "the bytes are missing");
        }

        byte[] original() {
            return content != null
                    ? content.getBytes(UTF_8)
                    : Base64.getDecoder().decode(bytes);
        }
    }

    void add(String id, String path, byte[] bytes) throws IOException {
        write(folder.resolve(Hashes.sha256(id + path + Hashes.sha256(bytes)) + ".json"), id, path, bytes);
    }

    /** Each file with what it holds, or with nothing if it is empty. */
    Map<Path, Optional<Binned>> files() throws IOException {
        Map<Path, Optional<Binned>> files = new TreeMap<>();
        for (Path file : Folders.list(folder)) {
            files.put(file, Json.read(file, Binned.class));
        }
        return files;
    }

    /** @param rename gives the path for a file that holds a text */
    void overwrite(Eraser texts, BiFunction<String, byte[], String> rename) throws IOException {
        for (var file : files().entrySet()) {
            Binned binned = file.getValue().orElse(null);
            if (binned != null && texts.occursIn(binned.original())) {
                write(
                        file.getKey(),
                        binned.id(),
                        rename.apply(binned.path(), binned.original()),
                        texts.erase(binned.original()));
            }
        }
    }

    private void write(Path file, String id, String path, byte[] bytes) throws IOException {
        Json.write(
                publisher, file, new Binned(id, path, null, Base64.getEncoder().encodeToString(bytes)));
    }
}
