package dev.loci.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a rule forbids, in terms that a hook can check. Its JSON is a promise to scripts.
 *
 * @param commands such as {@code git push}
 * @param paths such as {@code generated/**}
 */
public record Guard(List<String> commands, List<String> paths, Action action) {
    /** What becomes of a call that it forbids. */
    public enum Action {
        STOP,
        ASK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Guard {
        commands = List.copyOf(requireNonNull(commands, "a guard needs its commands"));
        paths = List.copyOf(requireNonNull(paths, "a guard needs its paths"));
        requireNonNull(action, "a guard needs its action");
    }

    /** Such as {@code stops `git push`, changes to dist/**}. */
    public String inWords() {
        return Stream.concat(
                        commands.stream().map(command -> "`" + command + "`"),
                        paths.stream().map(path -> "changes to " + path))
                .collect(Collectors.joining(", ", action == Action.STOP ? "stops " : "asks before ", ""));
    }
}
