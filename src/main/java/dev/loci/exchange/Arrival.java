package dev.loci.exchange;

import dev.loci.memory.mif.MifFile;
import dev.loci.project.Wing;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A memory read from outside, not stored yet.
 *
 * @param file in the current dialect, redacted
 * @param wing null if its source does not say
 * @param formerName the name of its file, by which other memories may link to it; or empty
 */
record Arrival(MifFile file, @Nullable Wing wing, String formerName, boolean archived, Path source) {}
