package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.home.Environment;
import dev.loci.text.SavedText;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.PersonIdent;

/** Who git would say is committing, looked up as git does but in the command's own environment. */
final class Identity {
    private Identity() {}

    static PersonIdent of(Environment environment, Config ofRepository) {
        var configs = new ArrayList<>(List.of(ofRepository));
        globalFiles(environment).forEach(file -> configs.add(new UserConfig(environment, file)));
        String name = environment
                .variable("GIT_AUTHOR_NAME")
                .or(() -> value(configs, "name"))
                .orElse("Loci");
        String email = environment
                .variable("GIT_AUTHOR_EMAIL")
                .or(() -> value(configs, "email"))
                .or(() -> environment.variable("EMAIL"))
                .orElse("loci@localhost");
        return new PersonIdent(name, email, environment.clock().instant(), ZoneOffset.UTC);
    }

    private static List<Path> globalFiles(Environment environment) {
        Path configs = environment
                .folder("XDG_CONFIG_HOME")
                .orElseGet(() -> environment.userHome().resolve(".config"));
        return environment
                .folder("GIT_CONFIG_GLOBAL")
                .map(List::of)
                .orElseGet(() -> List.of(environment.userHome().resolve(".gitconfig"), configs.resolve("git/config")));
    }

    private static Optional<String> value(List<Config> configs, String key) {
        return configs.stream()
                .flatMap(config -> Stream.ofNullable(config.getString("user", null, key)))
                .filter(value -> !value.isBlank())
                .findFirst();
    }

    /** A missing or broken file counts as empty: it must not keep a memory from being stored. */
    private static final class UserConfig extends Config {
        private final Environment environment;
        private final Path file;

        UserConfig(Environment environment, Path file) {
            this.environment = environment;
            this.file = file;
            try {
                fromText(SavedText.glance(file));
            } catch (ConfigInvalidException | InvalidPathException e) {
                clear();
            }
        }

        @Override
        protected byte[] readIncludedConfig(String path) {
            return SavedText.glance(
                            path.startsWith("~/")
                                    ? environment.userHome().resolve(path.substring(2))
                                    : file.resolveSibling(path))
                    .getBytes(UTF_8);
        }
    }
}
