package dev.loci.recall;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.loci.model.LociException;
import java.util.regex.MatchResult;

/** Compiles a pattern that a user wrote. */
final class UserPattern {
    private static final java.util.regex.Pattern COUNTED =
            java.util.regex.Pattern.compile("(\\))?\\{(?:\\d*,)?(\\d{1,4}),?}");
    private static final double LARGEST = 2_000_000;

    private UserPattern() {}

    static Pattern compile(String text) {
        if (expandedSize(text) > LARGEST) {
            throw LociException.usage("The pattern repeats too much. Use * or + in place of some of its counts.");
        }
        try {
            return Pattern.compile(text, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw LociException.usage(
                    "The pattern is not valid RE2: %s: %s. Without --regex it is searched as plain text."
                            .formatted(e.getDescription(), e.getPattern()));
        }
    }

    /** RE2/J writes counted repeats out in full, so counts on nested groups multiply. This is an upper bound. */
    private static double expandedSize(String text) {
        double groups = 1;
        int single = 1;
        for (MatchResult repeat : COUNTED.matcher(text).results().toList()) {
            int count = Math.max(1, Integer.parseInt(repeat.group(2)));
            if (repeat.group(1) == null) {
                single = Math.max(single, count);
            } else {
                groups *= count;
            }
        }
        return groups * single * text.length();
    }
}
