package dev.loci.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Built;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java developers keep their project's options in the environment. */
@DisabledOnOs(OS.WINDOWS)
class JavaOptionsIT extends UserTest {
    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC -Xmx2g",
        "JDK_JAVA_OPTIONS, -XX:+UseParallelGC",
        "_JAVA_OPTIONS, -XX:+UseZGC",
        "LOCI_JAVA_OPTS, -XX:+UseG1GC"
    })
    void anotherCollectorDoesNotStopACommand(String variable, String options) throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        ProcessBuilder command = new Built(sandbox).command("sessions", "--all-projects");
        command.environment().put(variable, options);

        Finished run = Finished.run(command);

        assertThat(run.out()).as(run.err()).contains("Where do carts go?");
    }
}
