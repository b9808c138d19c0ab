package dev.loci.model;

/** A conversation: its client, and that client's own id for it. */
public record SessionId(ClientId client, String id) {
    @Override
    public String toString() {
        return client + "/" + id;
    }
}
