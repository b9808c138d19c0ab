package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A test with a user of its own, who runs commands in this JVM. */
public abstract class UserTest {
    protected static final String ONE = ClaudeFile.id(1);
    protected static final String TWO = ClaudeFile.id(2);

    protected Sandbox sandbox;
    protected CommandRunner loci;

    @BeforeEach
    protected void createUser(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        loci = new CommandRunner(sandbox);
    }

    /** So that no feature can keep a file that backup, check and forget know nothing of. */
    @AfterEach
    protected void everyFileInTheHomeIsDeclared() throws IOException {
        Home home = sandbox.home();
        assertThat(Folders.files(home.root()))
                .filteredOn(file -> !Publisher.isTemporary(file)
                        && !file.equals(home.cache())
                        && home.declarationOf(file).isEmpty())
                .as("files that HomeFile does not declare")
                .isEmpty();
    }

    protected static ClaudeFile shortTalk(String session) {
        return new ClaudeFile(session).user("Where do carts go?").assistant("SQLite, because one server is enough.");
    }

    protected static List<String> texts(JsonNode items, String field) {
        return items.valueStream().map(item -> item.path(field).asString()).toList();
    }

    protected JsonNode tools(String session) {
        return loci.json("show", session, "--tools").required("tools");
    }

    /** Every file under the folder, with its time and the hash of its content. */
    protected static Map<Path, String> snapshot(Path folder) throws IOException {
        var files = new TreeMap<Path, String>();
        for (Path file : filesUnder(folder)) {
            files.put(file, Files.getLastModifiedTime(file) + " " + Hashes.sha256(Files.readAllBytes(file)));
        }
        return files;
    }

    protected static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
