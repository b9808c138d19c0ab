package dev.loci.fixes;

import dev.loci.project.FolderPaths;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A task as far as it can be compared with one that is spelled otherwise: {@code npx jest cart.test.js} with {@code npm test}.
 *
 * @param targets the files, folders and names that it is narrowed to; none for everything
 * @param manner the words that start it, and the options that may change what it finds
 */
record Check(Set<Purpose> purposes, Set<String> targets, Set<String> manner) {
    /** They choose among the targets, or how much is printed. */
    private static final Pattern HARMLESS_OPTION = Pattern.compile("--?(?:run|k|t|x|s|tb|timeout|count)?(?:=.*)?");

    private static final Pattern NOT_A_TARGET = Pattern.compile("run|all|ci|[\\d.]*[ms]?");

    /** The words after the last that names a purpose are its targets, and those before start it. */
    static Check of(Task task) {
        Set<Purpose> purposes = Stream.of(Purpose.values())
                .filter(purpose -> purpose.isServedBy(task.key()))
                .collect(Collectors.toSet());
        List<String> words = List.of(task.key().split("[ :]+", -1));
        int start = 1;
        while (start < words.size() && !Purpose.isAnyServedBy(String.join(" ", words.subList(0, start)))) {
            start++;
        }
        return new Check(
                purposes,
                words.stream()
                        .skip(start)
                        .filter(word -> !word.startsWith("-"))
                        .map(word -> word.replaceAll("^['\"]?(?:\\./)?|/?(?:\\.\\.\\.)?['\"]?$", ""))
                        .filter(word -> !NOT_A_TARGET.matcher(word).matches())
                        .collect(Collectors.toSet()),
                Stream.concat(
                                words.stream().limit(start),
                                words.stream()
                                        .filter(word -> word.startsWith("-")
                                                && !HARMLESS_OPTION
                                                        .matcher(word)
                                                        .matches()))
                        .collect(Collectors.toSet()));
    }

    boolean isRunLike(Check other) {
        return manner.equals(other.manner);
    }

    /** Whether it takes in all that the other checks. */
    boolean covers(Check other) {
        return !Collections.disjoint(purposes, other.purposes)
                && (targets.stream().allMatch(other::liesIn)
                        || (!other.targets.isEmpty() && other.targets.stream().allMatch(this::hasOrHolds)));
    }

    private boolean liesIn(String target) {
        return targets.stream().anyMatch(own -> FolderPaths.isWithin(own, target));
    }

    private boolean hasOrHolds(String target) {
        return targets.stream().anyMatch(own -> FolderPaths.isWithin(target, own));
    }
}
