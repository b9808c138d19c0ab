package dev.loci.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the person put between {@code <private>} and {@code </private>}. A span that is never closed runs to the end. */
final class PrivateSpans implements SecretRule {
    /** A tag that stands alone in backticks is being talked about. */
    private static final Pattern TAG = Pattern.compile("(?!(?<=`)</?private>`)<(/?)private>", Pattern.CASE_INSENSITIVE);

    @Override
    public List<String> cues() {
        return List.of("<private>");
    }

    @Override
    public boolean ignoresCase() {
        return true;
    }

    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        int lastClosedType = text.lastIndexOf("</Private>");
        int start = at;
        int depth = 0;
        for (Matcher tag = TAG.matcher(text).useTransparentBounds(true).region(at, text.length()); tag.find(); ) {
            if (!tag.group(1).isEmpty()) {
                if (depth > 0 && --depth == 0) {
                    found.add(new Secret(start, tag.end()));
                }
            } else if (tag.start() < lastClosedType || !isTypeArgument(text, tag.start())) {
                start = depth++ == 0 ? tag.start() : start;
            }
        }
        if (depth > 0) {
            found.add(new Secret(start, text.length()));
        }
        return text.length();
    }

    /** As in {@code PKey<Private>} or {@code Rsa::<Private>}. */
    private static boolean isTypeArgument(String text, int at) {
        return !text.startsWith("<private>", at)
                && (!Alphabet.WORD.breaksBefore(text, at) || text.startsWith("::", at - 2));
    }
}
