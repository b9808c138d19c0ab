package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.FileNames;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Leftovers;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The store of originals. Reading needs no lock; whoever writes holds the home's write lock. */
public final class Vault {
    static final int FORMAT = 1;

    record Format(int format) {}

    /** Tells how a stored revision is to be overwritten, if at all. Its length stays. */
    @FunctionalInterface
    public interface Overwriter {
        Optional<UnaryOperator<InputStream>> of(FileId file, Revision revision) throws IOException;
    }

    private final Home home;
    private final Path root;
    private final Publisher publisher;
    private final Segments segments;

    public Vault(Home home, Publisher publisher) {
        this.home = home;
        this.root = home.vault();
        this.publisher = publisher;
        this.segments = new Segments(home.path(HomeFile.SEGMENTS));
    }

    public Path path(HomeFile file) {
        return home.path(file);
    }

    public Path root() {
        return root;
    }

    /** Refuses a vault that a later version wrote, before anything reads or changes it. */
    public void requireKnownFormat() throws IOException {
        int format = Json.read(formatFile(), Format.class).map(Format::format).orElse(FORMAT);
        if (format > FORMAT) {
            throw LociException.failure(
                    "The vault at %s has format %d, and this Loci knows only format %d. Nothing was changed. Upgrade Loci."
                            .formatted(root, format, FORMAT));
        }
    }

    /** A token that changes before anything else in the vault does, so that one small read tells whether a cache is behind. */
    public String generation() throws IOException {
        try {
            return new String(Files.readAllBytes(generationFile()), UTF_8).strip();
        } catch (NoSuchFileException e) {
            // A vault that was copied without its token is not an empty one.
            return Files.exists(manifestFolder()) ? "unknown" : "";
        }
    }

    /** The name under which a file's manifest is stored. */
    public static String key(FileId file) {
        SessionId session = file.session();
        long hash = Hashes.key(session.id(), requireNonNullElse(file.parent(), ""), file.name());
        return session.client() + "/" + FileNames.safe(session.id()) + "."
                + HexFormat.of().toHexDigits(hash);
    }

    /** Every manifest's key, with a stamp that changes when the manifest does. */
    public Map<String, Long> manifestStamps() throws IOException {
        Map<String, Long> stamps = new LinkedHashMap<>();
        for (String key : shelf().keys()) {
            stamps.put(
                    key,
                    FileStamp.of(Files.readAttributes(manifestFile(key), BasicFileAttributes.class))
                            .hash());
        }
        return stamps;
    }

    /**
     * The manifest, if there is one.
     *
     * @throws LociException of the kind {@code DAMAGE} if it cannot be read
     */
    public Optional<Manifest> manifest(String key) throws IOException {
        return manifest(manifestFile(key), key);
    }

    static Optional<Manifest> manifest(Path file, String key) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        Optional<Manifest> manifest;
        try {
            manifest = Json.read(file, StoredManifest.class).map(StoredManifest::expand);
        } catch (LociException e) {
            throw LociException.damage(LociException.describe(e));
        } catch (RuntimeException e) {
            throw LociException.damage(
                    "%s cannot be read: %s. The file was left as it is.".formatted(file, e.getMessage()));
        }
        if (manifest.filter(found -> key(found.file()).equals(key)).isEmpty()) {
            throw LociException.damage(
                    file + " is empty, or describes another file than its name says. It was left as it is.");
        }
        return manifest;
    }

    /** The revision's bytes from {@code offset} on. Reading throws {@link DamagedSegment} rather than return a wrong byte. */
    public InputStream open(Revision revision, long offset) {
        return segments.open(revision.segments(), offset);
    }

    /** Checks one segment against its hash. */
    void verify(Segment segment) throws IOException {
        segments.read(segment);
    }

    Set<String> segmentHashes() throws IOException {
        return segments.hashes();
    }

    /** It overwrites the texts that have been forgotten in all that it is given. */
    public VaultWriter writer() throws IOException {
        return new VaultWriter(this, segments, publisher, tombstones().eraser());
    }

    /** Deletes what a writer that died has left half written. The bin's memories are written under another lock. */
    public void sweep() throws IOException {
        for (Path part : Files.isDirectory(root) ? list(root) : List.<Path>of()) {
            if (!part.equals(binFolder())) {
                Leftovers.sweep(part);
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    public Tombstones tombstones() throws IOException {
        return Tombstones.read(tombstonesFile());
    }

    /** This is the commit point of forgetting; {@link #erase} does what follows from it. */
    public void storeTombstones(Tombstones tombstones) throws IOException {
        beginChange();
        tombstones.write(publisher, tombstonesFile());
    }

    /** Moves sessions into the bin, out of it or away as the tombstones say, and overwrites those texts and turns in all others. */
    public void erase(Eraser texts, Overwriter turns) throws IOException {
        beginChange();
        new Erasure(this, segments, publisher, tombstones(), texts, turns).run();
    }

    public Path tombstonesFile() {
        return path(HomeFile.TOMBSTONES);
    }

    /** Holds what was forgotten but can still be brought back. */
    public Path binFolder() {
        return root.resolve("bin");
    }

    public Exclusions exclusions() throws IOException {
        return Json.read(exclusionsFile(), Exclusions.class).orElse(Exclusions.NONE);
    }

    public void storeExclusions(Exclusions exclusions) throws IOException {
        beginChange();
        Json.write(publisher, exclusionsFile(), exclusions);
    }

    private Path exclusionsFile() {
        return path(HomeFile.EXCLUSIONS);
    }

    /** The hashes of the segments that any manifest lists, in the bin too. */
    Set<String> listedSegments() throws IOException {
        Set<String> listed = shelf().segmentHashes();
        listed.addAll(bin().segmentHashes());
        return listed;
    }

    ManifestFolder shelf() {
        return new ManifestFolder(manifestFolder());
    }

    ManifestFolder bin() {
        return new ManifestFolder(path(HomeFile.BINNED_MANIFESTS));
    }

    Segments segments() {
        return segments;
    }

    void beginChange() throws IOException {
        if (!Files.exists(formatFile())) {
            Json.write(publisher, formatFile(), new Format(FORMAT));
        }
        publisher.publish(generationFile(), (Hashes.randomHex() + "\n").getBytes(UTF_8));
    }

    /** Keeps a copy of a damaged file before a sound one takes its place. */
    void setAside(Path damaged) throws IOException {
        byte[] bytes = Files.readAllBytes(damaged);
        publisher.publish(
                path(HomeFile.DAMAGED).resolve(Hashes.sha256(bytes).substring(0, 8) + "-" + damaged.getFileName()),
                bytes);
    }

    public Path manifestFile(String key) {
        return shelf().file(key);
    }

    private Path manifestFolder() {
        return path(HomeFile.MANIFESTS);
    }

    private Path formatFile() {
        return path(HomeFile.FORMAT);
    }

    private Path generationFile() {
        return path(HomeFile.GENERATION);
    }
}
