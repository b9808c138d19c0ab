package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomeGuardTest {
    @ParameterizedTest
    @ValueSource(strings = {"HOME", "LOCI_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "XDG_DATA_HOME"})
    void aRealFolderInAnyVariableStopsTheRun(String name) {
        var variables = new HashMap<>(System.getenv());
        variables.put(name, "/home/dev");

        assertThatThrownBy(() -> HomeGuard.check(variables, System.getProperty("user.home")))
                .hasMessageStartingWith(name + " is /home/dev");
    }

    @Test
    void theJvmsOwnHomeCountsToo() {
        assertThatThrownBy(() -> HomeGuard.check(System.getenv(), "/home/dev")).hasMessageContaining("the JVM's home");
    }
}
