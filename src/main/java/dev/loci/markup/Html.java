package dev.loci.markup;

import dev.loci.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Plain text as HTML. */
public final class Html {
    private Html() {}

    /** Safe between tags, and inside a quoted attribute that is no address. */
    public static String escape(String text) {
        var html = new StringBuilder(text.length() + 16);
        escape(text, 0, text.length(), html);
        return html.toString();
    }

    /** The same with those places marked. They must be in order. */
    public static String marked(String text, List<Span> places) {
        var html = new StringBuilder();
        int at = 0;
        for (Span place : places) {
            int start = Math.max(at, place.start());
            if (place.end() > start) {
                escape(text, at, start, html);
                html.append("<mark>");
                escape(text, start, place.end(), html);
                html.append("</mark>");
                at = place.end();
            }
        }
        escape(text, at, text.length(), html);
        return html.toString();
    }

    /** The text with two signs around each place. The places must be in order, and may overlap. */
    static String enclose(String text, List<Span> places, String before, String after) {
        var enclosed = new StringBuilder();
        int at = 0;
        for (Span place : places) {
            int start = Math.max(at, place.start());
            if (place.end() > start) {
                enclosed.append(text, at, start)
                        .append(before)
                        .append(text, start, place.end())
                        .append(after);
                at = place.end();
            }
        }
        return enclosed.append(text, at, text.length()).toString();
    }

    /** The styles, light and dark, for all that this package makes. Markdown belongs in an element of class {@code prose}. */
    public static String stylesheet() {
        try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream("markup.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void escape(String text, int from, int until, StringBuilder html) {
        for (int at = from; at < until; at++) {
            char c = text.charAt(at);
            switch (c) {
                case '&' -> html.append("&amp;");
                case '<' -> html.append("&lt;");
                case '>' -> html.append("&gt;");
                case '"' -> html.append("&quot;");
                case '\'' -> html.append("&#39;");
                case '\0' -> html.append('\uFFFD');
                default -> html.append(c);
            }
        }
    }
}
