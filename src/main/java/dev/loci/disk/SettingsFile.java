package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Another program's file as it was when read, and the one careful way in which Loci changes it. */
public final class SettingsFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int MOST_LINKS = 40;

    private final Path path;
    private final String original;

    /** A missing file counts as empty. */
    public SettingsFile(Path path) {
        this.path = path;
        this.original = read();
    }

    private String read() {
        try {
            String text = Files.readString(path);
            if (text.contains("\0")) {
                throw refusal("it is not UTF-8 text");
            }
            return text;
        } catch (NoSuchFileException e) {
            return "";
        } catch (CharacterCodingException e) {
            throw refusal("it is not UTF-8 text");
        } catch (IOException e) {
            throw refusal(LociException.describe(e));
        }
    }

    public Path path() {
        return path;
    }

    public boolean hasByteOrderMark() {
        return original.startsWith(BYTE_ORDER_MARK);
    }

    /** Without the byte order mark, which {@link #save} puts back. */
    public String text() {
        return hasByteOrderMark() ? original.substring(1) : original;
    }

    public LociException refusal(String reason) {
        return LociException.failure("Loci cannot edit %s: %s. The file was left as it is.".formatted(path, reason));
    }

    /** Returns the backup, if one is wanted and the file had content. */
    public Optional<Path> save(String edited, boolean withBackup, Publisher publisher) throws IOException {
        Path target = linkTarget();
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw refusal(target + " is read-only");
        }
        Optional<Path> backup = withBackup && !original.isEmpty() ? Optional.of(backUp(publisher)) : Optional.empty();
        String text = (hasByteOrderMark() ? BYTE_ORDER_MARK : "") + edited;
        try (var batch = publisher.batch()) {
            batch.add(target, out -> out.write(text.getBytes(UTF_8)));
            // The client writes this file too, and takes no lock.
            if (!read().equals(original)) {
                throw refusal("another program changed it just now, so try again");
            }
            batch.commit();
        }
        return backup;
    }

    /** Named by content, so that no backup replaces another. It lies beside the link, not in a repository of dotfiles. */
    public Path backUp(Publisher publisher) throws IOException {
        Path backup = backupOf(original);
        OwnerOnly.createFile(backup);
        publisher.publish(backup, original.getBytes(UTF_8));
        return backup;
    }

    /** Deletes this file's backups, except any that someone has changed. */
    public void deleteBackups(Publisher publisher) throws IOException {
        for (Path other : Folders.list(path.resolveSibling(""))) {
            if (other.toString().startsWith(path + ".loci-")
                    && other.equals(backupOf(new String(Files.readAllBytes(other), UTF_8)))) {
                publisher.delete(other);
            }
        }
    }

    private Path backupOf(String content) {
        return path.resolveSibling("%s.loci-%s.bak"
                .formatted(path.getFileName(), Hashes.sha256(content).substring(0, 8)));
    }

    /** Publishing onto a link would replace the link. Its target need not exist yet. */
    private Path linkTarget() throws IOException {
        Path target = path;
        for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }
}
