package dev.loci.ingest;

import dev.loci.disk.FileStamp;
import java.nio.file.Path;

/** A file that a walk came across. */
public record Found(Path path, FileStamp stamp) {}
