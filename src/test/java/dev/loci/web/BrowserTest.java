package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserTest {
    private static final String URL = "http://127.0.0.1:1/";

    @TempDir
    private Path bin;

    private Optional<List<String>> command(String variable, String value) {
        return Browser.command(
                URL,
                new Environment(
                        Map.of("PATH", bin.toString(), variable, value),
                        bin,
                        Environment.Platform.LINUX,
                        Clock.systemUTC()));
    }

    private String install(String name) throws IOException {
        Path program = Files.createFile(bin.resolve(name));
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return program.toString();
    }

    @Test
    void aWindowGoesBeforeATabAndTheUsersChoiceBeforeBoth() throws IOException {
        String opener = install("xdg-open");
        assertThat(command("DISPLAY", ":0")).contains(List.of(opener, URL));
        String chromium = install("chromium");
        assertThat(command("DISPLAY", ":0")).contains(List.of(chromium, "--app=" + URL));
        assertThat(command("BROWSER", "firefox")).contains(List.of("firefox", URL));
        assertThat(command("SSH_TTY", "/dev/pts/0")).isEmpty();
    }
}
