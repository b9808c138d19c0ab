package dev.loci.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** When each memory was last used on this computer. It is kept apart from the files, so that reading makes no commit. */
final class Uses {
    private final Home home;
    private final Publisher publisher;

    Uses(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /** Each line is an id and milliseconds since 1970. */
    Map<String, Instant> read() throws IOException {
        var uses = new HashMap<String, Instant>();
        if (Files.exists(file())) {
            for (String line :
                    new String(Files.readAllBytes(file()), UTF_8).lines().toList()) {
                int space = line.indexOf(' ');
                try {
                    uses.put(
                            line.substring(0, Math.max(0, space)),
                            Instant.ofEpochMilli(Long.parseLong(line.substring(space + 1))));
                } catch (NumberFormatException e) {
                    // A damaged line only lets its memory fade sooner.
                }
            }
        }
        return uses;
    }

    void record(Collection<String> ids, Instant now) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("memory-uses"))) {
            Map<String, Instant> uses = new TreeMap<>(read());
            ids.forEach(id -> uses.put(id, now));
            var lines = new StringBuilder();
            uses.forEach((id, time) ->
                    lines.append(id).append(' ').append(time.toEpochMilli()).append('\n'));
            publisher.publish(file(), lines.toString().getBytes(UTF_8));
        }
    }

    private Path file() {
        return home.path(HomeFile.MEMORY_USES);
    }
}
