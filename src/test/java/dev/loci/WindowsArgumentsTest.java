package dev.loci;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
    @Test
    void wordsAreSplitByTheRulesOfWindows() {
        assertThat(WindowsArguments.split("ask  \"Größe 円 🛒?\"\t--project * \"\""))
                .containsExactly("ask", "Größe 円 🛒?", "--project", "*", "");
        assertThat(WindowsArguments.split("a\\\\\\b d\"e f\"g \"C:\\my dir\\\\\" x\\\\\\\"y \"say \"\"no\"\"\""))
                .containsExactly("a\\\\\\b", "de fg", "C:\\my dir\\", "x\\\"y", "say \"no\"");
        assertThat(WindowsArguments.split(" ")).isEmpty();
    }
}
