package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.SessionId;
import dev.loci.testing.MemoryUser;
import dev.loci.vault.Incoming;
import dev.loci.vault.Manifest;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import tools.jackson.databind.JsonNode;

/** What goes in comes out, whatever it is and however it arrives. */
class RoundTripTest {
    private static final FileId FILE = new FileId(new SessionId(ClientId.CLAUDE, "one"), null, "one.jsonl", true);

    private Path folder;

    @BeforeTry
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("loci-round-trip");
    }

    @AfterTry
    void deleteFolder() throws IOException {
        Folders.deleteTree(folder);
    }

    @Property(seed = "1", tries = 150)
    void anySplitIntoAppendsGivesTheSameOriginal(
            @ForAll @Size(min = 1, max = 2000) byte[] bytes,
            @ForAll @Size(max = 8) List<@IntRange(min = 0, max = 100) Integer> percentages,
            @ForAll boolean seenToGrow)
            throws IOException {
        var vault = new Vault(new Home(folder), new Publisher().withoutForcing());
        for (int percentage :
                Stream.concat(percentages.stream().sorted(), Stream.of(100)).toList()) {
            int length = bytes.length * percentage / 100;
            try (VaultWriter writer = vault.writer()) {
                writer.keep(new Incoming(
                        FILE,
                        null,
                        Project.UNKNOWN,
                        null,
                        null,
                        folder.resolve(FILE.name()),
                        length,
                        Instant.EPOCH,
                        seenToGrow,
                        false,
                        () -> new ByteArrayInputStream(bytes, 0, length)));
                writer.commit();
            }
        }

        Manifest manifest = vault.manifest(Vault.key(FILE)).orElseThrow();
        assertThat(manifest.revisions()).hasSize(1);
        try (InputStream in = vault.open(manifest.current(), 0)) {
            assertThat(in.readAllBytes()).isEqualTo(bytes);
        }
    }

    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void aMemorySurvivesWritingAndReading(@ForAll("lines") String title, @ForAll("texts") String text)
            throws IOException {
        MemoryUser user = MemoryUser.in(folder);

        String id = user.remember("--title=" + title, "--", text);
        Folders.deleteTree(user.sandbox().home().cache());

        JsonNode shown = user.json("show", id);
        assertThat(shown.path("title").asString()).isEqualTo(title);
        assertThat(shown.path("text").asString()).isEqualTo(text);
    }

    @Provide
    Arbitrary<String> lines() {
        return awkward().list().ofMinSize(1).ofMaxSize(4).map(words -> String.join(" ", words));
    }

    @Provide
    Arbitrary<String> texts() {
        return lines().list().ofMinSize(1).ofMaxSize(5).map(lines -> "Note\n" + String.join("\n", lines));
    }

    /** Words that mean something in YAML, Markdown or a file's name. */
    private static Arbitrary<String> awkward() {
        return Arbitraries.of(
                "---",
                "...",
                "id:",
                "null",
                "no",
                "1e3",
                "#",
                "- a",
                "[x]",
                "{y}",
                "&a",
                "*a",
                "!t",
                "|",
                ">",
                "'",
                "\"",
                "\\",
                "%",
                "@",
                "`",
                "../..",
                "CON",
                "Größe",
                "価格",
                "🛒",
                "2026-01-01",
                "<b>");
    }
}
