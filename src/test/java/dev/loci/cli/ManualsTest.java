package dev.loci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class ManualsTest extends UserTest {
    /** Prints what each shell offers for a line. Zsh completes only in its line editor, so its last step is replaced. */
    private static final Map<String, String> COMPLETE = Map.of(
            "bash",
            ". ./script; COMP_WORDS=(%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _loci; printf '%%s\\n' \"${COMPREPLY[@]}\"",
            "zsh",
            "compdef() {}; _describe() { print -l -- ${(M)choices:#$PREFIX*} }; . ./script; words=(%s);"
                    + " CURRENT=$#words PREFIX=$words[-1]; _loci",
            "fish",
            "source script; complete -C '%s'");

    @ParameterizedTest
    @ValueSource(strings = {"bash", "zsh", "fish"})
    void aShellCompletesCommandsSubcommandsAndOptions(String shell) throws IOException {
        sandbox.write("script", loci.run("completion", shell).out());

        assertThat(offered(shell, "loci res")).containsExactlyInAnyOrder("restore", "resume");
        assertThat(offered(shell, "loci projects --json ren")).containsExactly("rename");
        assertThat(offered(shell, "loci resume 6bb0 --w")).containsExactly("--with");
        assertThat(offered(shell, "loci restore --w")).doesNotContain("--with");
    }

    @Test
    void everyCommandHasAManPageThatFormatsWithoutAWarning() throws IOException {
        Map<String, String> files = Manuals.files("1.2.3");
        Commands.ALL.forEach(command -> assertThat(files).containsKey("man/man1/loci-" + command.name() + ".1"));
        var arguments = new ArrayList<>(List.of("-man", "-ww", "-Tutf8", "-P-cbou"));
        for (var file : files.entrySet()) {
            if (file.getKey().startsWith("man/")) {
                arguments.add(sandbox.write(file.getKey(), file.getValue()).toString());
            }
        }

        assertThat(output("groff", arguments))
                .contains("loci-projects-rename(1)", "--with CLIENT", "Loci 1.2.3")
                .doesNotContain("warning:");
    }

    private List<String> offered(String shell, String line) throws IOException {
        return output(shell, List.of("-c", COMPLETE.get(shell).formatted(line)))
                .lines()
                .map(choice -> choice.replaceFirst("[:\t].*", ""))
                .toList();
    }

    private String output(String program, List<String> arguments) throws IOException {
        var command = new ArrayList<>(SearchPath.find(Environment.ofProcess(), program).map(Path::toString).stream()
                .toList());
        assumeTrue(!command.isEmpty(), program + " is not installed");
        command.addAll(arguments);
        Process process = sandbox.process(command)
                .directory(sandbox.userHome().toFile())
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }
}
