package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Connecting itself installs the built program, so {@code AppIT} has that. */
class ConnectionsTest extends AppUser {
    private static void act(Visitor app, String... fields) throws Exception {
        Eventually.holds(() -> !app.read("/library").contains("Working in the background"));
        assertThat(app.post("/connections", fields).statusCode()).isEqualTo(200);
        Eventually.holds(() -> !app.read("/library").contains("Working in the background"));
    }

    @Test
    void pausingAndResumingChangeOnlyTheFolderThatWasMeant() throws Exception {
        var consent = new Consent(sandbox.home(), new Publisher());
        Path second = Files.createDirectories(sandbox.userHome().resolve(".claude-work"));
        consent.approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        consent.approve(Approval.withHistory(ClientId.CLAUDE, second));
        Visitor app = open();

        act(app, "do", "pause", "client", "claude", "folder", second.toString());
        assertThat(consent.approvals()).extracting(Approval::paused).containsExactly(false, true);
        act(
                app,
                "do",
                "pause",
                "client",
                "claude",
                "folder",
                sandbox.claudeHome().toString());
        act(app, "do", "resume", "client", "claude", "folder", second.toString());
        assertThat(consent.approvals()).extracting(Approval::paused).containsExactly(true, false);
        Eventually.holds(() -> app.read("/connections").contains("Capture from Claude Code is paused."));
        assertThat(app.read("/connections")).doesNotContain("--client");
    }

    @Test
    void aPreviewCountsTheHistoryThatIsStillMissingInThatFolder() throws Exception {
        Path second = sandbox.userHome().resolve(".claude-work");
        shortTalk(ONE).writeTo(sandbox);
        sandbox.write(
                ".claude-work/projects/-shop/" + TWO + ".jsonl",
                new ClaudeFile(TWO).user("Herons nest early.").text());
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.fromNowOn(
                        ClientId.CLAUDE, second, Instant.now().plusSeconds(1)));
        Visitor app = open();

        act(app, "do", "preview", "client", "claude", "folder", second.toString());
        String preview = app.read("/connections");
        assertThat(preview).contains("<td>Claude Code</td><td>1</td>");
        act(app, "do", "import", "preview", Visitor.field(preview, "preview"));

        assertThat(app.read("/connections")).contains("Kept 1 message from 1 file.");
        assertThat(texts(loci.sessions(), "id")).containsExactly(TWO);
    }

    @Test
    void whatWasPausedNeedsASecondLookAtTheSameFolder() throws Exception {
        Path second = sandbox.userHome().resolve(".claude-work");
        sandbox.write(
                ".claude-work/projects/-shop/" + TWO + ".jsonl", shortTalk(TWO).text());
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, second).pause(Instant.parse("2020-01-01T00:00:00Z")));
        Visitor app = open();

        act(app, "do", "preview", "client", "claude", "folder", second.toString());
        assertThat(app.read("/connections"))
                .contains("all or part of 1 conversation")
                .doesNotContain("value=\"import\"");
        act(app, "do", "withheld");
        assertThat(app.read("/connections")).contains("<td>Claude Code</td><td>1</td>", "value=\"import\"");
    }

    @Test
    void aTypedFolderIsTheOneInThePlan() throws Exception {
        Path typed = Files.createDirectories(sandbox.userHome().resolve("codex at work"));
        Visitor app = open();

        assertThat(app.read("/connect?client=codex&folder=~/codex+at+work"))
                .contains(typed.resolve("hooks.json").toString());
        assertThat(app.read("/connect?client=codex&folder=~/nowhere")).contains("neither a file nor a folder");
    }
}
