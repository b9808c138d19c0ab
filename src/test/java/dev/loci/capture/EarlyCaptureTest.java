package dev.loci.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Recordings;
import dev.loci.testing.Sandbox;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A sync can come upon a transcript in the instant after its client has created it. */
class EarlyCaptureTest extends UserTest {
    @ParameterizedTest
    @CsvSource({
        "CLAUDE, claude/headless",
        "CODEX, codex/headless",
        "GEMINI, gemini/headless",
        "COPILOT, copilot/headless"
    })
    void aFileThatIsSeenFromItsFirstInstantIsStoredLikeOneThatIsSeenWhole(
            ClientId client, String scenario, @TempDir Path elsewhere) throws IOException {
        var undisturbed = new Sandbox(elsewhere);
        sync(undisturbed, client, scenario, whole -> whole);

        for (int percent : List.of(0, 10, 30, 50, 70, 90, 99, 100)) {
            sync(sandbox, client, scenario, whole -> whole.substring(0, whole.indexOf('\n') * percent / 100));
        }
        sync(sandbox, client, scenario, whole -> whole.substring(0, whole.indexOf('\n') + 1));
        sync(sandbox, client, scenario, whole -> whole);

        assertThat(manifests(sandbox)).isNotEmpty().isEqualTo(manifests(undisturbed));
        assertThat(texts(loci.sessions(), "id")).isEqualTo(texts(new CommandRunner(undisturbed).sessions(), "id"));
    }

    @Test
    void aPromptThatComesBeforeItsFolderIsNamedDoesNotSlipPastAnExclusion() throws IOException {
        loci.json("exclude", "--folder", "/home/dev/shop");

        sync(sandbox, ClientId.CLAUDE, "claude/headless", EarlyCaptureTest::beforeTheFolderIsNamed);
        sync(sandbox, ClientId.CLAUDE, "claude/headless", whole -> whole);

        assertThat(sandbox.home().vault().resolve("manifests")).doesNotExist();
    }

    private static String beforeTheFolderIsNamed(String whole) {
        return whole.substring(0, whole.lastIndexOf('\n', whole.indexOf("\"cwd\"")) + 1);
    }

    private static void sync(Sandbox user, ClientId client, String scenario, UnaryOperator<String> writtenSoFar)
            throws IOException {
        Path recorded = Recordings.home(scenario);
        for (Path file : filesUnder(recorded)) {
            if (file.toString().endsWith(".jsonl")) {
                user.write(recorded.relativize(file).toString(), writtenSoFar.apply(Files.readString(file, UTF_8)));
            }
        }
        new Consent(user.home(), new Publisher())
                .approve(Approval.withHistory(client, user.userHome().resolve("." + client)));
        assertThat(new CommandRunner(user).json("sync").required("problems")).isEmpty();
    }

    private static List<Map<String, Object>> manifests(Sandbox user) throws IOException {
        List<Map<String, Object>> described = new ArrayList<>();
        for (Path file : filesUnder(user.home().vault().resolve("manifests"))) {
            JsonNode manifest = Json.MAPPER.readTree(file);
            described.add(Map.of(
                    "file", manifest.required("file"),
                    "folder", manifest.path("folder"),
                    "project", manifest.required("project"),
                    "revisions", manifest.required("revisions").size()));
        }
        return described;
    }
}
