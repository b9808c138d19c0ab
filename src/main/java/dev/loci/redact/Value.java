package dev.loci.redact;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What stands where a secret might: a quoted text, or a bare word. It is judged by its head, and read to its end only if it is
 * a secret, so that refusing one is cheap.
 */
record Value(String text, int start, String head, boolean quoted, int closingQuote) {
    private static final int HEAD = 64;
    private static final int LONGEST_ELEMENT = 512;
    private static final String QUOTES = "\"'`";

    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\[REDACTED|\\$[{(]|\\{\\{|#\\{|<|==|%\\(|(?:%[sv]|%\\w++%|[*.xX…•]++)$|(?i:your[-_ ])");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:env:)?\\w++|\\{[\\w.]++}");
    /** Passwords have these between letters and digits, and code seldom does. */
    private static final Pattern SYMBOLS = Pattern.compile("\\w[!@#$%^&*+]++\\w|[#%^@]\\w*+[^\\w.]");

    private static final Pattern CALL = Pattern.compile("[&*!@]?[\\w.:?$]*+[(\\[{<]");
    private static final Pattern CODE = Pattern.compile(
            "[&*$]?[A-Za-z_]\\w*+(?:(?:\\??\\.|::|->)[A-Za-z_]\\w*+)++\\W*+|\\W++"
                    + "|(?i:&?str|\\*?string|text|null|nil|none|true|false|undefined|required|optional|password|varchar|bool|boolean|any|await|new)\\W*+");

    static @Nullable Value at(String text, int at) {
        // SQL, Python and C# put a letter or a sign before some strings.
        boolean marked = at + 1 < text.length()
                && "NEb@".indexOf(text.charAt(at)) >= 0
                && "\"'".indexOf(text.charAt(at + 1)) >= 0;
        return unmarked(text, marked ? at + 1 : at);
    }

    /** The text of an XML element. */
    static @Nullable Value inElement(String text, int at) {
        int limit = Math.min(text.length(), at + LONGEST_ELEMENT);
        int end = at;
        while (end < limit && "<>\r\n".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        if (text.startsWith("]]>", end - 2) && end - 2 > at) {
            return enclosed(text, at, end - 2);
        }
        return text.startsWith("</", end) && end > at ? enclosed(text, at, end) : at(text, at);
    }

    private static Value enclosed(String text, int start, int end) {
        return new Value(text, start, text.substring(start, Math.min(end, start + HEAD)), true, end);
    }

    private static @Nullable Value unmarked(String text, int at) {
        int quoteAt = at;
        while (quoteAt - at < 3 && text.startsWith("\\", quoteAt)) {
            quoteAt++;
        }
        int start = at;
        if (quoteAt < text.length() && QUOTES.indexOf(text.charAt(quoteAt)) >= 0) {
            String quote = text.substring(at, quoteAt + 1);
            start = at + quote.length() * (text.startsWith(quote.repeat(3), at) ? 3 : 1);
            // Such a quote closes the string that the name stands in.
            if (start == text.length() || " \t\r\n,)".indexOf(text.charAt(start)) >= 0) {
                return null;
            }
            int end = closing(text, start, quote);
            if (end >= 0) {
                return end == start ? null : enclosed(text, start, end);
            }
        }
        int end = bareEnd(text, start, Math.min(text.length(), start + HEAD));
        return end == start ? null : new Value(text, start, text.substring(start, end), false, -1);
    }

    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(value).lookingAt()
                || (VARIABLE.matcher(value).matches() && !Randomness.isGenerated(value));
    }

    boolean isPlaceholder() {
        return isPlaceholder(head);
    }

    /** A call, a member or a type. What is generated can hold brackets and dots too. */
    boolean isCode() {
        return !quoted
                && (CALL.matcher(head).lookingAt() || CODE.matcher(head).matches())
                && (head.endsWith("(")
                        || head.contains("()")
                        || !(Randomness.isGenerated(head)
                                || SYMBOLS.matcher(head).find()));
    }

    /** Generated, and no path, address or sentence. */
    boolean isKey(int shortest) {
        // A prefix such as Laravel's, and percent signs, only say how it is encoded.
        return isKey(head.replace("base64:", "").replace("%", ""), shortest);
    }

    /** The same, after a user's name and a colon if it has those. */
    boolean isLogin(int shortest) {
        return isKey(head.substring(head.indexOf(':') + 1), shortest);
    }

    private static boolean isKey(String key, int shortest) {
        return key.length() >= shortest
                && Alphabet.ANY.end(key, 0, HEAD) == key.length()
                && (key.indexOf('=') < 0 || key.indexOf('=') >= key.length() - 2)
                && ".~".indexOf(key.charAt(0)) < 0
                && Randomness.isGenerated(key);
    }

    /** The character after a bare value. The end of the text, or of the head, counts as that of a line. */
    char next() {
        int end = start + head.length();
        return end == text.length() || head.length() == HEAD || text.charAt(end) == '\r' || text.startsWith("\\n", end)
                ? '\n'
                : text.charAt(end);
    }

    Secret whole() {
        return new Secret(
                start,
                quoted
                        ? closingQuote
                        : head.length() < HEAD ? start + head.length() : bareEnd(text, start, text.length()));
    }

    /** -1 if the line ends first. */
    private static int closing(String text, int from, String quote) {
        for (int at = from; at < text.length() && text.charAt(at) != '\n'; at++) {
            if (text.startsWith(quote, at)) {
                return at;
            }
            at += quote.length() == 1 && text.charAt(at) == '\\' && !text.startsWith("\n", at + 1) ? 1 : 0;
        }
        return -1;
    }

    private static int bareEnd(String text, int start, int limit) {
        int end = start;
        int opened = 0;
        for (; end < limit && !endsBareValue(text, end); end++) {
            opened += "([{".indexOf(text.charAt(end)) >= 0 ? 1 : 0;
        }
        // Brackets at the end close what the value stands in.
        while (opened == 0 && end > start && ")]}".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private static boolean endsBareValue(String text, int at) {
        return switch (text.charAt(at)) {
            case ' ', '\t', '\r', '\n', '"', '\'', '`' -> true;
            case '\\' -> at + 1 == text.length() || "nrt\"'\\\r\n".indexOf(text.charAt(at + 1)) >= 0;
            case '<' -> text.startsWith("/", at + 1);
            case ',', ';', '&' -> separatesSettings(text, at);
            default -> false;
        };
    }

    /** In a password these signs are followed by more of it, and in a list by a space or the next setting's name. */
    private static boolean separatesSettings(String text, int at) {
        if (at + 1 == text.length() || " \t\r\n\"'`\\&)}]".indexOf(text.charAt(at + 1)) >= 0) {
            return true;
        }
        int end = Alphabet.DOTTED.end(text, at + 1, 32);
        end = text.startsWith(" ", end) && text.charAt(at) == ';' ? Alphabet.ALNUM.end(text, end + 1, 32) : end;
        return end > at + 1
                && (text.startsWith("=", end) || text.startsWith(":", end) || text.startsWith("amp;", at + 1));
    }
}
