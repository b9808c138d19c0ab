package dev.loci.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Json;
import dev.loci.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * The project that a command runs in.
 *
 * @param folder the top of its working tree
 * @param names what it is called, best first: git knows best, then a manifest, then the folder
 */
public record Checkout(Path folder, List<String> names) {
    private static final int LARGEST_MANIFEST = 1 << 20;
    private static final String TOML_NAME =
            "(?ms)^\\[(?:project|package|tool\\.poetry)]\\s*$.*?^name\\s*=\\s*[\"']([^\"'\\n]+)";

    public static Checkout of(Environment environment) throws IOException {
        Path start = environment.projectFolder();
        Project project = Projects.of(start);
        Path folder = requireNonNullElse(Projects.workTree(start), start);
        List<String> names = Stream.concat(Stream.of(project.name()), manifestName(folder).stream())
                .distinct()
                .toList();
        return new Checkout(folder, project.basis() == Project.Basis.FOLDER ? names.reversed() : names);
    }

    private static Optional<String> manifestName(Path folder) throws IOException {
        for (String manifest : List.of("package.json", "go.mod", "pyproject.toml", "Cargo.toml", "pom.xml")) {
            Path file = folder.resolve(manifest);
            if (Files.isRegularFile(file) && Files.isReadable(file) && Files.size(file) < LARGEST_MANIFEST) {
                String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
                String name = Project.shortName(nameIn(manifest, text)).strip();
                if (!name.isEmpty()) {
                    return Optional.of(name);
                }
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
