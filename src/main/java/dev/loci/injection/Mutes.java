package dev.loci.injection;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** The items that the user never wants injected, in {@code muted.json}. They can still be searched. */
public final class Mutes {
    record Stored(Set<String> muted) {
        Stored {
            muted = new TreeSet<>(requireNonNull(muted, "\"muted\" is missing"));
        }
    }

    private final Home home;
    private final Publisher publisher;

    public Mutes(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    public Set<String> ids() throws IOException {
        return Json.read(file(), Stored.class).map(Stored::muted).orElse(Set.of());
    }

    public void set(String id, boolean muted) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("mutes"))) {
            Set<String> ids = new HashSet<>(ids());
            if (muted ? ids.add(id) : ids.remove(id)) {
                Json.write(publisher, file(), new Stored(ids));
            }
        }
    }

    private Path file() {
        return home.path(HomeFile.MUTES);
    }
}
