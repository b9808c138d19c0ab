package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * What tells, without reading a file, that it has changed.
 *
 * @param identity differs when the file was replaced rather than written to
 */
public record FileStamp(long size, long modifiedNanos, int identity) {
    public static FileStamp of(BasicFileAttributes attributes) {
        return new FileStamp(
                attributes.size(),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                Objects.hashCode(attributes.fileKey()));
    }

    /** Nothing if there is no such file. */
    public static Optional<FileStamp> of(Path file) throws IOException {
        return Optional.ofNullable(
                Files.exists(file) ? of(Files.readAttributes(file, BasicFileAttributes.class)) : null);
    }

    public Instant modified() {
        return Instant.ofEpochSecond(0, modifiedNanos);
    }

    public long hash() {
        return (modifiedNanos * 1_000_003 + size) * 1_000_003 + identity;
    }
}
