package dev.loci.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Credentials in HTTP's own headers, as sent, logged or set in code. Headers such as {@code X-Api-Key} are {@link Assignments}. */
final class Headers implements SecretRule {
    private static final String JOINT = "[\\\\\"'\\]]{0,4}+ {0,2}+(?:=>|[:=,]| ) {0,2}+[\\\\\"'`\\[]{0,4}+";
    private static final Pattern AUTHORIZATION =
            Pattern.compile(JOINT + "(?:([A-Za-z][\\w-]{1,24}+) )?([\\w.~+/:|-]{6,}+=*+)");
    private static final Pattern AFTER_SCHEME = Pattern.compile("(?:%20| )([\\w.~+/|-]{12,}+=*+)");
    private static final Pattern COOKIES = Pattern.compile("s?" + JOINT);
    private static final Pattern COOKIE = Pattern.compile("([\\w.-]{1,64}+)=([^\\s;,\"'`\\\\]*+)(?:; ?)?");
    private static final Pattern ATTRIBUTE = Pattern.compile("(?i)domain|path|expires");

    @Override
    public List<String> cues() {
        return List.of("authorization", "bearer", "basic", "cookie");
    }

    @Override
    public boolean ignoresCase() {
        return true;
    }

    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        int after = at + cue.length();
        return switch (cue) {
            case "authorization" -> authorization(text, after, found);
            case "cookie" -> cookies(text, after, found);
            default -> credentials(text, after, cue, found);
        };
    }

    private static int authorization(String text, int from, List<Secret> found) {
        Matcher header = AUTHORIZATION.matcher(text).region(from, text.length());
        if (!header.lookingAt()) {
            return from;
        }
        boolean withScheme = header.group(1) != null && header.start(1) > from + 1;
        String value = header.group(2);
        if (Randomness.isGenerated(value) || (withScheme && Randomness.isUnlikeAWord(value))) {
            found.add(new Secret(header.start(2), header.end(2)));
        }
        return header.end();
    }

    /** "Basic" also begins many a sentence. */
    private static int credentials(String text, int from, String scheme, List<Secret> found) {
        Matcher value = AFTER_SCHEME.matcher(text).region(from, text.length());
        if (!value.lookingAt()) {
            return from;
        }
        if (scheme.equals("basic")
                ? Randomness.isGenerated(value.group(1))
                : Randomness.isUnlikeAWord(value.group(1))) {
            found.add(new Secret(value.start(1), value.end(1)));
        }
        return value.end();
    }

    private static int cookies(String text, int from, List<Secret> found) {
        Matcher joint = COOKIES.matcher(text).region(from, text.length());
        return joint.lookingAt() ? cookieValues(text, joint.end(), found) : from;
    }

    /** The names stay, and so do values such as a language or a theme. Returns the end of the list. */
    static int cookieValues(String text, int from, List<Secret> found) {
        Matcher cookie = COOKIE.matcher(text);
        int end = from;
        while (cookie.region(end, text.length()).lookingAt()) {
            String value = cookie.group(2);
            if (Randomness.isUnlikeAWord(value)
                    && !Value.isPlaceholder(value)
                    && !ATTRIBUTE.matcher(cookie.group(1)).matches()) {
                found.add(new Secret(cookie.start(2), cookie.end(2)));
            }
            end = cookie.end();
        }
        return end;
    }
}
