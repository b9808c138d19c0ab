package dev.loci.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;

/** Patterns from users. RE2 matches in linear time, but nested counts such as {@code (a{999}){999}} explode when compiled. */
public final class SafePatterns {
    private static final int LONGEST = 4000;
    private static final int LARGEST_EXPANDED = 10_000;
    private static final int DEEPEST = 50;

    /** The limits in words. */
    public static final String LIMIT = "the limit of %d characters, %d once its repeats are written out, or %d levels"
            .formatted(LONGEST, LARGEST_EXPANDED, DEEPEST);

    private SafePatterns() {}

    public static boolean isTooLarge(String regex) {
        return regex.length() > LONGEST || expandsTooFar(regex);
    }

    /** Compiles a pattern, or reports at that line that it is wrong or too large. */
    public static Pattern compile(String regex, boolean ignoreCase, int line) throws Malformed {
        String shown = Texts.oneLine(regex, 60);
        if (isTooLarge(regex)) {
            throw new Malformed(line, "the pattern '%s' exceeds %s".formatted(shown, LIMIT));
        }
        try {
            return Pattern.compile(regex, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new Malformed(
                    line,
                    "the pattern '%s' cannot be used (%s). Patterns are RE2's, without look-around or back-references"
                            .formatted(shown, e.getDescription()));
        }
    }

    /** The expression for a glob, which may match from any folder of a path. */
    public static String ofGlob(String glob) {
        var regex = new StringBuilder("(?:^|/)");
        int braces = 0;
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            if (glob.startsWith("**", at)) {
                boolean folders = glob.startsWith("**/", at);
                regex.append(folders ? "(?:.*/)?" : ".*");
                at += folders ? 2 : 1;
            } else if (c == '{' || (c == '}' && braces > 0)) {
                braces += c == '{' ? 1 : -1;
                regex.append(c == '{' ? "(?:" : ")");
            } else {
                regex.append(
                        c == '*'
                                ? "[^/]*"
                                : c == '?' ? "[^/]" : c == ',' && braces > 0 ? "|" : Pattern.quote(String.valueOf(c)));
            }
        }
        return regex.append('$').toString();
    }

    private static boolean expandsTooFar(String regex) {
        var enclosing = new ArrayDeque<Long>();
        long size = 0;
        long last = 0;
        // One token at a time: an escape, a character class, a count, or any other character.
        var tokens = Pattern.compile(
                        "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]])*]|\\{(\\d{1,9})(?:,(\\d{0,9}))?}|.")
                .matcher(regex);
        while (tokens.find() && size <= LARGEST_EXPANDED && enclosing.size() <= DEEPEST) {
            if (tokens.group(1) != null) {
                String most = tokens.group(2) == null || tokens.group(2).isEmpty() ? tokens.group(1) : tokens.group(2);
                long times = Math.max(1, Long.parseLong(most));
                size += last * (times - 1);
                last *= times;
            } else if (tokens.group().equals("(")) {
                enclosing.push(size);
                size = 0;
            } else if (tokens.group().equals(")") && !enclosing.isEmpty()) {
                last = size;
                size += enclosing.pop();
            } else {
                last = tokens.group().startsWith("\\Q") ? tokens.group().length() : 1;
                size += last;
            }
        }
        return size > LARGEST_EXPANDED || enclosing.size() > DEEPEST;
    }
}
