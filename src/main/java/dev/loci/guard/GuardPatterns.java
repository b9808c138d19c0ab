package dev.loci.guard;

import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.model.ShellLine;
import dev.loci.redact.Redactor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which acts a guard's commands and paths stand for. */
public final class GuardPatterns {
    /** Beyond this, {@code -name} is one option and not four. */
    private static final int LONGEST_CLUSTER = 4;

    private static final int LONGEST = 300;
    private static final String ANY_FOLDERS = "**";

    private final Map<String, List<String>> commands = new LinkedHashMap<>();
    private final Map<String, List<String>> paths = new LinkedHashMap<>();
    private final Path userHome;

    /** The guard has passed {@link #check}. */
    GuardPatterns(Guard guard, Path userHome) {
        this.userHome = userHome;
        for (String command : guard.commands()) {
            commands.put(command, ShellLine.split(command).getFirst().arguments());
        }
        for (String path : guard.paths()) {
            boolean nameAlone = path.lastIndexOf('/', path.length() - 2) < 0;
            paths.put(path, names(nameAlone ? "**/".concat(path) : path.substring(path.startsWith("~/") ? 2 : 0)));
        }
    }

    /** Refuses a guard that could never do what it seems to say. */
    public static void check(Guard guard) {
        List<String> all =
                Stream.concat(guard.commands().stream(), guard.paths().stream()).toList();
        if (all.isEmpty() || all.stream().anyMatch(pattern -> pattern.length() > LONGEST)) {
            throw LociException.usage(
                    "A guard needs a command or a path to forbid, each of at most %d characters.".formatted(LONGEST));
        }
        for (String command : guard.commands()) {
            List<ShellLine.Part> parts = ShellLine.split(command);
            if (parts.size() != 1
                    || parts.getFirst().words().size()
                            != parts.getFirst().arguments().size()
                    || !parts.getFirst().outputs().isEmpty()
                    || !parts.getFirst().arguments().getFirst().matches("[^-=\\s][^=\\s]*")) {
                throw LociException.usage(
                        "'%s' is not one command with its arguments, such as \"git push\". Give each command on its own."
                                .formatted(command));
            }
        }
        for (String path : guard.paths()) {
            if (path.isBlank()
                    || path.startsWith("!")
                    || path.contains("{")
                    || path.contains("\\")
                    || List.of(path.split("/", -1)).contains("..")) {
                throw LociException.usage(
                        "'%s' is not a path from the project's top, such as \"generated/**\". Use / and the wildcards *, ** and ?, and give each path on its own."
                                .formatted(path));
            }
        }
        if (all.stream().anyMatch(pattern -> !Redactor.redact(pattern).equals(pattern))) {
            throw LociException.usage(
                    "The guard seems to hold a secret, which Loci does not store. Put * in its place.");
        }
    }

    /** The guard's command or path that the act falls under, where {@code top} is the project's top folder. */
    Optional<String> covering(Act act, Path top) {
        // No switch on types, for which a hook would have to generate a class.
        for (Map.Entry<String, List<String>> pattern : (act instanceof Act.Run ? commands : paths).entrySet()) {
            if ((act instanceof Act.Run run && covers(pattern.getValue(), run.words()))
                    || (act instanceof Act.Change change
                            && covers(pattern.getKey(), pattern.getValue(), change, top))) {
                return Optional.of(pattern.getKey());
            }
        }
        return Optional.empty();
    }

    /** The same program and subcommand, the other operands in their order, and the options anywhere. */
    private static boolean covers(List<String> wanted, List<String> words) {
        if (!fits(ProgramArguments.program(wanted), ProgramArguments.program(words))) {
            return false;
        }
        boolean git = ProgramArguments.program(words).equals("git");
        int first = git
                ? words.size()
                        - ProgramArguments.leading(words, Acts.GIT_OPTIONS)
                                .operands()
                                .size()
                : 1;
        int at = first;
        for (String word : wanted.subList(1, wanted.size())) {
            if (ProgramArguments.isOption(word)) {
                if (!hasOption(words, word)) {
                    return false;
                }
                continue;
            }
            boolean subcommand = at == first;
            while (at < words.size() && !fits(word, words.get(at))) {
                if (subcommand
                        && !ProgramArguments.isOption(words.get(at))
                        && (git || !takesValue(words.get(at - 1)))) {
                    return false;
                }
                at++;
            }
            if (at++ == words.size()) {
                return false;
            }
        }
        return true;
    }

    /** For all that is known of another program, as in {@code kubectl -n prod delete}. */
    private static boolean takesValue(String word) {
        return ProgramArguments.isOption(word) && !word.contains("=");
    }

    /** {@code -rf} is also {@code -f -r}, and {@code --force} is also {@code --force=yes}. */
    private static boolean hasOption(List<String> words, String option) {
        return words.stream().anyMatch(word -> fits(option, word) || word.startsWith(option + "="))
                || (isCluster(option)
                        && option.chars()
                                .allMatch(letter ->
                                        words.stream().anyMatch(word -> isCluster(word) && word.indexOf(letter) >= 0)));
    }

    private static boolean isCluster(String word) {
        return ProgramArguments.isOption(word)
                && word.length() <= LONGEST_CLUSTER + 1
                && word.chars().skip(1).allMatch(Character::isLetter);
    }

    /** As in {@code .gitignore}, a name alone is found at any depth, and a folder covers what is in it. */
    private boolean covers(String path, List<String> pattern, Act.Change change, Path top) {
        Path base = path.startsWith("~/") ? userHome : top;
        if (path.startsWith("/") && fitsNames(pattern, names(change.file().toString()), change.wholeTree(), true)) {
            return true;
        }
        return change.file().startsWith(base)
                && fitsNames(
                        pattern,
                        names(change.file().toString().substring(base.toString().length())),
                        change.wholeTree(),
                        true);
    }

    /**
     * While the pattern is {@code anchored} it names one place, which removing a folder above it or a shell's wildcard
     * surely reaches. After {@code **} those would reach anything.
     */
    private static boolean fitsNames(List<String> pattern, List<String> names, boolean wholeTree, boolean anchored) {
        if (pattern.isEmpty()) {
            return true;
        }
        String first = pattern.getFirst();
        List<String> rest = pattern.subList(1, pattern.size());
        if (first.equals(ANY_FOLDERS)) {
            return IntStream.rangeClosed(0, names.size())
                    .anyMatch(from -> fitsNames(rest, names.subList(from, names.size()), wholeTree, false));
        }
        if (names.isEmpty()) {
            return wholeTree && anchored;
        }
        boolean reached =
                anchored && first.startsWith(".") == names.getFirst().startsWith(".") && fits(names.getFirst(), first);
        return (reached || fits(first, names.getFirst()))
                && fitsNames(rest, names.subList(1, names.size()), wholeTree, anchored);
    }

    private static List<String> names(String path) {
        List<String> names = new ArrayList<>();
        for (String name : path.replace('\\', '/').split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return names;
    }

    /** With {@code *} and {@code ?}. A regular expression could take exponential time. */
    private static boolean fits(String pattern, String text) {
        int star = -1;
        int taken = 0;
        int next = 0;
        for (int at = 0; at < text.length(); ) {
            if (next < pattern.length() && pattern.charAt(next) == '*') {
                star = next++;
                taken = at;
            } else if (next < pattern.length()
                    && (pattern.charAt(next) == '?' || pattern.charAt(next) == text.charAt(at))) {
                next++;
                at++;
            } else if (star < 0) {
                return false;
            } else {
                next = star + 1;
                at = ++taken;
            }
        }
        return pattern.substring(next).replace("*", "").isEmpty();
    }
}
