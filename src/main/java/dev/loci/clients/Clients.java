package dev.loci.clients;

import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** All clients that Loci can read. */
public final class Clients {
    private final List<Client> all;
    private final List<LineClient> lineClients;

    public Clients(List<Client> all) {
        this.all = List.copyOf(all);
        this.lineClients = only(LineClient.class);
    }

    public List<Client> all() {
        return all;
    }

    public Client get(ClientId id) {
        return all.stream().filter(client -> client.id() == id).findFirst().orElseThrow();
    }

    /** Whose file this is: a transcript by its first records, a side file by its path. */
    public Optional<FileOrigin> identify(Path file) throws IOException {
        Optional<FileOrigin> byPath = identifyByPath(file);
        boolean sideFile = byPath.isPresent() && !byPath.get().file().transcript();
        if (sideFile) {
            return byPath;
        }
        // A document can stand on one line, and would then pass for a record. A name only says what to try first.
        boolean linesFirst = OriginalFile.name(file).endsWith(".jsonl");
        Optional<FileOrigin> origin = linesFirst ? new Opening(lineClients).read(file) : identifyDocument(file);
        if (origin.isPresent()) {
            return origin;
        }
        return linesFirst ? identifyDocument(file) : new Opening(lineClients).read(file);
    }

    /** The store of several conversations that this file is, or is part of. */
    public Optional<Bundle> bundle(Path file) throws IOException {
        for (Client client : all) {
            Optional<Bundle> bundle = client.bundle(file);
            if (bundle.isPresent()
                    && identifyByPath(file)
                            .filter(origin -> !origin.file().transcript())
                            .isEmpty()) {
                return bundle;
            }
        }
        return Optional.empty();
    }

    private Optional<FileOrigin> identifyDocument(Path file) throws IOException {
        JsonNode outline = Outline.of(file);
        return only(DocumentClient.class).stream()
                .flatMap(client -> client.identifyDocument(file, outline).stream())
                .findFirst();
    }

    private <T extends Client> List<T> only(Class<T> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Whose file this is by where it lies, without opening it. */
    public Optional<FileOrigin> identifyByPath(Path file) {
        // Claude Code comes first in the list, but claims any file that is named by a UUID.
        return all.reversed().stream()
                .flatMap(client -> client.identifyByPath(file).stream())
                .findFirst()
                .map(id -> new FileOrigin(
                        id,
                        null,
                        null,
                        id.transcript() ? null : get(id.session().client()).chosenTitleIn(file)));
    }
}
