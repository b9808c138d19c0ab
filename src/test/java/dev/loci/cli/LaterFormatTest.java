package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** A home that a later version wrote is neither read nor changed. */
class LaterFormatTest extends UserTest {
    private static final String REFUSAL = "has format 2, and this Loci knows only format 1";

    /** These leave the home's data alone, or report the format in their own way. */
    private static final Set<String> EXEMPT =
            Set.of("completion", "uninstall", "worker", "worker stop", "doctor", "status", "mcp", "demo");

    private Map<Path, String> before;

    @BeforeEach
    void writeALaterHome() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        loci.json("remember", "Prices are whole cents.");
        sandbox.write("loci/vault/format.json", "{\"format\": 2, \"more\": true}");
        sandbox.write("loci/vault/forgetting", "ALL\n");
        before = snapshot(sandbox.userHome());
    }

    @AfterEach
    void nothingHasChanged() throws IOException {
        assertThat(snapshot(sandbox.userHome())).isEqualTo(before);
    }

    @Test
    void everyCommandRefusesIt() {
        Commands.ALL.forEach(listed ->
                refuses(List.of(listed.name()), new CommandLine(listed.create().get())));
    }

    private void refuses(List<String> words, CommandLine command) {
        if (!EXEMPT.contains(String.join(" ", words))) {
            List<String> line = new ArrayList<>(words);
            command.getCommandSpec().positionalParameters().forEach(parameter -> {
                for (int given = 0; given < parameter.arity().min(); given++) {
                    line.add(
                            parameter.type().isEnum()
                                    ? parameter.type().getEnumConstants()[0].toString()
                                    : "1");
                }
            });
            Finished refused = loci.run(line.toArray(String[]::new));
            assertThat(refused.err()).as("%s", line).contains(REFUSAL, "Upgrade Loci");
            assertThat(refused.status()).as("%s", line).isEqualTo(3);
        }
        command.getSubcommands().forEach((name, subcommand) -> {
            List<String> longer = new ArrayList<>(words);
            longer.add(name);
            refuses(longer, subcommand);
        });
    }

    @Test
    void anAgentAndTheDoctorAreToldWhy() {
        assertThat(new McpClient(loci).error("remember", Map.of("text", "Carts live for a week.")))
                .contains(REFUSAL);
        assertThat(loci.run("doctor").toString()).contains(REFUSAL);
    }
}
