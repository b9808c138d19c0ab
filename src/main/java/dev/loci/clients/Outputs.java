package dev.loci.clients;

import dev.loci.text.Texts;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shortens what a command printed. */
final class Outputs {
    private static final int LONGEST_FAILURE = 2_000;
    private static final int LONGEST_OUTPUT = 600;
    private static final int MOST_ERROR_LINES = 10;
    private static final int LONGEST_LINE = 240;

    /** A pipe or a later command hides the status, and these show that the errors were wanted all the same. */
    private static final Pattern HIDES_FAILURE = Pattern.compile("2>&1|\\|& |\\| *(?:tail|tee)\\b");

    private static final Pattern ERROR_LINE = Pattern.compile(
            "\\s*+(?:\\[[\\w:-]++] )?(?:--- FAIL|FAIL|\\(fail\\)|not ok|E  |(?i:error|fatal|panic)\\b|\\w*(?:Error|Exception):|[^\\s:(]++(?::\\d++:\\d++|\\(\\d++,\\d++\\)): )");

    private Outputs() {}

    /** Keeps both ends and, where the command may have failed, the first error lines between them. */
    static String shorten(String output, String line, @Nullable Integer exitCode) {
        boolean failed = exitCode != null && exitCode != 0;
        int length = failed ? LONGEST_FAILURE : LONGEST_OUTPUT;
        if (output.length() <= length || !(failed || HIDES_FAILURE.matcher(line).find())) {
            return Texts.withoutMiddle(output, length);
        }
        // With the lines that the cuts go through.
        int from = output.lastIndexOf('\n', length / 2) + 1;
        int cut = output.indexOf('\n', output.length() - length / 2);
        int until = cut < 0 ? output.length() : cut;
        if (length / 2 - from > LONGEST_LINE || until - (output.length() - length / 2) > LONGEST_LINE) {
            // So long a line is kept in part, not dropped.
            from = Texts.start(output, length / 2).length();
            until = Texts.start(output, output.length() - length / 2).length();
        }
        String errors = output.substring(from, until)
                .lines()
                .map(each -> Texts.start(each, LONGEST_LINE))
                .filter(each -> ERROR_LINE.matcher(each).lookingAt())
                .distinct()
                .limit(MOST_ERROR_LINES)
                .collect(Collectors.joining("\n"));
        return errors.isEmpty()
                ? Texts.withoutMiddle(output, length)
                : String.join(
                        "\n…\n",
                        output.substring(0, from).stripTrailing(),
                        errors,
                        output.substring(until).stripLeading());
    }
}
