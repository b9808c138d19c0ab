package dev.loci.memory.edit;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.home.HomeFile;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request that may be sent twice and must be carried out once. It is used under the store's lock.
 *
 * <p>Its receipt is written before the memory and marked done after it. A retry that finds it unfinished stores the
 * memory under the id in the receipt, unless that exists.
 */
public final class Operation {
    /** @param request a hash of what was asked */
    record Receipt(String request, String memoryId, boolean done) {}

    private final MemoryStore store;
    private final @Nullable String id;
    private final Receipt receipt;

    /**
     * Looks for an earlier attempt.
     *
     * @param id null if the caller gave none; then no receipt is kept
     * @param request values whose text describes the request in full
     * @throws LociException if the id was used for another request
     */
    public Operation(MemoryStore store, @Nullable String id, List<Object> request) throws IOException {
        this.store = store;
        this.id = id;
        var fresh = new Receipt(
                id == null ? "" : Hashes.sha256(request.toString()),
                UUID.randomUUID().toString(),
                false);
        this.receipt = id == null ? fresh : Json.read(file(id), Receipt.class).orElse(fresh);
        if (!fresh.request().equals(receipt.request())) {
            throw LociException.usage(
                    "The operation id '%s' was used for another request. Nothing was stored; give this one a new id."
                            .formatted(id));
        }
    }

    public String memoryId() {
        return receipt.memoryId();
    }

    public Optional<Memory> earlierResult(Snapshot snapshot) {
        Optional<Memory> stored = id == null ? Optional.empty() : snapshot.withId(receipt.memoryId());
        if (stored.isEmpty() && receipt.done()) {
            throw LociException.notFound("The operation '%s' stored the memory %s, which has been deleted since."
                    .formatted(id, receipt.memoryId()));
        }
        return stored;
    }

    public void begin() throws IOException {
        save(receipt);
    }

    public void finish(Memory result) throws IOException {
        save(new Receipt(receipt.request(), result.id(), true));
    }

    private void save(Receipt saved) throws IOException {
        if (id != null) {
            Json.write(store.publisher(), file(id), saved);
        }
    }

    private Path file(String operationId) {
        return store.home().path(HomeFile.OPERATIONS).resolve(Hashes.sha256(operationId) + ".json");
    }
}
