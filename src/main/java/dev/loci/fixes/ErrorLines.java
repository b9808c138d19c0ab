package dev.loci.fixes;

import dev.loci.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the line of an output that says what went wrong, and gives it a form that stays the same from run to run. */
public final class ErrorLines {
    private static final int LONGEST_LINE = 240;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[A-Za-z]");
    private static final Pattern TASK_PREFIX = Pattern.compile("^\\[[a-z][\\w:-]*] ");
    private static final Pattern CAUSE = Pattern.compile(
            "^(?:npm )?\\[?(?i:error|fatal|panic|err!)\\b|^E {2,}\\S|^\\*\\* \\(|^[\\w.]*(?:Error|Exception)\\b ?[:(\\[]|^\\S+\\.\\w+(?::\\d+:\\d+:|\\(\\d+,\\d+\\):) |\\b(?:error|ERROR)(?: ?\\[?\\w+\\d]?)?: "
                    + "|(?i:command not found|no such file or directory|permission denied|operation not permitted|could not resolve|cannot find module)");
    /** Test runners print their log in this form too, so it is a cause only in an output that failed. */
    private static final Pattern PLACE = Pattern.compile("^\\S+\\.\\w+:\\d+: \\S");

    private static final Pattern FAILED_TEST =
            Pattern.compile("^(?:--- FAIL:|FAILED|FAIL:?|\\(fail\\)|[✗×✕]|not ok)\\s+\\S");
    private static final Pattern VERDICT = Pattern.compile(
            "^FAIL$|BUILD FAIL|ERROR task failed|\\b[1-9]\\d* (?:fail(?:ed|ures?|ing)?|errors?|issues?)\\b|(?i:exit(?:ed with)? (?:status|code):? [1-9])|^Traceback");
    private static final Pattern NOISE = Pattern.compile(
            "(?i)\\bwarn(?:ing)?\\b|^(?:hint|note|info)\\b|task failed|found \\d+ errors?|errors? occurred$|^(?:error: )?exit (?:status|code)|exited with code|complete log of this run|requires approval|^\\(pass\\)|^…$|^[\\W\\d]*$");
    /** The same error in another file is the same error, if enough is said about it. */
    private static final Pattern SOURCE_PLACE = Pattern.compile("^\\S+\\.\\w+(?::\\d+){1,2}:? (?=(?:\\S+ ){4})");

    private static final Pattern FILE_AT_LINE = Pattern.compile("(?<![\\w.-])([\\w.-]+\\.[a-z]+)(?::\\[?|\\()\\d");
    private static final Pattern FOLDERS =
            Pattern.compile("(?<![\\w@.~/-])(?:[A-Za-z]:|~|\\.{1,2})?[/\\\\](?:[^\\s/\\\\:'\"]+[/\\\\]){1,30}");
    private static final Pattern PASSING_DETAIL = Pattern.compile(
            "(?<=\\w)(?::\\d+){1,2}\\b|\\(\\d+,\\d+\\)|\\b(?=[a-f]*\\d)[\\da-f]{7,}\\b|\\b0x\\p{XDigit}+|\\b\\d+(?:\\.\\d+)? ?m?s\\b|\\bline \\d+|\\d{4}[-/]\\d\\d[-/]\\d\\d\\S*|\\d{5,}|tmp\\.?\\w{6,}");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    private ErrorLines() {}

    /** The first cause, or else the first failed test, or else the first line that says anything. */
    public static Optional<String> main(String output) {
        List<String> lines = telling(output);
        return Stream.of(CAUSE, PLACE, FAILED_TEST, WORD)
                .flatMap(
                        kind -> lines.stream().filter(line -> kind.matcher(line).find()))
                .findFirst();
    }

    /** Every line that reports a cause or a failed test. */
    static List<String> all(String output) {
        return telling(output).stream()
                .filter(line -> isCause(line) || FAILED_TEST.matcher(line).find())
                .distinct()
                .toList();
    }

    /** A test's name alone is not a cause: the same test fails for many reasons. */
    static boolean isCause(String line) {
        return CAUSE.matcher(line).find() || PLACE.matcher(line).find();
    }

    /** Whether it is more than a failed test's name or a stray word. */
    static boolean explains(String line) {
        return isCause(line)
                || (line.contains(" ") && !FAILED_TEST.matcher(line).find());
    }

    /** For a command whose exit status was lost in a pipe. */
    static boolean showFailure(String output) {
        return lines(output).anyMatch(VERDICT.asPredicate())
                || telling(output).stream().anyMatch(CAUSE.asPredicate().or(FAILED_TEST.asPredicate()));
    }

    /** The line's words, without folders, positions, hashes and times. */
    static List<String> words(String line) {
        String message = SOURCE_PLACE.matcher(line).replaceFirst("");
        String steady =
                PASSING_DETAIL.matcher(FOLDERS.matcher(message).replaceAll("")).replaceAll(" ");
        return WORD.matcher(steady.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .toList();
    }

    /** The names of the source files that the lines point into. */
    static Set<String> files(List<String> lines) {
        return lines.stream()
                .flatMap(line -> FILE_AT_LINE.matcher(line).results())
                .map(place -> place.group(1))
                .collect(Collectors.toSet());
    }

    private static List<String> telling(String output) {
        return lines(output).filter(line -> !NOISE.matcher(line).find()).toList();
    }

    private static Stream<String> lines(String output) {
        return output.lines()
                .map(line -> TASK_PREFIX
                        .matcher(Texts.oneLine(COLOUR.matcher(line).replaceAll(""), LONGEST_LINE))
                        .replaceFirst(""));
    }
}
