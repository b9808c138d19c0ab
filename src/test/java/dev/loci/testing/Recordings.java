package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the real clients wrote; see the README beside the files. */
public final class Recordings {
    public static final Path ROOT = Path.of("src/test/resources/recorded").toAbsolutePath();

    private Recordings() {}

    public static JsonNode expected() {
        return Json.MAPPER.readTree(ROOT.resolve("expected.json"));
    }

    /** A scenario's home, such as that of {@code claude/tui}. */
    public static Path home(String scenario) {
        return ROOT.resolve(scenario).resolve("home");
    }

    /** The one transcript whose name ends so. */
    public static Path transcript(String ending) {
        List<String> files = expected().propertyNames().stream()
                .filter(name -> name.endsWith(ending + ".jsonl"))
                .toList();
        assertThat(files).hasSize(1);
        return ROOT.resolve(files.getFirst());
    }
}
