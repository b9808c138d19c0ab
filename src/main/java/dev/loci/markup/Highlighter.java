package dev.loci.markup;

import java.util.Locale;

/** Source code as HTML, with comments, strings, numbers and keywords told apart. It reads each character once. */
public final class Highlighter {
    private final String code;
    private final Syntax language;
    private final StringBuilder html = new StringBuilder();
    private int at;

    private Highlighter(String code, Syntax language) {
        this.code = code;
        this.language = language;
    }

    /** A {@code pre} element. The language is a fence's name or a file's ending; an unknown one gets no colours. */
    public static String toHtml(String code, String language) {
        String name = language.strip().split("[\\s,:{]", 2)[0].toLowerCase(Locale.ROOT);
        if (name.equals("diff") || name.equals("patch")) {
            return Diff.toHtml(code);
        }
        String text = code.stripTrailing();
        return "<pre class=\"code\" tabindex=\"0\"><code>"
                + Syntax.named(name)
                        .map(known -> new Highlighter(text, known).highlight())
                        .orElseGet(() -> Html.escape(text))
                + "</code></pre>\n";
    }

    private String highlight() {
        while (at < code.length()) {
            char c = code.charAt(at);
            int comment = language.endOfComment(code, at);
            if (comment > at) {
                take(comment, "comment");
            } else if (language.isQuote(c)) {
                take(endOfString(c), "string");
            } else if (Character.isJavaIdentifierPart(c)) {
                int end = endOfWord();
                take(
                        end,
                        Character.isDigit(c) ? "number" : language.isKeyword(code.substring(at, end)) ? "keyword" : "");
            } else {
                take(at + 1, "");
            }
        }
        return html.toString();
    }

    private int endOfWord() {
        int end = at;
        while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
            end++;
        }
        return end;
    }

    /** A quote that is never closed colours only its own line. */
    private int endOfString(char quote) {
        String triple = String.valueOf(quote).repeat(3);
        if (code.startsWith(triple, at)) {
            int close = code.indexOf(triple, at + 3);
            return close < 0 ? code.length() : close + 3;
        }
        int end = at + 1;
        while (end < code.length() && code.charAt(end) != quote && (quote == '`' || code.charAt(end) != '\n')) {
            end += code.charAt(end) == '\\' ? 2 : 1;
        }
        return Math.min(code.length(), end + 1);
    }

    private void take(int end, String kind) {
        if (kind.isEmpty()) {
            Html.escape(code, at, end, html);
        } else {
            Html.escape(
                    code, at, end, html.append("<span class=\"").append(kind).append("\">"));
            html.append("</span>");
        }
        at = end;
    }
}
