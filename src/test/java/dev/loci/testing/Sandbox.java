package dev.loci.testing;

import dev.loci.disk.Publisher;
import dev.loci.git.Repositories;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.index.Index;
import dev.loci.project.ProjectRegister;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One test's own user: a home folder, a Loci home and client folders, all under a temporary folder. */
public record Sandbox(Path userHome) {
    public Map<String, String> variables() {
        return Map.of(
                "HOME", userHome.toString(),
                "USERPROFILE", userHome.toString(),
                "LOCI_HOME", home().root().toString(),
                "CODEX_HOME", codexHome().toString(),
                "CLAUDE_CONFIG_DIR", claudeHome().toString());
    }

    public Environment environment() {
        return new Environment(variables(), userHome, Environment.Platform.current(), Clock.systemUTC());
    }

    public Home home() {
        return new Home(userHome.resolve("loci"));
    }

    public Index index() {
        return new Index(
                home().path(HomeFile.INDEX), new ProjectRegister(home(), new Publisher(), Repositories::firstCommit));
    }

    public Path claudeHome() {
        return userHome.resolve(".claude");
    }

    public Path codexHome() {
        return userHome.resolve(".codex");
    }

    /** Writes a file under the user's home, making its folders. */
    public Path write(String relativePath, String content) throws IOException {
        Path file = userHome.resolve(relativePath);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** A process that inherits nothing from the real user but the program search path. */
    public ProcessBuilder process(List<String> command) {
        var builder = new ProcessBuilder(command).directory(userHome.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "Path", "SystemRoot"));
        builder.environment().putAll(variables());
        builder.environment().put("LANG", "C.UTF-8");
        return builder;
    }
}
