package dev.loci.model;

/** Is told how a long run is getting on. Several threads may call it. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = (_, _, _) -> {};

    void report(String stage, long done, long total);
}
