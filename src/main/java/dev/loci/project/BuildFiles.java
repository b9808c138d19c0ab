package dev.loci.project;

import dev.loci.disk.Json;
import dev.loci.model.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Reads what a folder's build file calls the project. */
final class BuildFiles {
    private static final int LONGEST_NAME = 60;
    private static final String TOML_NAME =
            "(?ms)^\\[(?:project|package|tool\\.poetry)]\\s*$.*?^name\\s*=\\s*[\"']([^\"'\\n]+)";

    private BuildFiles() {}

    static Optional<String> nameIn(Path folder) {
        for (String manifest : List.of("package.json", "go.mod", "pyproject.toml", "Cargo.toml", "pom.xml")) {
            try {
                String name = Project.shortName(nameIn(manifest, GitFiles.read(folder.resolve(manifest))))
                        .strip();
                if (!name.isEmpty() && name.length() <= LONGEST_NAME) {
                    return Optional.of(name);
                }
            } catch (IOException unreadable) {
                // The next file, or the folder, names it.
            }
        }
        return Optional.empty();
    }

    private static String nameIn(String manifest, String text) {
        return switch (manifest) {
            case "package.json" -> {
                try {
                    yield Json.MAPPER.readTree(text).path("name").stringValue("");
                } catch (JacksonException e) {
                    yield "";
                }
            }
            case "go.mod" -> first("(?m)^module\\s+\"?([^\\s\"]+)", text).replaceFirst("/v\\d+$", "");
            case "pom.xml" -> first("<artifactId>([^<]+)<", text.replaceFirst("(?s)<parent>.*?</parent>", ""));
            default -> first(TOML_NAME, text);
        };
    }

    private static String first(String regex, String text) {
        Matcher found = Pattern.compile(regex).matcher(text);
        return found.find() ? found.group(1) : "";
    }
}
