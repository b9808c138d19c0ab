package dev.loci.guard;

import dev.loci.clients.Patches;
import dev.loci.model.ShellLine;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what a tool call would do. It follows what the call spells out, and opens no script. */
final class Acts {
    /** The options of git itself that take a value. */
    static final List<String> GIT_OPTIONS = List.of("-C", "-c", "--git-dir", "--work-tree", "--namespace");

    private static final int DEEPEST = 20;
    private static final Set<String> KEYWORDS = Set.of("!", "{", "if", "then", "elif", "else", "while", "until", "do");
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh", "fish");
    private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok");

    /** Programs that run the rest of their line, with those of their options that take a value. */
    private static final Map<String, List<String>> LAUNCHERS = Map.ofEntries(
            Map.entry("sudo", List.of("-u", "-g", "-h", "-p", "-C", "-D", "--user", "--group")),
            Map.entry("doas", List.of("-u")),
            Map.entry("env", List.of("-u", "-C", "--unset", "--chdir")),
            Map.entry("command", List.of()),
            Map.entry("builtin", List.of()),
            Map.entry("exec", List.of("-a")),
            Map.entry("time", List.of("-f", "-o")),
            Map.entry("nohup", List.of()),
            Map.entry("setsid", List.of()),
            Map.entry("stdbuf", List.of("-i", "-o", "-e")),
            Map.entry("nice", List.of("-n")),
            Map.entry("timeout", List.of("-s", "-k", "--signal", "--kill-after")),
            Map.entry("xargs", List.of("-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E")),
            Map.entry("npx", List.of("-p", "--package")),
            Map.entry("bunx", List.of("-p", "--package")),
            Map.entry("uvx", List.of("--from", "--with")));

    /** Programs that do so after one of these words. */
    private static final Set<String> RUNNERS = Set.of(
            "uv run",
            "poetry run",
            "pipenv run",
            "bundle exec",
            "npm exec",
            "pnpm exec",
            "pnpm dlx",
            "yarn exec",
            "mise exec",
            "mise x",
            "python -m",
            "python3 -m");

    private final List<Act> acts = new ArrayList<>();
    private final Path userHome;

    private Acts(Path userHome) {
        this.userHome = userHome;
    }

    static List<Act> ofCommand(String line, Path folder, Path userHome) {
        var reader = new Acts(userHome);
        reader.read(ShellLine.split(line), folder, 0);
        return reader.acts;
    }

    static List<Act> ofEdit(List<String> files, Path folder) {
        var reader = new Acts(folder);
        files.forEach(file -> reader.change(file, folder, false));
        return reader.acts;
    }

    /** A {@code cd} lasts to the end of its subshell. */
    private void read(List<ShellLine.Part> parts, Path start, int depth) {
        Map<List<Integer>, Path> folders = new HashMap<>(Map.of(List.of(), start));
        List<String> piped = List.of();
        for (ShellLine.Part part : depth > DEEPEST ? List.<ShellLine.Part>of() : parts) {
            List<Integer> around = part.subshells();
            while (!folders.containsKey(around)) {
                around = around.subList(0, around.size() - 1);
            }
            Path folder = folders.getOrDefault(around, start);
            part.substitutions().forEach(inner -> read(inner, folder, depth + 1));
            part.outputs().forEach(file -> change(file, folder, false));
            List<String> words = fromProgram(part.arguments());
            List<String> input = part.input().isEmpty() ? piped : part.input();
            run(words, input, folder, depth);
            String program = words.isEmpty() ? "" : words.getFirst();
            List<String> operands = ProgramArguments.of(words, List.of()).operands();
            if (program.equals("cd") || program.equals("pushd")) {
                folders.put(
                        part.subshells(),
                        resolve(operands.isEmpty() ? "~" : operands.getFirst(), folder)
                                .orElse(folder));
            }
            piped = !part.next().equals("|")
                    ? List.of()
                    : switch (program) {
                        case "echo", "printf" -> List.of(String.join(" ", operands));
                        case "cat" -> input;
                        default -> List.of();
                    };
        }
    }

    private void run(List<String> words, List<String> input, Path folder, int depth) {
        if (words.isEmpty() || depth > DEEPEST) {
            return;
        }
        String program = ProgramArguments.program(words);
        Path place = program.equals("git")
                ? ProgramArguments.leading(words, GIT_OPTIONS)
                        .value("-C", "-C")
                        .flatMap(other -> resolve(other, folder))
                        .orElse(folder)
                : folder;
        acts.add(new Act.Run(words, place));
        ChangedFiles.of(words).forEach(target -> change(target.path(), place, target.wholeTree()));
        if (SHELLS.contains(program)) {
            ProgramArguments given = ProgramArguments.leading(words, List.of("-o", "-O", "-eo", "-euo", "-euxo"));
            if (given.has('c') || given.operands().isEmpty()) {
                (given.has('c') ? given.operands().stream().limit(1) : input.stream())
                        .forEach(script -> read(ShellLine.split(script), folder, depth + 1));
            } else if (!given.has('n')) {
                run(given.operands(), input, folder, depth + 1);
            }
        } else if (program.equals("eval")) {
            read(ShellLine.split(String.join(" ", words.subList(1, words.size()))), folder, depth + 1);
        } else if (program.equals("apply_patch")) {
            Stream.concat(words.stream(), input.stream())
                    .flatMap(patch -> Patches.paths(patch).stream())
                    .forEach(file -> change(file, folder, false));
        } else {
            run(fromProgram(launchedBy(program, words)), input, folder, depth + 1);
        }
    }

    private static List<String> launchedBy(String program, List<String> words) {
        if (program.equals("find")) {
            return words.stream()
                    .dropWhile(word -> !FIND_ACTIONS.contains(word))
                    .skip(1)
                    .toList();
        }
        if (words.size() > 1 && RUNNERS.contains(program + " " + words.get(1))) {
            List<String> rest =
                    words.subList(program.equals("mise") ? Math.max(1, words.indexOf("--")) : 1, words.size());
            return ProgramArguments.leading(rest, List.of("--with", "--project", "--python"))
                    .operands();
        }
        List<String> valued = LAUNCHERS.get(program);
        if (valued == null) {
            return List.of();
        }
        ProgramArguments given = ProgramArguments.leading(words, valued);
        boolean onlyLooksUp = program.equals("command") && (given.has('v') || given.has('V'));
        return onlyLooksUp
                ? List.of()
                : given.operands().stream()
                        .skip(program.equals("timeout") ? 1 : 0)
                        .toList();
    }

    /** Without the keywords and assignments before the program's name. */
    private static List<String> fromProgram(List<String> words) {
        return words.stream()
                .dropWhile(word -> KEYWORDS.contains(word)
                        || (word.indexOf('=') > 0 && word.lastIndexOf('/', word.indexOf('=')) < 0))
                .toList();
    }

    private void change(String file, Path folder, boolean wholeTree) {
        resolve(file, folder).ifPresent(path -> acts.add(new Act.Change(path, wholeTree)));
    }

    /** Nothing for a path that begins with a variable, which could lead anywhere. */
    private Optional<Path> resolve(String typed, Path folder) {
        int slash = typed.indexOf('/');
        String below = "." + (slash < 0 ? "" : typed.substring(slash));
        try {
            Path path = switch (slash < 0 ? typed : typed.substring(0, slash)) {
                case "~", "$HOME", "${HOME}" -> userHome.resolve(below);
                case "$PWD", "${PWD}", "$(pwd)" -> folder.resolve(below);
                default ->
                    typed.isEmpty() || typed.startsWith("$") || typed.startsWith("`") ? null : folder.resolve(typed);
            };
            return Optional.ofNullable(path).map(Path::normalize);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
