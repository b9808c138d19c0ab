package dev.loci.recall;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.loci.model.Cancellation;
import dev.loci.model.LociException;
import dev.loci.text.SafePatterns;
import dev.loci.text.Span;
import java.util.ArrayList;
import java.util.List;

/** A pattern that a user wrote. */
final class UserPattern {
    /** The largest pattern gets through this many characters in a moment. */
    private static final int STRETCH = 4096;

    private final Pattern pattern;

    UserPattern(String text) {
        if (SafePatterns.isTooLarge(text)) {
            throw LociException.usage(
                    "The pattern exceeds " + SafePatterns.LIMIT + ". Use * or + in place of some of its counts.");
        }
        try {
            pattern = Pattern.compile(text, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw LociException.usage(
                    "The pattern is not valid RE2: %s: %s. Without --regex it is searched as plain text."
                            .formatted(e.getDescription(), e.getPattern()));
        }
    }

    /** The first matches in the text. */
    List<Span> find(String text, int most) {
        Cancellation.check();
        var spans = new ArrayList<Span>();
        Matcher match = pattern.matcher(text.length() > STRETCH ? new Watched(text) : text);
        try {
            while (spans.size() < most && match.find()) {
                spans.add(new Span(match.start(), match.end()));
            }
        } catch (StackOverflowError e) {
            // RE2/J follows a row of optional parts by recursion.
            throw LociException.usage("The pattern has too many optional parts in a row. Use * in their place.");
        }
        return spans;
    }

    /** One long text can take minutes, and reading it is the only point at which RE2/J can be stopped. */
    private record Watched(String text) implements CharSequence {
        @Override
        public char charAt(int at) {
            if (at % STRETCH == 0) {
                Cancellation.check();
            }
            return text.charAt(at);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
