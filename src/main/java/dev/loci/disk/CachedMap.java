package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A cached map of which little changes at a time. Changes go to a small second {@link CacheFile} until it is worth rewriting the
 * first, so a change writes as much among ten thousand keys as among ten. Whoever saves holds a lock.
 */
public final class CachedMap {
    private static final String VERSION = "1";
    private static final int MOST_RECENT = 64;
    private static final long[] REMOVED = {};

    private final Path folder;
    private final Path mainFile;
    private final CacheFile recentFile;
    private String mainOrigin = "";
    private Map<String, long[]> main = Map.of();

    public CachedMap(Path folder) {
        this.folder = folder;
        mainFile = folder.resolve("main");
        recentFile = new CacheFile(folder.resolve("recent"), VERSION);
    }

    /** What it was last saved with, from the small file alone; empty text if that is missing. */
    public String state() {
        return recentFile.read().map(CacheFile.In::text).orElse("");
    }

    /** A map for the caller to change; an empty one if either file is missing or damaged. The large file is read only once. */
    public Map<String, long[]> load() {
        Optional<CacheFile.In> recent = recentFile.read();
        recent.ifPresent(in -> in.skip(1));
        String origin = recent.map(CacheFile.In::text).orElse(VERSION);
        if (!origin.equals(mainOrigin)) {
            Optional<CacheFile.In> saved = new CacheFile(mainFile, origin).read();
            mainOrigin = saved.isPresent() ? origin : "";
            main = saved.map(CachedMap::read).orElse(Map.of());
        }
        if (recent.isEmpty() || mainOrigin.isEmpty()) {
            return new HashMap<>();
        }
        var all = new HashMap<>(main);
        all.putAll(read(recent.get()));
        all.values().removeIf(value -> value.length == 0);
        return all;
    }

    /** No value may be empty. */
    public void save(Publisher publisher, String state, Map<String, long[]> all) throws IOException {
        Map<String, long[]> recent = new HashMap<>(all);
        recent.entrySet().removeIf(entry -> Arrays.equals(entry.getValue(), main.get(entry.getKey())));
        main.keySet().stream().filter(key -> !all.containsKey(key)).forEach(key -> recent.put(key, REMOVED));
        if (mainOrigin.isEmpty() || recent.size() > MOST_RECENT) {
            mainOrigin = VERSION + "/" + Hashes.randomHex();
            main = new HashMap<>(all);
            recent.clear();
            if (Files.isRegularFile(folder)) {
                // A home of version 0.1.0 has a single file here.
                Files.delete(folder);
            }
            new CacheFile(mainFile, mainOrigin).write(publisher, out -> write(main, out));
        }
        recentFile.write(publisher, out -> {
            out.text(state);
            out.text(mainOrigin);
            write(recent, out);
        });
    }

    private static Map<String, long[]> read(CacheFile.In in) {
        int size = in.integer();
        Map<String, long[]> map = HashMap.newHashMap(size);
        for (int left = size; left > 0; left--) {
            String key = in.text();
            long[] value = new long[in.integer()];
            for (int at = 0; at < value.length; at++) {
                value[at] = in.longInteger();
            }
            map.put(key, value);
        }
        return map;
    }

    private static void write(Map<String, long[]> map, CacheFile.Out out) {
        out.integer(map.size());
        map.forEach((key, value) -> {
            out.text(key);
            out.integer(value.length);
            Arrays.stream(value).forEach(out::longInteger);
        });
    }
}
