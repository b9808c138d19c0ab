package dev.loci.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passwords that an address holds by position. Those that it holds by name, as JDBC and ADO do, are {@link Assignments}. */
final class ConnectionStrings implements SecretRule {
    private static final int LONGEST_LOGIN = 128;

    /**
     * A password may hold a raw {@code @}, so it runs to the last one before the host. It may hold a slash too, unless it could be a
     * port with a path.
     */
    private static final Pattern URL = Pattern.compile("[^\\s/:\"'<>\\[]{0,256}+:"
            + "([^\\s/\"<>]{1,512}(?=@)|(?!\\d++/)[\\w+=.~!*-]{1,64}+/[\\w+/=.~!*-]{0,128}+)@(?=[\\w\\[$/{])");

    private static final Pattern URL_WITH_TOKEN = Pattern.compile("([\\w-]{20,512}+)(?::|:x-oauth-basic)?@\\w");
    private static final Pattern ORACLE = Pattern.compile("\\w{1,64}+/([^\\s@/]{1,128}+)@");
    private static final Pattern PGPASS =
            Pattern.compile("[\\w*-]{1,64}+:[a-zA-Z_*][\\w.-]{0,64}+:([^\\s\"']{1,128}+)");

    @Override
    public List<String> cues() {
        return List.of("://", "@tcp(", "@unix(", ":thin:", ":oci:", ":5432:");
    }

    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        int after = at + cue.length();
        switch (cue) {
            case "://" -> {
                Matcher token = URL_WITH_TOKEN.matcher(text).region(after, text.length());
                if (token.lookingAt() && Randomness.isGenerated(token.group(1))) {
                    found.add(new Secret(token.start(1), token.end(1)));
                } else {
                    password(URL, text, after, found);
                }
            }
            case ":thin:", ":oci:" -> password(ORACLE, text, after, found);
            case ":5432:" -> password(PGPASS, text, after, found);
            default -> beforeProtocol(text, at, found);
        }
        return after;
    }

    private static void password(Pattern login, String text, int from, List<Secret> found) {
        Matcher match = login.matcher(text).region(from, text.length());
        if (match.lookingAt() && !Value.isPlaceholder(match.group(1))) {
            found.add(new Secret(match.start(1), match.end(1)));
        }
    }

    /** Go's {@code user:password@tcp(host)}. */
    private static void beforeProtocol(String text, int end, List<Secret> found) {
        int start = end;
        while (start > 0 && end - start < LONGEST_LOGIN && " \t\n\"'`(/".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        int password = text.indexOf(':', start, end) + 1;
        if (password > 0 && password < end && !Value.isPlaceholder(text.substring(password, end))) {
            found.add(new Secret(password, end));
        }
    }
}
