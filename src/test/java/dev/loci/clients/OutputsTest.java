package dev.loci.clients;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutputsTest {
    private static final String LOG = "step done\n".repeat(300);
    private static final String ERROR = "cart.go:3:1: undefined: price\n";

    @Test
    void errorsInTheMiddleAreKeptWhereTheCommandMayHaveFailed() {
        String output = "first\n" + LOG + ERROR + LOG + "last";

        assertThat(Outputs.shorten(output, "make", 2))
                .startsWith("first")
                .contains(ERROR)
                .endsWith("last")
                .hasSizeLessThan(2_100);
        assertThat(Outputs.shorten(output, "make 2>&1 | cat", 0))
                .contains(ERROR)
                .hasSizeLessThan(700);
        assertThat(Outputs.shorten(output, "cat build.log", 0)).doesNotContain(ERROR);
    }

    @Test
    void bothEndsOfOneLongLineAreKept() {
        assertThat(Outputs.shorten("Error: " + "😀".repeat(3_000) + " at the end", "make", 1))
                .startsWith("Error: " + "😀".repeat(400))
                .endsWith("😀 at the end");
    }
}
