package dev.loci.context;

import dev.loci.code.Places;
import dev.loci.disk.FileStamp;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/**
 * Something that a ready brief relies on, and that a hook can check quickly.
 *
 * @param file a memory that it quotes; empty for the branches of the repository in which the brief is read
 */
public record Premise(String file, long stamp) {
    public static Premise ofMemory(Path file) {
        return new Premise(file.toString(), stampOf(file));
    }

    public static Premise ofBranches(Path workTree) throws IOException {
        return new Premise("", Places.stamp(workTree));
    }

    boolean holdsIn(Path folder) {
        if (!file.isEmpty()) {
            return stampOf(Path.of(file)) == stamp;
        }
        try {
            Optional<Path> workTree = Places.root(folder);
            return workTree.isPresent() && Places.stamp(workTree.get()) == stamp;
        } catch (IOException | UncheckedIOException gitIsAtWork) {
            return false;
        }
    }

    static Premise read(DataInput in) throws IOException {
        return new Premise(in.readUTF(), in.readLong());
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(file);
        out.writeLong(stamp);
    }

    private static long stampOf(Path file) {
        try {
            return FileStamp.of(Files.readAttributes(file, BasicFileAttributes.class))
                    .hash();
        } catch (IOException gone) {
            return 0;
        }
    }
}
