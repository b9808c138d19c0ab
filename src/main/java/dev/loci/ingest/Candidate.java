package dev.loci.ingest;

import dev.loci.clients.Origin;

/**
 * A client's file that is about to be kept.
 *
 * @param onlyGrew see {@link dev.loci.vault.Incoming#onlyGrew}
 */
public record Candidate(Found found, Origin origin, boolean onlyGrew) {}
