package dev.loci.capture;

import dev.loci.disk.FileStamp;
import java.nio.file.Path;

/** A file that a walk came across. */
record FoundFile(Path path, FileStamp stamp) {}
