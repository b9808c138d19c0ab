package dev.loci.injection;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.CacheFile;
import dev.loci.disk.FileStamp;
import dev.loci.model.ClientId;
import dev.loci.project.WorkTree;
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
 * @param path empty for the branches, which are those of the repository in which the brief is read */
public record Premise(About about, String path, long stamp) {
    /** What must not have changed. */
    public enum About {
        MEMORIES,
        BRANCHES,
        FILE,
        /** Which client asks, and in which work tree. */
        READER
    }
    /** That no memory has been added, changed or removed. */
    public static Premise ofMemories(Path store) {
        return new Premise(About.MEMORIES, store.toString(), stampOf(store.toFile()));
    }

    public static Premise ofBranches(Path workTree) throws IOException {
        return new Premise(About.BRANCHES, "", WorkTree.stamp(workTree));
    }

    public static Premise ofReader(ClientId client, Path workTree) {
        return new Premise(About.READER, workTree.toString(), client.toString().hashCode());
    }

    /** That the file is as it is now, or still missing. */
    public static Premise ofFile(Path file) {
        return new Premise(About.FILE, file.toString(), stampOfFile(file.toFile()));
    }

    boolean isAboutMemories() {
        return about == About.MEMORIES;
    }

    boolean holdsIn(Path folder, ClientId client) {
        if (about == About.READER) {
            return client.toString().hashCode() == stamp
                    && WorkTree.topOf(folder).orElse(folder).toString().equals(path);
        }
        if (about != About.BRANCHES) {
            return stamp == (isAboutMemories() ? stampOf(new File(path)) : stampOfFile(new File(path)));
        }
        try {
            Optional<Path> workTree = WorkTree.topOf(folder);
            return workTree.isPresent() && WorkTree.stamp(workTree.get()) == stamp;
        } catch (IOException | UncheckedIOException gitIsAtWork) {
            return false;
        }
    }

    static Premise read(CacheFile.In in) {
        return new Premise(About.valueOf(in.text()), in.text(), in.longInteger());
    }

    void write(CacheFile.Out out) {
        out.text(about.name());
        out.text(path);
        out.longInteger(stamp);
    }

    private static long stampOfFile(File file) {
        return 31 * file.lastModified() + file.length();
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
