package dev.loci.team;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.injection.Premise;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.project.Checkout;
import dev.loci.project.WorkTree;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The team's folder in one work tree.
 *
 * @param repository its main work tree stands for all of them
 */
record TeamFolder(Path workTree, Checkout repository) {
    static final String NAME = ".loci/memories";

    private static final int MOST_FILES = 5000;

    /** A readable file there, without secrets. {@code hash} is that of its bytes. */
    record Entry(Path path, String hash, MifFile file, Memory memory) {}

    /** The entries by their memories' ids. */
    record Content(Map<String, Entry> entries, List<FileProblem> problems) {}

    static Optional<TeamFolder> around(Path folder) {
        return WorkTree.topOf(folder).map(top -> new TeamFolder(top, Checkout.of(top)));
    }

    Path path() {
        return workTree.resolve(NAME);
    }

    /** A link comes with a clone like any file, and must lead neither a read nor a write elsewhere. */
    boolean isLinked() {
        return Files.isSymbolicLink(path()) || Files.isSymbolicLink(requireNonNull(path().getParent()));
    }

    List<Path> files() throws IOException {
        return isLinked()
                ? List.of()
                : Folders.files(path()).stream()
                        .filter(file -> file.toString().endsWith(Layout.SUFFIX))
                        .toList();
    }

    long stamp() {
        return Premise.ofMemories(path()).stamp();
    }

    Content read(MemoryReader reader) throws IOException {
        List<Path> files = files();
        if (files.size() > MOST_FILES) {
            throw LociException.failure(
                    "%s has more than %,d memories, so none was read.".formatted(path(), MOST_FILES));
        }
        var content = new Content(new TreeMap<>(), new ArrayList<>());
        for (Path path : files) {
            try {
                byte[] bytes = SavedText.bytes(path, SavedText.MAX_BYTES);
                MifFile file = Dialects.current(MifFile.parse(bytes)).redacted();
                Memory memory = reader.describe(String.valueOf(path.getFileName()), file, "");
                // Git may change line ends on the way.
                var entry =
                        new Entry(path, Hashes.sha256(SavedText.decode(bytes).text()), file, memory);
                if (content.entries().putIfAbsent(memory.id(), entry) != null) {
                    throw new Malformed(file.lineOf("id"), "another file there has the same id");
                }
            } catch (Malformed e) {
                content.problems().add(e.in(path));
            }
        }
        return content;
    }
}
