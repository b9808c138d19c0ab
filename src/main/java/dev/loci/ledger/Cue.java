package dev.loci.ledger;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A turn of phrase, in any case. Patterns match whole words, and an apostrophe in one may be missing from the text. */
final class Cue {
    private final Pattern pattern;

    /** Each alternative is a regular expression. */
    Cue(String... alternatives) {
        pattern = Pattern.compile(
                "(?<![\\w'-])(?:" + String.join("|", alternatives).replace("'", "['’]?")
                        + ")(?:(?<!\\w)|(?![\\w'’]|-\\w))",
                Pattern.CASE_INSENSITIVE);
    }

    boolean isIn(String text) {
        return pattern.matcher(text).find();
    }

    boolean opens(String text) {
        return pattern.matcher(text).lookingAt();
    }

    /** What follows it, if the text opens with it. */
    Optional<String> afterOpening(String text) {
        Matcher match = pattern.matcher(text);
        return match.lookingAt() ? Optional.of(rest(text, match.end())) : Optional.empty();
    }

    /** What follows its first occurrence. */
    Optional<String> after(String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? Optional.of(rest(text, match.end())) : Optional.empty();
    }

    /** What precedes its first occurrence; all of the text if there is none. */
    String before(String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? text.substring(0, match.start()).strip() : text;
    }

    /** The text without however many of these it opens with. */
    String skip(String text) {
        String rest = text;
        Matcher match = pattern.matcher(rest);
        while (match.reset(rest).lookingAt() && match.end() > 0) {
            rest = rest(rest, match.end());
        }
        return rest;
    }

    private static String rest(String text, int from) {
        int start = from;
        while (start < text.length() && isPause(text, start)) {
            start++;
        }
        return text.substring(start);
    }

    /** A dot or a hyphen that touches the next word belongs to it, as in ".env" and "--force". */
    private static boolean isPause(String text, int at) {
        char character = text.charAt(at);
        boolean loose = at + 1 == text.length() || text.charAt(at + 1) == ' ';
        return " ,:;!—–".indexOf(character) >= 0 || (loose && (character == '.' || character == '-'));
    }
}
