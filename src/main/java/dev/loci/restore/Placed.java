package dev.loci.restore;

import java.nio.file.Path;

/** An original and where its client looks for it. */
public record Placed(Original original, Path path) {}
