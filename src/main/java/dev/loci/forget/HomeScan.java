package dev.loci.forget;

import dev.loci.disk.Parallel;
import dev.loci.home.HomeFile;
import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.redact.Eraser;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a search of everything that Loci keeps has found. It relies on nothing that forgetting says it did.
 *
 * @param bytes how much was read, as it lies on disk
 */
public record HomeScan(int files, long bytes, List<Place> found) {
    /** Reads every file, then the originals with their segments joined, then the index's entries, which its files can hold in pieces. */
    static HomeScan of(HomeFiles home, Vault vault, View index, Eraser wanted, String remedy) throws IOException {
        List<Path> files = home.all();
        List<Place> found = Collections.synchronizedList(search(home, files, wanted, remedy, true));
        for (VaultSearch.Hit hit : VaultSearch.find(vault, wanted)) {
            found.add(new Place(
                    Place.Kind.FILE,
                    hit.file().toString(),
                    hit.places(),
                    "It is in the original of session %s. %s"
                            .formatted(hit.manifest().file().session().id(), remedy)));
        }
        View.Loader loader = index.loader();
        int entries = 0;
        for (int number = 0; number < index.entries().count(); number++) {
            entries += wanted.occursIn(loader.load(number).body().toString()) ? 1 : 0;
        }
        if (entries > 0) {
            found.add(
                    new Place(Place.Kind.FILE, home.home().path(HomeFile.INDEX).toString(), entries, remedy));
        }
        return new HomeScan(
                files.size(),
                files.stream().mapToLong(file -> file.toFile().length()).sum(),
                found.stream().sorted(Comparator.comparing(Place::path)).toList());
    }

    /** The places outside the originals and the cache, for a preview. */
    static List<Place> looseFiles(HomeFiles home, Eraser wanted) throws IOException {
        List<Path> files = home.all().stream()
                .filter(file -> !home.isSegment(file)
                        && !file.startsWith(home.home().cache())
                        && !file.startsWith(home.home().path(HomeFile.PAGES)))
                .toList();
        return search(home, files, wanted, "", false).stream()
                .sorted(Comparator.comparing(Place::path))
                .toList();
    }

    HomeScan and(List<Place> more) {
        return new HomeScan(
                files, bytes, Stream.concat(found.stream(), more.stream()).toList());
    }

    /** The same without the places that are meant to name what was looked for. */
    HomeScan except(Predicate<Path> expected) {
        return new HomeScan(
                files,
                bytes,
                found.stream()
                        .filter(place -> !expected.test(Path.of(place.path())))
                        .toList());
    }

    private static List<Place> search(HomeFiles home, List<Path> files, Eraser wanted, String remedy, boolean names)
            throws IOException {
        List<Place> found = Collections.synchronizedList(new ArrayList<>());
        Parallel.forEach(files, Parallel.processors(), file -> {
            Path root = file.startsWith(home.memories())
                    ? home.memories()
                    : home.home().root();
            if (names
                    && !home.isSegment(file)
                    && wanted.occursIn(root.relativize(file).toString())) {
                found.add(new Place(Place.Kind.NAME, file.toString(), 1, remedy));
            }
            try {
                long count = Files.size(file) > 0 ? wanted.count(VaultSearch.open(file)) : 0;
                if (count > 0) {
                    found.add(new Place(Place.Kind.FILE, file.toString(), count, remedy));
                }
            } catch (NoSuchFileException goneMeanwhile) {
                // Then it holds nothing.
            } catch (IOException e) {
                found.add(new Place(
                        Place.Kind.UNREADABLE,
                        file.toString(),
                        0,
                        "%s. Run `loci check`, and forget again once it is mended."
                                .formatted(LociException.describe(e))));
            }
        });
        return found;
    }
}
