package dev.loci.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.MemoryUser;
import dev.loci.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OntologyTest {
    private static final String HEAD = "ontology: {id: own, version: 1.0.0}\n";

    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    @Test
    void theBuiltInOntologiesHaveNoFaults() {
        user.json("ontology", "add", "software-engineering");

        assertThat(user.run("ontology", "validate").out()).isEqualTo("Valid.\n");
        assertThat(user.json("ontology", "list").findValuesAsString("id"))
                .containsExactly("base", "software-engineering", "user");
    }

    @Test
    void theProjectsOntologyWinsOverTheUsersWhenMemoriesAreChecked() throws IOException {
        user.json("ontology", "add", "software-engineering");
        Path own = user.sandbox().write("own.yaml", HEAD + """
                entity_types:
                  - name: technology
                    base: semantic
                    traits: [staged]
                    schema: {required: [vendor], properties: {seats: {type: integer}}}
                """);
        user.json("ontology", "add", "--here", own.toString());
        user.remember("--project", "other", "--entity", "technology", "Needs no vendor there.");
        user.remember(
                "--entity",
                "technology",
                "--field",
                "seats=many",
                "--field",
                "stage=new",
                "--namespace",
                "_semantic/tools",
                "Redis.");

        assertThat(user.json("ontology", "check", "--all-projects").findValuesAsString("reason"))
                .containsExactly(
                        "no ontology declares the namespace _semantic/tools",
                        "a technology needs the field 'vendor' under entity",
                        "'seats' should be of type integer",
                        "'stage' should be one of [trial, adopted, retiring, retired]");
    }

    @Test
    void followingFindsWhatDependsOnSomethingThroughOthers() {
        String redis = user.remember("--title", "Redis", "Holds hot data.");
        String carts = user.remember("--link", "depends_on:" + redis, "Cart service.");
        user.remember("--link", "DependsOn:" + carts, "Checkout page.");
        user.remember("--link", "relates-to:" + redis, "Unaffected.");

        assertThat(user.json("ontology", "follow", "redis", "--via", "depends-on", "--back")
                        .findValuesAsString("title"))
                .containsExactly("Cart service", "Checkout page");
        assertThat(user.json("ontology", "follow", carts, "--via", "depends-on").findValuesAsString("title"))
                .containsExactly("Redis");
        assertThat(user.json("show", redis).path("relationships").findValuesAsString("type"))
                .containsExactlyInAnyOrder("needed-by", "relates-to");
    }

    @Test
    void suggestionsComeFromWordsAndWholePartsOfAPath() {
        user.json("ontology", "add", "software-engineering");

        assertThat(user.json("ontology", "suggest", "We decided on Kafka.").findValuesAsString("matched"))
                .containsExactly("Kafka", "We decided");
        assertThat(user.json("ontology", "suggest", "--file", "src/services/pay/x.py")
                        .findValuesAsString("entity_type"))
                .containsExactly("component");
        assertThat(user.json("ontology", "suggest", "--file", "src/precision/author.py")
                        .path("suggestions"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ((a{999}){999}){999} | exceeds the limit
            (?=x)y               | RE2
            """)
    void aPatternThatCannotBeUsedIsReportedWithItsLine(String pattern, String reason) throws IOException {
        Path file = user.write(
                "ontology.yaml",
                HEAD + "discovery:\n  enabled: true\n  patterns:\n    - content_pattern: '" + pattern
                        + "'\n    - content_pattern: '(a+)+b'\n");

        assertThat(user.run("ontology", "validate").out()).contains(file + ", line 5", reason);
        assertThat(user.json("ontology", "suggest", "a".repeat(5000) + " ab").findValuesAsString("matched"))
                .containsExactly("ab");
    }

    @Test
    void everyPublicOntologyLoadsAndOnlyTheInvalidFixturesHaveErrors() throws IOException {
        var invalid = new ArrayList<String>();
        List<Path> files;
        try (Stream<Path> all = Files.walk(Shared.require("memories/samples"))) {
            files = all.filter(file -> file.toString().endsWith("ontology.yaml"))
                    .toList();
        }
        for (Path file : files) {
            OntologySet loaded = OntologySet.ofFile(user.store(), file);
            assertThat(loaded.layers().getLast().ontology().source()).isEqualTo(file.toString());
            loaded.errors().stream()
                    .map(_ -> file.getFileName().toString().replace(".ontology.yaml", ""))
                    .distinct()
                    .forEach(invalid::add);
        }

        assertThat(files).hasSize(27);
        assertThat(invalid).containsExactlyInAnyOrder("cyclic", "dangling", "incompatible", "self");
    }
}
