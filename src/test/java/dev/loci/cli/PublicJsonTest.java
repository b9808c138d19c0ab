package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.CommandRunner;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** JSON fields may be added, and are never removed or retyped. */
class PublicJsonTest extends UserTest {
    private static final Path RELEASED = Path.of("src/test/resources/public-json.txt");

    /** {@code MEMORY} stands for the first memory's id. */
    private static final List<String> LINES = List.of(
            "import --yes",
            "sync",
            "setup --dry-run --client claude",
            "index",
            "ask SQLite",
            "sessions",
            "show 6bb04f2d --tools",
            "decisions",
            "settings answer.url http://localhost:11434",
            // Its tag tells where it runs, so no server is asked.
            "settings answer.model large:cloud",
            "distil --dry-run",
            "why src/carts.py",
            "fix redis",
            "how",
            "handoff",
            "recap --since 2020",
            "context",
            "projects",
            "stats",
            "export --session 6bb04f2d",
            "restore 6bb04f2d",
            "resume 6bb04f2d",
            "remember --tags money Prices are in cents",
            "ask cents",
            "rules guard MEMORY --command make --path dist --yes",
            "rules guard",
            "rules",
            "rules write --dry-run",
            "rules guard MEMORY --off",
            "show MEMORY",
            "memories",
            "palace",
            "edit MEMORY --room billing",
            "history",
            "history MEMORY",
            "export ../exported",
            "curate",
            "archive MEMORY",
            "delete MEMORY",
            "undo",
            "blackboard post task Expire the carts",
            "blackboard",
            "ontology",
            "exclude --project payroll",
            "status",
            "doctor",
            "check",
            "backup create ../copy",
            "backup restore ../copy --yes",
            "link ../linked --yes",
            "link",
            "link --remove",
            "settings",
            "completion bash",
            "worker",
            "worker stop",
            "forget --session 6bb04f2d --yes",
            "forget --list",
            "uninstall --yes");

    /** These print no JSON, or need a launcher, a remote or consent, and have tests of their own. */
    private static final Set<String> ELSEWHERE = Set.of("source", "mcp", "open", "demo", "share", "capture");

    @Test
    void everyCommandIsTried() {
        assertThat(Commands.ALL.stream().map(Commands.Listed::name).filter(name -> !ELSEWHERE.contains(name)))
                .allMatch(name -> LINES.stream().anyMatch(line -> (line + " ").startsWith(name + " ")));
    }

    @Test
    void everyReleasedFieldKeepsItsNameAndType() throws IOException {
        CommandRunner user = ShopHistory.importInto(sandbox);
        var today = new TreeSet<String>();
        String memory = "";
        for (String line : LINES) {
            JsonNode result = user.json(line.replace("MEMORY", memory).split(" ", -1));
            assertThat(result.has("error")).as("%s: %s", line, result).isFalse();
            fields(line.split(" ", 2)[0] + " ", result).forEach(today::add);
            memory = line.startsWith("remember") ? result.required("id").asString() : memory;
        }
        Path copy = Files.write(Path.of("target/public-json.txt"), today);

        assertThat(Files.readAllLines(RELEASED).stream().filter(field -> !today.contains(field)))
                .as("Released, and missing from %s", copy)
                .isEmpty();
    }

    private static Stream<String> fields(String path, JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream().flatMap(field -> fields(path + "." + field.getKey(), field.getValue()));
        }
        if (value.isArray()) {
            return Stream.concat(
                    Stream.of(path + " array"), value.valueStream().flatMap(item -> fields(path + "[]", item)));
        }
        return value.isNull()
                ? Stream.empty()
                : Stream.of(path + " " + value.getNodeType().name().toLowerCase(Locale.ROOT));
    }
}
