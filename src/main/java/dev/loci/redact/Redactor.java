package dev.loci.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces provider keys, tokens, private keys, passwords and {@code <private>} spans with {@link #MARK}.
 *
 * <p>Every imported byte of text passes through, so there is one scan for the few characters that can start a secret,
 * and patterns run only there. Redacting twice gives the same text as redacting once.
 */
public final class Redactor {
    public static final String MARK = "[REDACTED]";

    private static final Pattern PRIVATE_KEY_START =
            Pattern.compile("-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----");
    private static final Pattern PRIVATE_KEY_END =
            Pattern.compile("-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----");

    /** A password may hold a raw {@code @}, so it runs to the last one before the host. */
    private static final Pattern URL_PASSWORD =
            Pattern.compile("://[^\\s/:@\"'<>]{0,256}+:([^\\s/\"<>]{1,512})@(?=[\\w\\[])");

    private Redactor() {}

    public static String redact(String text) {
        // Taking a secret out can leave its neighbours in the shape of another one.
        String before = text;
        String after = redactOnce(text);
        while (!after.equals(before)) {
            before = after;
            after = redactOnce(after);
        }
        return after;
    }

    private static String redactOnce(String text) {
        StringBuilder redacted = null;
        int copied = 0;
        boolean inWord = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean wordCharacter = isLetterOrDigit(c);
            Secret secret = wordCharacter ? (inWord ? null : atWord(text, at)) : atMark(text, at, c);
            // In escaped text such as "\nsk-…" the letter after the backslash is no part of the word.
            inWord = wordCharacter && !(at > 0 && text.charAt(at - 1) == '\\');
            if (secret != null) {
                redacted = redacted == null ? new StringBuilder() : redacted;
                redacted.append(text, copied, secret.start()).append(MARK);
                copied = secret.end();
                at = copied - 1;
                inWord = false;
            }
        }
        return redacted == null
                ? text
                : redacted.append(text, copied, text.length()).toString();
    }

    private static @Nullable Secret atWord(String text, int at) {
        Secret token = KnownTokens.at(text, at);
        return token != null ? token : Assignments.afterWord(text, at);
    }

    private static @Nullable Secret atMark(String text, int at, char mark) {
        return switch (mark) {
            case '<' -> text.regionMatches(true, at, "<priv", 0, 5) ? PrivateSpans.at(text, at) : null;
            case '-' ->
                text.startsWith("-----B", at)
                        ? span(text, at, PRIVATE_KEY_START, PRIVATE_KEY_END)
                        : Assignments.afterFlag(text, at);
            case ':' -> text.startsWith("://", at) ? urlPassword(text, at) : Assignments.afterSign(text, at);
            case '=' -> Assignments.afterSign(text, at);
            default -> null;
        };
    }

    /** A span that is never closed runs to the end: better to hide too much than half a key. */
    private static @Nullable Secret span(String text, int at, Pattern opening, Pattern closing) {
        Matcher open = opening.matcher(text).region(at, text.length());
        if (!open.lookingAt()) {
            return null;
        }
        Matcher close = closing.matcher(text);
        int end = open.end();
        int depth = 1;
        while (depth > 0 && close.find(end)) {
            depth += (int) opening.matcher(text)
                            .region(end, close.start())
                            .results()
                            .count()
                    - 1;
            end = close.end();
        }
        return new Secret(at, depth == 0 ? end : text.length());
    }

    private static @Nullable Secret urlPassword(String text, int at) {
        Matcher url = URL_PASSWORD.matcher(text).region(at, text.length());
        return url.lookingAt() && !Assignments.isPlaceholder(url.group(1))
                ? new Secret(url.start(1), url.end(1))
                : null;
    }

    static boolean isLetterOrDigit(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    }
}
