package dev.loci.context;

import static java.util.Objects.requireNonNullElse;

import dev.loci.code.Places;
import dev.loci.disk.FileStamp;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/**
 * Something that a ready brief relies on, and that a hook can check quickly.
 *
 * @param store the memories' folder; empty for the branches of the repository in which the brief is read
 */
public record Premise(String store, long stamp) {
    /** That no memory has been added, changed or removed. */
    public static Premise ofMemories(Path store) {
        return new Premise(store.toString(), stampOf(store.toFile()));
    }

    public static Premise ofBranches(Path workTree) throws IOException {
        return new Premise("", Places.stamp(workTree));
    }

    boolean isAboutMemories() {
        return !store.isEmpty();
    }

    boolean holdsIn(Path folder) {
        if (isAboutMemories()) {
            return stampOf(new File(store)) == stamp;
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
        out.writeUTF(store);
        out.writeLong(stamp);
    }

    private static long stampOf(File folder) {
        long stamp = 0;
        for (String name : requireNonNullElse(folder.list(), new String[0])) {
            var entry = new File(folder, name);
            try {
                var facts = Files.readAttributes(entry.toPath(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (!name.startsWith(".")) {
                    stamp += facts.isDirectory()
                            ? stampOf(entry)
                            : FileStamp.of(facts).hash() * (entry.getPath().hashCode() | 1);
                }
            } catch (IOException gone) {
                stamp++;
            }
        }
        return stamp;
    }
}
