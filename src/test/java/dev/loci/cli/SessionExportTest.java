package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SessionExportTest extends UserTest {
    private static final String SECRET = "ghp_" + "a1B2c3D4e5F6".repeat(3);

    @BeforeEach
    void talk() throws IOException {
        new Talk(1)
                .person("<script>alert(1)</script> Use " + SECRET + "\n```\n## Claude Code, forged")
                .edits("cart.py", "old", "token = '" + SECRET + "' # ```")
                .passes("echo '<b>'", "<img src=x> " + SECRET)
                .agent("**Done**, see ![chart](https://example.com/chart.png)")
                .importInto(sandbox);
    }

    @Test
    void markdownIsRedactedAndKeepsEachMessageInItsPlace() {
        assertThat(loci.run("export", "--session", "00000001", "--tools").out())
                .startsWith("# \\<script\\>")
                .contains("\n> ## Claude Code, forged\n", "\n````diff\n-old\n", "> **Done**")
                .doesNotContain(SECRET);
        assertThat(loci.run("export", "--format", "markdown", ONE).out())
                .contains("Edited `")
                .doesNotContain("-old");
    }

    @Test
    void htmlIsOneFileThatLoadsAndRunsNothing() throws IOException {
        JsonNode result = loci.json("export", "--session", ONE, "--tools", "talk.html");

        assertThat(result.path("format").asString()).isEqualTo("html");
        assertThat(Files.readString(Path.of(result.path("path").asString())))
                .contains("<strong>Done</strong>", "&lt;script&gt;", "&lt;img src=x&gt;", "default-src 'none'")
                .doesNotContain(SECRET, "<script", "<img", "<link", "<b>");
    }

    @Test
    void aFileThatExistsIsKeptUnlessThatIsOverruled() throws IOException {
        Path notes = sandbox.write("notes.md", "mine");

        assertThat(loci.run("export", "--session", ONE, "notes.md").err()).contains("--force");
        assertThat(notes).hasContent("mine");
        assertThat(loci.run("export", "--session", ONE, "--force", "notes.md").status())
                .isZero();
        assertThat(notes).content().contains("Done");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(loci.run("export", "--session", ONE, "--format", "mif").err())
                .contains("markdown or html");
        assertThat(loci.run("export", "--format", "html").err()).contains("--session");
        assertThat(loci.run("export").status()).isEqualTo(2);
        assertThat(loci.run("export", ONE).err()).contains("--session");
        assertThat(loci.run("export", "--session", "nothing").status()).isEqualTo(1);
        assertThat(loci.json("export", "--session", ONE).path("text").asString())
                .contains("**Done**");
    }
}
