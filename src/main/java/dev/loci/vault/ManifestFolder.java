package dev.loci.vault;

import dev.loci.disk.Folders;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A folder of manifests: the vault's own, or the bin's. */
record ManifestFolder(Path folder) {
    private static final String SUFFIX = ".json";
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

    Path file(String key) {
        return folder.resolve(key + SUFFIX);
    }

    List<String> keys() throws IOException {
        List<String> keys = new ArrayList<>();
        for (Path client : Folders.list(folder)) {
            for (Path file : Files.isDirectory(client) ? Folders.list(client) : List.<Path>of()) {
                String name = String.valueOf(file.getFileName());
                if (name.endsWith(SUFFIX) && !name.startsWith(".")) {
                    keys.add(client.getFileName() + "/" + name.substring(0, name.length() - SUFFIX.length()));
                }
            }
        }
        return keys;
    }

    /** Nothing for a damaged one, which a check reports. */
    Optional<Manifest> sound(String key) throws IOException {
        try {
            return Vault.manifest(file(key), key);
        } catch (LociException damaged) {
            return Optional.empty();
        }
    }

    /** The hashes that the manifests name. They are not parsed, so that a damaged one still protects its segments. */
    Set<String> segmentHashes() throws IOException {
        Set<String> hashes = new HashSet<>();
        for (String key : keys()) {
            HASH.matcher(Files.readString(file(key), StandardCharsets.ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .forEach(hashes::add);
        }
        return hashes;
    }
}
