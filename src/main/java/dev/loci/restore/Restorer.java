package dev.loci.restore;

import static java.util.Objects.requireNonNull;

import dev.loci.clients.OriginalFile;
import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import dev.loci.restore.RestoredFile.Outcome;
import dev.loci.vault.DamagedSegment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Writes the originals that a client lacks. Every file is looked at before the first is written. */
final class Restorer {
    private static final int BUFFER = 1 << 16;

    private final Path home;
    private final Publisher publisher;

    /** {@code home} is the client's. */
    Restorer(Path home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /**
     * Gives each file the time {@code now}, since clients delete by age.
     *
     * @param files the main transcript first
     * @throws LociException with nothing changed, if a stored copy is damaged or another transcript is in the way
     */
    List<RestoredFile> restore(List<Placed> files, Instant now) throws IOException {
        List<Placed> distinct = onePerPath(files);
        List<RestoredFile> results = new ArrayList<>();
        for (Placed file : distinct) {
            results.add(new RestoredFile(file.path().toString(), file.original().bytes(), examine(file)));
        }
        // The main transcript goes last, so that the client never sees a conversation with parts missing.
        for (int at = distinct.size() - 1; at >= 0; at--) {
            Placed file = distinct.get(at);
            if (results.get(at).outcome() == Outcome.RESTORED && Files.exists(file.path())) {
                complete(file);
            } else if (results.get(at).outcome() == Outcome.RESTORED) {
                OwnerOnly.createFolder(requireNonNull(file.path().getParent()));
                publisher.publishNew(file.path(), out -> copy(file.original(), out));
            }
            if (results.get(at).outcome() != Outcome.DIFFERENT) {
                Files.setLastModifiedTime(file.path(), FileTime.from(now));
            }
        }
        return results;
    }

    /** Copies of one transcript may have been imported under several names. The longest has the most turns. */
    private static List<Placed> onePerPath(List<Placed> files) {
        Map<Path, Placed> byPath = new LinkedHashMap<>();
        BinaryOperator<Placed> longer = BinaryOperator.maxBy(
                Comparator.comparingLong(file -> file.original().bytes()));
        files.forEach(file -> byPath.merge(file.path(), file, longer));
        return List.copyOf(byPath.values());
    }

    private Outcome examine(Placed file) throws IOException {
        Path path = file.path();
        if (!path.startsWith(home) || !path.normalize().equals(path)) {
            throw LociException.damage("The stored name '%s' leads out of its folder. Nothing was restored."
                    .formatted(file.original().file().name()));
        }
        try {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                copy(file.original(), OutputStream.nullOutputStream());
                return Outcome.RESTORED;
            }
            if (Files.isRegularFile(path) && beginsWith(path, file.original())) {
                return Outcome.PRESENT;
            }
            if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                try (InputStream stored = file.original().content().open()) {
                    if (readsPast(stored, path)) {
                        stored.transferTo(OutputStream.nullOutputStream());
                        return Outcome.RESTORED;
                    }
                }
            }
        } catch (DamagedSegment e) {
            throw LociException.damage("The stored copy of %s is damaged: %s. Nothing was restored. Run `loci check`."
                    .formatted(path, e.getMessage()));
        }
        if (file.original().file().transcript()) {
            throw LociException.failure(
                    "%s exists and differs from the stored copy. Nothing was changed. Move it away, then try again."
                            .formatted(path));
        }
        return Outcome.DIFFERENT;
    }

    /** The file is added to and not replaced, since a client that is still open may write on through its handle. */
    private static void complete(Placed file) throws IOException {
        try (InputStream stored = file.original().content().open();
                OutputStream out = Files.newOutputStream(file.path(), StandardOpenOption.APPEND)) {
            if (!readsPast(stored, file.path())) {
                throw LociException.failure(file.path() + " was changed meanwhile. Close its client, then try again.");
            }
            stored.transferTo(out);
        }
    }

    /** Whether the stored copy begins with all of the file. If so, it has been read up to there. */
    private static boolean readsPast(InputStream stored, Path path) throws IOException {
        try (InputStream found = Files.newInputStream(path)) {
            return comesNext(found, stored);
        }
    }

    private static boolean comesNext(InputStream wanted, InputStream in) throws IOException {
        for (byte[] part = wanted.readNBytes(BUFFER); part.length > 0; part = wanted.readNBytes(BUFFER)) {
            if (!Arrays.equals(part, in.readNBytes(part.length))) {
                return false;
            }
        }
        return true;
    }

    private static boolean beginsWith(Path path, Original original) throws IOException {
        try (InputStream stored = original.content().open();
                InputStream found = OriginalFile.open(path)) {
            return comesNext(stored, found);
        } catch (OriginalFile.BrokenCompression e) {
            return false;
        }
    }

    private static void copy(Original original, OutputStream out) throws IOException {
        try (InputStream in = original.content().open()) {
            in.transferTo(out);
        }
    }
}
