package dev.loci.memory.store;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Knows what every file in the store holds, parsing only those that changed.
 *
 * <p>A card counts only while its file has the time of change that the card names, so any mixture of old and new cache
 * files is correct, and readers need no lock. New cards go to a small second file until it is worth rewriting the first.
 * A process that lives on keeps the cards too, and looks at every file each time unless a watch vouches for them all.
 */
final class CardCatalog implements Closeable {
    /** Fewer files are looked at in a few milliseconds. */
    static final int WORTH_WATCHING = 1000;

    private static final int SMALL_SHARE = 50;
    private static final long SECOND = 1_000_000_000L;

    private final Path mainFile;
    private final Path recentFile;
    private final Publisher publisher;
    private Map<String, Card> main = Map.of();
    private Map<String, Card> recent = Map.of();
    private long loadedBasis;
    private @Nullable FolderWatch watch;
    private @Nullable FolderScan settledScan;
    private Snapshot settled = new Snapshot(List.of(), List.of());

    CardCatalog(Home home, Publisher publisher) {
        this.mainFile = home.path(HomeFile.MEMORY_CATALOG).resolve("catalog");
        this.recentFile = home.path(HomeFile.MEMORY_CATALOG).resolve("catalog-recent");
        this.publisher = publisher.withoutForcing();
    }

    /** @param basis changes whenever the reader would describe the same file differently */
    synchronized Snapshot read(Path root, Supplier<MemoryReader> readers, long basis) throws IOException {
        // File times come from the system's clock, whatever clock the command runs on.
        long started = System.currentTimeMillis() * 1_000_000;
        boolean loaded = isLoaded(basis);
        if (isUntouched(root) && loaded && settledScan != null) {
            return settled;
        }
        FolderScan before = settledScan;
        // The watch has been asked, so if this read fails the next must not trust it.
        settledScan = null;
        var scan = new FolderScan(root, watch == null ? _ -> {} : watch::add);
        Parallel.forEach(loaded ? List.of(true) : List.of(true, false), 2, scanning -> {
            if (scanning) {
                scan.run();
            } else {
                load(basis);
            }
        });
        if (loaded && before != null && scan.isSameAs(before)) {
            settledScan = before;
            return settled;
        }
        var cards = new ArrayList<Card>(scan.paths().size());
        var notInMain = new ArrayList<Card>();
        List<Integer> unread = match(scan, cards, notInMain);
        if (loaded && unread.size() * SMALL_SHARE > scan.paths().size()) {
            // Another process, such as an import, has most likely read them already.
            load(basis);
            unread = match(scan, cards, notInMain);
        }
        int outdated = main.size() - cards.size();
        boolean recentIsOutdated = notInMain.size() < recent.size();
        List<Card> fresh = parse(root, scan, unread, readers);
        notInMain.addAll(fresh);
        cards.addAll(notInMain);
        if ((outdated + notInMain.size()) * SMALL_SHARE > cards.size()) {
            main = save(mainFile, basis, cards, started);
            recent = save(recentFile, basis, List.of(), started);
        } else if (!fresh.isEmpty() || recentIsOutdated) {
            recent = save(recentFile, basis, notInMain, started);
        }
        settledScan = fresh.stream().allMatch(card -> hasSettled(card.stamp(), started)) ? scan : null;
        settled = snapshotOf(cards, scan.problems());
        return settled;
    }

    /** A watch begins at the second read of a large store, which a single command seldom makes. */
    private boolean isUntouched(Path root) throws IOException {
        if (watch != null && watch.isFor(root)) {
            return watch.wasQuiet();
        }
        close();
        if (settled.memories().size() >= WORTH_WATCHING) {
            watch = FolderWatch.of(root, mainFile.resolveSibling("markers")).orElse(null);
        }
        return false;
    }

    @Override
    public synchronized void close() throws IOException {
        if (watch != null) {
            watch.close();
            watch = null;
        }
    }

    /** Reads the cache files, unless that has been done. */
    synchronized void loadIfNeeded(long basis) {
        if (!isLoaded(basis)) {
            load(basis);
        }
    }

    private boolean isLoaded(long basis) {
        return loadedBasis == basis && !(main.isEmpty() && recent.isEmpty());
    }

    private void load(long basis) {
        main = byPath(CardFile.read(mainFile, basis));
        recent = byPath(CardFile.read(recentFile, basis));
        loadedBasis = basis;
        settledScan = null;
    }

    /** Sorts the scanned files by where their card is, and returns the positions of those that have none. */
    private List<Integer> match(FolderScan scan, List<Card> inMain, List<Card> inRecent) {
        inMain.clear();
        inRecent.clear();
        var unread = new ArrayList<Integer>();
        List<String> paths = scan.paths();
        for (int at = 0; at < paths.size(); at++) {
            Card card = main.get(paths.get(at));
            Card newer = recent.get(paths.get(at));
            if (card != null && card.stamp() == scan.stamp(at)) {
                inMain.add(card);
            } else if (newer != null && newer.stamp() == scan.stamp(at)) {
                inRecent.add(newer);
            } else {
                unread.add(at);
            }
        }
        return unread;
    }

    private static List<Card> parse(Path root, FolderScan scan, List<Integer> positions, Supplier<MemoryReader> readers)
            throws IOException {
        List<Card> cards = Collections.synchronizedList(new ArrayList<>());
        if (!positions.isEmpty()) {
            MemoryReader reader = readers.get();
            Parallel.forEach(
                    positions,
                    Parallel.processors(),
                    at -> cards.add(parse(root, reader, scan.paths().get(at), scan.stamp(at))));
        }
        return cards;
    }

    private static Card parse(Path root, MemoryReader reader, String path, long stamp) {
        try {
            Path file = root.resolve(path);
            boolean claimsToBeOne = path.endsWith(Layout.SUFFIX);
            try {
                if (Files.isSymbolicLink(file)) {
                    throw new Malformed(1, "this is a symbolic link, which Loci does not follow");
                }
                byte[] content = SavedText.bytes(file, SavedText.MAX_BYTES);
                claimsToBeOne = claimsToBeOne || MifFile.looksLikeOne(content);
                return new Card(path, stamp, claimsToBeOne ? reader.read(path, content) : null, null);
            } catch (Malformed e) {
                return new Card(path, stamp, null, claimsToBeOne ? e.in(file) : null);
            }
        } catch (NoSuchFileException e) {
            return new Card(path, 0, null, null);
        } catch (IOException | RuntimeException e) {
            // Whatever one file does to a parser, the others must still be read.
            return new Card(path, 0, null, new FileProblem(root + File.separator + path, 1, LociException.describe(e)));
        }
    }

    private Map<String, Card> save(Path file, long basis, List<Card> cards, long started) {
        List<Card> kept =
                cards.stream().filter(card -> hasSettled(card.stamp(), started)).toList();
        try {
            OwnerOnly.createFolder(requireNonNull(file.getParent()));
            CardFile.write(publisher, file, basis, kept);
        } catch (IOException e) {
            // A cache that cannot be written only makes the next command slower.
        }
        return byPath(kept);
    }

    /** A second edit within one tick of the file system's clock would leave the same stamp, so such a card is not kept. */
    private static boolean hasSettled(long stamp, long now) {
        long tick = stamp % SECOND == 0 ? 2 * SECOND : SECOND / 50;
        return stamp != 0 && stamp < now - tick;
    }

    private static Map<String, Card> byPath(List<Card> cards) {
        Map<String, Card> byPath = HashMap.newHashMap(cards.size());
        cards.forEach(card -> byPath.put(card.path(), card));
        return byPath;
    }

    private static Snapshot snapshotOf(List<Card> cards, List<FileProblem> folderProblems) {
        var memories = new ArrayList<Memory>(cards.size());
        var problems = new ArrayList<>(folderProblems);
        for (Card card : cards) {
            if (card.memory() != null) {
                memories.add(card.memory());
            } else if (card.problem() != null) {
                problems.add(card.problem());
            }
        }
        problems.sort(Comparator.comparing(FileProblem::path));
        return new Snapshot(Collections.unmodifiableList(memories), problems);
    }
}
