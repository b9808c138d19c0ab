package dev.loci.guard;

import java.util.ArrayList;
import java.util.List;

/** Knows which of their arguments the usual commands write, move or remove. */
final class ChangedFiles {
    /** A path as it was typed. */
    record Target(String path, boolean wholeTree) {}

    private ChangedFiles() {}

    static List<Target> of(List<String> words) {
        String program = ProgramArguments.program(words);
        return switch (program) {
            case "rm" -> {
                ProgramArguments given = ProgramArguments.of(words, List.of());
                yield targets(
                        given.operands(),
                        given.has('r') || given.has('R') || given.options().containsKey("--recursive"));
            }
            case "rmdir", "unlink", "shred", "tee", "mkdir", "chmod", "chown" ->
                targets(ProgramArguments.of(words, List.of()).operands(), false);
            case "touch", "truncate" ->
                targets(
                        ProgramArguments.of(words, List.of("-r", "-d", "-t", "-s"))
                                .operands(),
                        false);
            case "mv", "cp", "ln", "install", "rsync" -> copied(words, program.equals("mv"));
            case "sed", "perl" -> editedInPlace(words);
            case "dd" ->
                targets(
                        words.stream()
                                .filter(word -> word.startsWith("of="))
                                .map(word -> word.substring(3))
                                .toList(),
                        false);
            case "curl" ->
                targets(
                        ProgramArguments.of(words, List.of("-o", "--output")).value("-o", "--output").stream()
                                .toList(),
                        false);
            case "find" ->
                words.contains("-delete") || words.contains("rm")
                        ? targets(
                                words.stream()
                                        .skip(1)
                                        .takeWhile(word -> !ProgramArguments.isOption(word))
                                        .toList(),
                                false)
                        : List.of();
            case "git" ->
                byGit(ProgramArguments.leading(words, Acts.GIT_OPTIONS).operands());
            default -> List.of();
        };
    }

    private static List<Target> byGit(List<String> words) {
        return switch (words.isEmpty() ? "" : words.getFirst()) {
            case "rm", "mv" -> words.contains("--cached") ? List.of() : of(words);
            case "restore" ->
                words.contains("--staged") && !words.contains("--worktree")
                        ? List.of()
                        : targets(
                                ProgramArguments.of(words, List.of("-s", "--source"))
                                        .operands(),
                                false);
            case "checkout" ->
                targets(
                        words.stream()
                                .dropWhile(word -> !word.equals("--"))
                                .skip(1)
                                .toList(),
                        false);
            default -> List.of();
        };
    }

    /** The text does not show whether the destination is a folder, so both count. */
    private static List<Target> copied(List<String> words, boolean moved) {
        ProgramArguments given = ProgramArguments.of(words, List.of("-t", "--target-directory", "-m", "--exclude"));
        List<String> sources = new ArrayList<>(given.operands());
        String destination =
                given.value("-t", "--target-directory").orElseGet(() -> sources.size() < 2 ? "" : sources.removeLast());
        if (destination.isEmpty()) {
            return List.of();
        }
        List<Target> targets = new ArrayList<>(targets(moved ? sources : List.of(), true));
        targets.add(new Target(destination, false));
        sources.forEach(source -> targets.add(new Target(
                destination + "/" + source.substring(source.lastIndexOf('/', source.length() - 2) + 1), false)));
        return targets;
    }

    /** The first operand is the script, unless an option gave that. On macOS an empty word follows {@code -i}. */
    private static List<Target> editedInPlace(List<String> words) {
        List<String> scripts = List.of("-e", "-f", "--expression", "--file");
        ProgramArguments given = ProgramArguments.of(words, scripts);
        boolean inPlace =
                given.options().keySet().stream().anyMatch(option -> option.matches("-[nprEsuzl0-9]*i.*|--in-place"));
        boolean scriptIsOperand = scripts.stream().noneMatch(given.options()::containsKey);
        return inPlace
                ? targets(
                        given.operands().stream()
                                .filter(word -> !word.isEmpty())
                                .skip(scriptIsOperand ? 1 : 0)
                                .toList(),
                        false)
                : List.of();
    }

    private static List<Target> targets(List<String> paths, boolean wholeTree) {
        return paths.stream().map(path -> new Target(path, wholeTree)).toList();
    }
}
