package dev.loci.restore;

import java.nio.file.Path;

/** An original and where its client looks for it. */
record Placed(Original original, Path path) {}
