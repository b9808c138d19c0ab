package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.jspecify.annotations.Nullable;

/** The index's folder. Any number of threads and processes read it; whoever writes holds the home's write lock. */
public final class Index implements Closeable {
    static final String VERSION_KEY = "version";
    static final String GENERATION_KEY = "vault";
    static final String BUILD_KEY = "build";

    private final Path folder;
    private final ProjectRegister register;
    private @Nullable Directory directory;
    private @Nullable View latest;
    private byte @Nullable [] latestCommit;
    private boolean updated;

    public Index(Path folder, ProjectRegister register) {
        this.folder = folder;
        this.register = register;
    }

    /** Whether it has wholly caught up with that generation of the vault, and can be used. One that is behind is not opened. */
    public synchronized boolean reflects(String generation) throws IOException {
        Optional<SegmentInfos> commit = usableCommit();
        if (!generation.equals(
                commit.map(found -> found.getUserData().get(GENERATION_KEY)).orElse(""))) {
            return false;
        }
        try (View view = view(commit)) {
            return generation.equals(view.noted(GENERATION_KEY));
        }
    }

    /** Whether it has a commit that does not open. Only an {@link #update} afresh mends that. */
    public synchronized boolean isDamaged() throws IOException {
        Optional<SegmentInfos> commit = usableCommit();
        try (var _ = view(commit)) {
            return commit.isPresent() && latestCommit == null;
        }
    }

    /** The latest commit. Without a usable one the view is empty. Close it when done. */
    public synchronized View view() throws IOException {
        return view(usableCommit());
    }

    private View view(Optional<SegmentInfos> commit) throws IOException {
        byte[] id = commit.map(SegmentInfos::getId).orElse(null);
        Projects projects = register.read();
        if (latest == null
                || !Arrays.equals(id, latestCommit)
                || !projects.equals(latest.catalog().projects())) {
            release();
            try {
                latest = commit.isPresent() ? open(commit.get(), projects) : null;
                latestCommit = id;
            } catch (CorruptIndexException
                    | EOFException
                    | NoSuchFileException
                    | FileNotFoundException
                    | RuntimeException e) {
                // Opening verifies few checksums, so damage also shows as nonsense in a value.
                // A damaged index counts as none, and the next writer starts afresh.
                latestCommit = null;
            }
            latest = latest == null ? View.open(new MultiReader(), projects, null) : latest;
        }
        return latest.share();
    }

    private View open(SegmentInfos commit, Projects projects) throws IOException {
        DirectoryReader reader = DirectoryReader.open(directory());
        // A writer may have committed since the caller looked.
        boolean same = reader.getIndexCommit().getGeneration() == commit.getGeneration();
        return View.open(
                reader, projects, same ? layout(commit.getId(), projects).read().orElse(null) : null);
    }

    private CacheFile layout(byte[] commit, Projects projects) {
        return new CacheFile(layoutFile(), HexFormat.of().formatHex(commit) + "/" + projects.stamp());
    }

    /**
     * Spares the next process working the view out. The worker commits at every turn, so this waits for the end. A process that
     * only captured leaves it to the next that searches, or a new turn would write as much as the whole history.
     */
    private void saveLayout() {
        byte[] commit = latestCommit;
        try {
            if (latest != null
                    && commit != null
                    && !latest.isRestored()
                    && (!updated || latest.wasSearched())
                    && isLatest(commit)) {
                layout(commit, latest.catalog().projects()).write(new Publisher(), latest::save);
                // It holds titles, which must not outlive a commit that forgot them.
                if (!isLatest(commit)) {
                    Files.deleteIfExists(layoutFile());
                }
            }
        } catch (IOException fullOrReadOnly) {
            // The next process is slower, and otherwise the same.
        }
    }

    private boolean isLatest(byte[] commit) throws IOException {
        return Arrays.equals(commit, usableCommit().map(SegmentInfos::getId).orElse(null));
    }

    private Path layoutFile() {
        return folder.resolve("layout");
    }

    /** Starts a change. If the index has no commit of this version, or {@code afresh} is set, the first commit replaces it. */
    public synchronized IndexUpdate update(boolean afresh) throws IOException {
        updated = true;
        Optional<SegmentInfos> commit = afresh && isDamaged() ? Optional.empty() : usableCommit();
        if (commit.isEmpty()) {
            Folders.deleteTree(folder);
        }
        Files.createDirectories(folder);
        Optional<String> build =
                commit.filter(_ -> !afresh).map(found -> found.getUserData().get(BUILD_KEY));
        return new IndexUpdate(directory(), layoutFile(), build.isEmpty(), build.orElseGet(Hashes::randomHex));
    }

    /** Reads every byte of the index; what is wrong with it, if anything. */
    public synchronized Optional<String> verify() throws IOException {
        // Files without a commit are what an interrupted first import leaves.
        if (!Files.isDirectory(folder) || !DirectoryReader.indexExists(directory())) {
            return Optional.empty();
        }
        try (IndexReader reader = DirectoryReader.open(directory())) {
            for (LeafReaderContext leaf : reader.leaves()) {
                leaf.reader().checkIntegrity();
            }
            return Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(folder + " is damaged: " + LociException.describe(e));
        }
    }

    @Override
    public synchronized void close() throws IOException {
        saveLayout();
        release();
        if (directory != null) {
            directory.close();
            directory = null;
        }
    }

    private void release() throws IOException {
        if (latest != null) {
            latest.close();
            latest = null;
        }
        latestCommit = null;
    }

    private Optional<SegmentInfos> usableCommit() throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try {
            return Optional.of(SegmentInfos.readLatestCommit(directory()))
                    .filter(commit -> Schema.VERSION.equals(commit.getUserData().get(VERSION_KEY)));
        } catch (CorruptIndexException
                | IndexFormatTooNewException
                | IndexFormatTooOldException
                | EOFException
                | NoSuchFileException
                | FileNotFoundException
                | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Directory directory() throws IOException {
        if (directory == null) {
            directory = new PlainDirectory(folder);
        }
        return directory;
    }
}
