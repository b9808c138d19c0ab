package dev.loci.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RuleTablesTest {
    private static final int FILLINGS = 20;

    static Stream<Arguments> tokens() {
        return RuleTables.TOKENS.rows().stream()
                .map(row -> Arguments.of(row.get(0), row.get(1), row.get(3), row.get(4)));
    }

    static Stream<Arguments> commands() {
        return RuleTables.COMMANDS.rows().stream().map(row -> Arguments.of(row.get(0), row.get(3), row.get(4)));
    }

    @Test
    void theVersionChangesWithTheTables() {
        String checksum = Hashes.sha256(RuleTables.TOKENS.text() + RuleTables.COMMANDS.text())
                .substring(0, 8);

        assertThat(RulesVersion.CURRENT).endsWith("-" + checksum);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tokens")
    void aTokenGoesWholeAndItsNearMissStays(String issuer, String marks, String example, String nearMiss) {
        for (String mark : marks.split(" ", -1)) {
            for (int seed = 0; seed < FILLINGS; seed++) {
                String token = Examples.filled(example.replace("@", mark), seed);

                assertThat(Redactor.redact("use (%1$s), 鍵%1$s or \"%1$s\"".formatted(token)))
                        .as(issuer)
                        .isEqualTo("use ([REDACTED]), 鍵[REDACTED] or \"[REDACTED]\"");
            }
        }
        String harmless = Examples.filled(nearMiss, 0);
        assertThat(Redactor.redact(harmless)).isEqualTo(harmless);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("commands")
    void aCommandLosesItsSecretAndItsNearMissStays(String programs, String example, String nearMiss) {
        for (String program : programs.split(" ", -1)) {
            String command = "$ " + example.replaceFirst("@", program) + "\nok";
            String harmless = nearMiss.replaceFirst("@", program);

            assertThat(Redactor.redact(Examples.filled(command, 0))).isEqualTo(Examples.redacted(command));
            assertThat(Redactor.redact(harmless)).isEqualTo(harmless);
        }
    }
}
