package dev.loci.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.loci.disk.Json;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Rooms;
import dev.loci.memory.mif.JsonLd;
import dev.loci.memory.mif.MifFile;
import dev.loci.project.Wing;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.MemoryUser;
import dev.loci.testing.Shared;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The files that MIF, Mnemonic and a memory-palace port have published, and MIF's own schema. */
class PublicSamplesTest {
    private static Schema mifSchema() throws IOException {
        Path mif = Shared.require("memories/samples/modeled-information-format+MIF");
        JsonNode schema = Json.MAPPER.readTree(mif.resolve("1.4.2-rebuilt/mif.schema.json"));
        // Its one reference to another file is put in place, so that the validator fetches nothing.
        var reference =
                (ObjectNode) Json.MAPPER.readTree(mif.resolve("1.1.0/schema/definitions/entity-reference.schema.json"));
        ((ObjectNode) schema.path("$defs")).set("EntityReference", reference.remove(List.of("$id", "$schema")));
        var config =
                SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
        return SchemaRegistry.withDefaultDialect(
                        SpecificationVersion.DRAFT_2020_12, registry -> registry.schemaRegistryConfig(config))
                .getSchema(schema);
    }

    private static Stream<String> values(JsonNode node) {
        return node.isContainer() ? node.valueStream().flatMap(PublicSamplesTest::values) : Stream.of(Trees.text(node));
    }

    @Test
    void everyValidSampleKeepsItsValuesAndThenPassesTheSchema() throws IOException, Malformed {
        Schema schema = mifSchema();
        var sources = new ForeignFiles(
                () -> new MemoryReader(new Rooms(Trees.object())),
                seen -> Wing.ofProject(seen.project().name()));
        try (Stream<Path> files = Files.walk(Shared.require("memories/samples"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                ForeignFiles.recognise(file).ifPresent(format -> sources.read(file, format, file));
            }
        }

        assertThat(sources.problems.stream()
                        .map(problem -> Path.of(problem.path()).getFileName() + ":" + problem.line()))
                .containsExactlyInAnyOrder(
                        "invalid-bad-type.memory.md:3",
                        "invalid-missing-required.memory.md:2",
                        "invalid.md:3",
                        "context.jsonld:1",
                        "context.jsonld:1");
        assertThat(sources.remarks.toString()).contains("'not-a-valid-uuid' is not a UUID", "CamelCase");
        assertThat(sources.arrivals).hasSize(54);
        for (Arrival arrival : sources.arrivals) {
            MifFile stored = MifFile.parse(arrival.file().bytes());
            assertThat(schema.validate(JsonLd.project(stored)))
                    .as("%s", arrival.source())
                    .isEmpty();
            if (arrival.source().toString().endsWith(".md")) {
                MifFile original = MifFile.parse(Files.readAllBytes(arrival.source()));
                assertThat(stored.body()).isEqualTo(original.body());
                List<String> kept = values(stored.front()).toList();
                assertThat(values(original.front().deepCopy().remove(List.of("@context", "@type", "@id"))))
                        .as("%s", arrival.source())
                        .allMatch(value -> kept.contains(value));
            }
        }
    }

    @Test
    void whatRememberWritesPassesTheSchema(@TempDir Path folder) throws IOException, Malformed {
        Schema schema = mifSchema();
        MemoryUser user = MemoryUser.in(folder);
        user.loci()
                .importFrom(new ClaudeFile(ClaudeFile.id(1))
                        .user("Where do carts go?")
                        .writeTo(user.sandbox()));
        String old = user.remember("Plain.");
        String full = user.remember(
                "--supersedes",
                old,
                "--cite",
                "00000001#1",
                "--cite",
                "https://example.com/a",
                "--ref",
                "a.js:3",
                "--ttl",
                "30d",
                "--decay",
                "linear",
                "--entity",
                "technology",
                "--field",
                "seats=3",
                "--agent",
                "planner",
                "--valid-until",
                "2100-01-01",
                "Everything.");

        for (String id : List.of(old, full)) {
            ObjectNode projected = JsonLd.project(MifFile.parse(Files.readAllBytes(user.fileOf(id))));
            assertThat(schema.validate(projected)).isEmpty();
            assertThat(schema.validate(projected.put("created", "yesterday"))).isNotEmpty();
        }
    }
}
