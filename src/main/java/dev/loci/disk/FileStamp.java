package dev.loci.disk;

import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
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

    public Instant modified() {
        return Instant.ofEpochSecond(0, modifiedNanos);
    }

    public long hash() {
        return (modifiedNanos * 1_000_003 + size) * 1_000_003 + identity;
    }
}
