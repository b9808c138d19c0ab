package dev.loci.redact;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a person put between {@code <private>} and {@code </private>}. */
final class PrivateSpans {
    /** A tag that stands alone in backticks is being talked about. */
    private static final Pattern TAG = Pattern.compile("(?<!`)</?private>|</?private>(?!`)", Pattern.CASE_INSENSITIVE);

    private PrivateSpans() {}

    /** One that is never closed runs to the end: better to hide too much than half a secret. */
    static @Nullable Secret at(String text, int at) {
        Matcher tag = TAG.matcher(text).useTransparentBounds(true).region(at, text.length());
        if (!tag.lookingAt() || isTypeArgument(text, tag)) {
            return null;
        }
        int depth = 1;
        while (depth > 0 && tag.find()) {
            depth += text.charAt(tag.start() + 1) == '/' ? -1 : isTypeArgument(text, tag) ? 0 : 1;
        }
        return new Secret(at, depth == 0 ? tag.end() : text.length());
    }

    /** As in {@code PKey<Private>}: it has a capital, clings to a name, and the next tag does not close it. */
    private static boolean isTypeArgument(String text, MatchResult tag) {
        String name = tag.group().substring(1);
        int at = tag.start();
        boolean clings = text.startsWith("::", at - 2)
                || (at > 0 && (Redactor.isLetterOrDigit(text.charAt(at - 1)) || text.charAt(at - 1) == '_'));
        if (!clings || name.equals("private>")) {
            return false;
        }
        Matcher next = TAG.matcher(text);
        return !(next.find(tag.end()) && next.group().equals("</" + name));
    }
}
