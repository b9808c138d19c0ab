package dev.loci.clients;

import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** All clients that Loci can read. */
public final class Clients {
    private final List<Client> all;

    public Clients(List<Client> all) {
        this.all = List.copyOf(all);
    }

    public List<Client> all() {
        return all;
    }

    public Client get(ClientId id) {
        return all.stream().filter(client -> client.id() == id).findFirst().orElseThrow();
    }

    /** Whose file this is, by its first records or else by its path; nothing if it is no client's. */
    public Optional<Origin> identify(Path file) throws IOException {
        Optional<Origin> byPath = identifyByPath(file);
        boolean sideFile = byPath.isPresent() && !byPath.get().file().transcript();
        return sideFile ? byPath : new Opening(all).read(file).or(() -> byPath);
    }

    /** Whose file this is by where it lies, without opening it. */
    public Optional<Origin> identifyByPath(Path file) {
        return all.stream()
                .flatMap(client -> client.identifyByPath(file).stream())
                .findFirst()
                .map(id -> new Origin(id, null, null, null));
    }
}
