package dev.loci.clients;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pair of tags in a message, with what is between them.
 *
 * @param whole with its tags
 * @param first whether nothing is kept before it
 * @param apart whether it starts a line outside a code block, or follows one that was replaced. Any other is being talked about
 * @param last whether it ends the message
 */
public record Element(String whole, String content, boolean first, boolean apart, boolean last) {
    private static final String FENCE = "```";
    private static final Pattern FENCE_OR_TAG =
            Pattern.compile("(?m)^" + FENCE + "|<([A-Za-z][\\w:-]{0,79})(?: [^<>\\n]{0,2000})?>");
    private static final int LONGEST_CLOSING = 120;

    public boolean startsWith(Pattern opening) {
        return opening.matcher(whole).lookingAt();
    }

    /** Replaces the elements that open so by what the function gives. Null leaves one as it is. */
    public static String replace(String text, Pattern opening, Function<Element, @Nullable String> replacement) {
        if (!text.contains("</")) {
            return text;
        }
        var kept = new StringBuilder();
        Set<String> neverClosed = new HashSet<>();
        Matcher tag = FENCE_OR_TAG.matcher(text);
        Matcher wanted = opening.matcher(text);
        int length = text.stripTrailing().length();
        int copied = 0;
        boolean fenced = false;
        for (int from = 0; tag.find(from); ) {
            from = tag.end();
            String name = tag.group(1);
            if (name == null) {
                fenced = !fenced;
            } else if (!neverClosed.contains(name)
                    && wanted.region(tag.start(), text.length()).lookingAt()) {
                int close = closing(text, name, from);
                if (close < 0) {
                    neverClosed.add(name);
                    continue;
                }
                int end = text.indexOf('>', close) + 1;
                int before = tag.start();
                boolean startsLine = false;
                for (; before > copied && Character.isWhitespace(text.charAt(before - 1)); before--) {
                    startsLine |= text.charAt(before - 1) == '\n';
                }
                String instead = replacement.apply(new Element(
                        text.substring(tag.start(), end),
                        text.substring(from, close),
                        before == copied && kept.isEmpty(),
                        !fenced && (startsLine || before == copied),
                        end == length));
                if (instead != null) {
                    kept.append(text, copied, instead.isEmpty() ? before : tag.start())
                            .append(instead);
                    copied = end;
                }
                from = end;
            }
        }
        return copied == 0
                ? text
                : kept.append(text, copied, text.length()).toString().strip();
    }

    /** Takes out the elements that open so and stand apart. */
    public static String without(String text, Pattern opening) {
        return replace(text, opening, element -> element.apart() ? "" : null);
    }

    /** Where the closing tag starts, which may repeat the attributes; -1 if there is none. */
    private static int closing(String text, String name, int from) {
        String start = "</" + name;
        for (int at = text.indexOf(start, from); at >= 0; at = text.indexOf(start, at + 1)) {
            int after = at + start.length();
            if (text.startsWith(">", after)
                    || (text.startsWith(" ", after)
                            && text.indexOf('>', after, Math.min(text.length(), after + LONGEST_CLOSING)) >= 0)) {
                return at;
            }
        }
        return -1;
    }
}
