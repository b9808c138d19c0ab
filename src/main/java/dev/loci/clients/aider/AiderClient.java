package dev.loci.clients.aider;

import dev.loci.clients.Bundle;
import dev.loci.clients.Client;
import dev.loci.clients.FilePlace;
import dev.loci.clients.RecordReader;
import dev.loci.clients.Splitter;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.project.WorkTree;
import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Recognises Aider's chat history, which lies in each repository and holds all of its sessions. */
public final class AiderClient implements Client {
    static final String HISTORY = ".aider.chat.history.md";

    /** How far into a file of another name its first heading may be. */
    private static final int FIRST_BYTES = 64 << 10;

    @Override
    public ClientId id() {
        return ClientId.AIDER;
    }

    /** The repository that the user is in, since Aider has no folder of its own. */
    @Override
    public Path home(Environment environment) {
        return WorkTree.of(environment.workingFolder()).root();
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve(HISTORY));
    }

    @Override
    public Optional<Bundle> bundle(Path file) throws IOException {
        String name = FilePlace.nameAbove(file, 0);
        return name.equals(HISTORY) || (name.toLowerCase(Locale.ROOT).endsWith(".md") && hasHeading(file))
                ? Optional.of(new AiderHistory(file))
                : Optional.empty();
    }

    @Override
    public Splitter newSplitter(FileId file) {
        return new Blocks();
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new AiderReader(file.session().id());
    }

    private static boolean hasHeading(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String start = Decoding.lenient(in.readNBytes(FIRST_BYTES));
            // A note that quotes a session begins with something else, such as front matter or its own heading.
            return start.contains(AiderHistory.HEADING)
                    && !start.startsWith("---")
                    && start.lines()
                            .filter(line -> line.startsWith("# "))
                            .findFirst()
                            .flatMap(AiderHistory::begun)
                            .isPresent();
        }
    }
}
