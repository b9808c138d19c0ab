package dev.loci.fixes;

import dev.loci.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the line of an output that says what went wrong, and gives it a form that stays the same from run to run. */
public final class ErrorLines {
    private static final int LONGEST_LINE = 240;

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[A-Za-z]");
    private static final Pattern TASK_PREFIX = Pattern.compile("^\\[[a-z][\\w:-]*] ");
    private static final Pattern CAUSE = Pattern.compile(
            "^(?:npm )?\\[?(?i:error|fatal|panic|err!)\\b|^E \\S|^\\*\\* \\(|^[\\w.]*(?:Error|Exception)\\b ?[:(\\[]|^\\S+\\.\\w+(?::\\d+:\\d+:|\\(\\d+,\\d+\\):) |\\b(?:error|ERROR)(?: ?\\[?\\w+\\d]?)?: "
                    + "|(?i:command not found|no such file or directory|permission denied|operation not permitted|could not resolve|cannot find module)");
    /** Test runners print their log in this form too, so it is a cause only in an output that failed. */
    private static final Pattern PLACE = Pattern.compile("^\\S+\\.\\w+:\\d+: \\S");

    private static final Pattern FAILED_TEST =
            Pattern.compile("^(?:--- FAIL:|FAILED|FAIL:?|\\(fail\\)|[✗×✕]|not ok)\\s+\\S");
    private static final Pattern VERDICT = Pattern.compile(
            "^FAIL$|BUILD FAIL|ERROR task failed|\\b[1-9]\\d* (?:fail(?:ed|ures?|ing)?|errors?|issues?)\\b|(?i:exit(?:ed with)? (?:status|code):? [1-9])|^Traceback");
    private static final Pattern NOISE = Pattern.compile(
            "(?i)^(?:[\\w.-]+ )?\\W*warn(?:ing)?\\b|: \\w*warning\\b|^(?:hint|note|info)\\b|task failed|found \\d+ errors?|errors? occurred$|^(?:error: )?exit (?:status|code)|exited with code|complete log of this run|requires approval|^\\(pass\\)|^ok\\b|^(?:--- )?pass\\b|^=== run\\b|^…$|^[\\W\\d]*$");
    /** The same error in another file is the same error, if enough is said about it. */
    private static final Pattern SOURCE_PLACE = Pattern.compile("^\\S+\\.\\w+(?::\\d+){1,2}:? (?=(?:\\S+ ){4})");

    private static final Pattern FILE_AT_LINE = Pattern.compile("(?<![\\w.-])([\\w.-]+\\.[a-z]+)(?::\\[?|\\()\\d");
    private static final Pattern FOLDERS =
            Pattern.compile("(?<![\\w@.~/-])(?:[A-Za-z]:|~|\\.{1,2})?[/\\\\](?:[^\\s/\\\\:'\"]+[/\\\\]){1,30}");
    private static final Pattern PASSING_DETAIL = Pattern.compile(
            "(?<=\\w)(?::\\d+){1,2}\\b|\\(\\d+,\\d+\\)|\\b(?=[a-f]*\\d)[\\da-f]{7,}\\b|\\b0x\\p{XDigit}+|\\b\\d+(?:\\.\\d+)? ?m?s\\b|\\bline \\d+|\\d{4}[-/]\\d\\d[-/]\\d\\d\\S*|\\d{5,}|tmp\\.?\\w{6,}");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    /** As a program reports its own failure, at the very start of a line. */
    private static final Pattern REPORT = Pattern.compile(
            "(?:(?i:error|fatal|panic)|[\\w.]*(?:Error|Exception)|\\(eval\\)|zsh|bash|sh)(?::\\d+)?: \\S");

    private static final Pattern SPEAKER = Pattern.compile("([\\w.-]+): \\S");
    private static final Pattern IN_CODE = Pattern.compile("\\.\\w+(?::\\d+:\\d+|\\(\\d+,\\d+\\))");
    private static final Pattern NAME = Pattern.compile(
            "(?<!\\w)['\"`]([^'\"`]{2,80})['\"`](?!\\w)|: ([\\w.-]{2,})$|\\b(?!\\w*(?:Error|Exception)\\b)(\\w*(?:[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]|[a-z]\\.[A-Z])\\w*)");

    private static final int LINES_AT_EACH_END = 3;

    private ErrorLines() {}

    /** The lines of a failed command that somebody might ask about, the main one first. With no known form, those at both ends. */
    static List<String> ofFailure(String output) {
        List<String> known = all(output);
        List<String> lines = telling(output);
        return Stream.of(
                        main(output).stream(),
                        known.stream(),
                        IntStream.range(0, lines.size())
                                .filter(at ->
                                        known.isEmpty() && Math.min(at, lines.size() - 1 - at) < LINES_AT_EACH_END)
                                .mapToObj(lines::get))
                .flatMap(some -> some)
                .distinct()
                .toList();
    }

    /** The errors in an output that is mostly data, such as a file that was printed: those that a program of the line reported. */
    static List<String> reportedBy(String command, String output) {
        List<String> programs = List.of(command.split("[\\s;|&(/]+", -1));
        return output.lines()
                .filter(line -> {
                    Matcher speaker = SPEAKER.matcher(line);
                    return REPORT.matcher(line).lookingAt()
                            || (speaker.lookingAt()
                                    && (programs.contains(speaker.group(1))
                                            || CAUSE.matcher(line).find()));
                })
                .flatMap(line -> telling(line).stream())
                .distinct()
                .toList();
    }

    /** Whether a compiler or a linter points at the very place that is wrong. A test points at where it noticed. */
    static boolean pointsAtCode(String line) {
        return IN_CODE.matcher(line).find();
    }

    /** The particular things that the line speaks of: what it quotes, what it ends in, and identifiers. */
    static Set<String> names(String line) {
        return NAME.matcher(line.replaceFirst("^.*?\\.\\w+(?::\\d+){1,2}:?(?= )", ":"))
                .results()
                .flatMap(name -> IntStream.rangeClosed(1, 3).mapToObj(name::group))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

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
        List<String> words = split(steady);
        // Of a stack frame or a bare code, the details are all that tells one from another.
        return words.size() > 1 ? words : split(message);
    }

    private static List<String> split(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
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
