package dev.loci.clients;

import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.nio.file.Path;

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
        Optional<FileId> byPath = all.stream().flatMap(client -> client.identifyByPath(file).stream()).findFirst();
        if (byPath.isEmpty() || byPath.get().transcript()) {
            Optional<Origin> byContent = new Opening(all).read(file);
            if (byContent.isPresent()) {
                return byContent;
            }
        }
        return byPath.map(id -> new Origin(id, null, null, null));
    }
}
