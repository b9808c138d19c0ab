package dev.loci.markup;

import dev.loci.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.HtmlWriter;

/**
 * Markdown as HTML. Raw HTML is shown as text, an image becomes a link, and only web and mail addresses can be followed.
 * Line breaks stay, as they do in a chat.
 */
public final class Markdown {
    /** Longer or deeper text is a pasted log or an attack on the parser, and is shown as it was typed. */
    private static final int LONGEST = 100_000;

    private static final int DEEPEST = 60;

    private static final String START = "\uFDD0";
    private static final String END = "\uFDD1";
    private static final Pattern PLACE = Pattern.compile(START + "|" + END);
    private static final String SIGNS = "*`~| ";

    /** Its group is what follows the signs of a block; a fence or a rule has nothing else. */
    private static final Pattern LINE =
            Pattern.compile("(?m)^[ \\t>]*+(?:(?:```|~~~).*+|[-|:= ]++$|(?:[-*+]|#{1,6}|\\d{1,9}[.)]) )?+(.*+)");

    private static final Pattern TAG = Pattern.compile("<[^>]*>");

    private static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.create(),
            StrikethroughExtension.builder().requireTwoTildes(true).build());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .softbreak("<br>\n")
            .nodeRendererFactory(Guarded::new)
            .attributeProviderFactory(_ -> (_, _, attributes) -> markAlignment(attributes))
            .build();

    private Markdown() {}

    public static String toHtml(String text) {
        if (text.length() <= LONGEST) {
            Node document = PARSER.parse(text);
            if (!isTooDeep(document)) {
                return RENDERER.render(document);
            }
        }
        return "<pre class=\"plain\">" + Html.escape(text) + "</pre>\n";
    }

    /** The same for a quote, which may start inside code that {@code fence} opened before it. */
    public static String quoteToHtml(String fence, String quote, List<Span> places) {
        String start = fence.isEmpty() ? "" : fence + "\n";
        return toHtml(
                start + quote,
                places.stream()
                        .map(it -> new Span(it.start() + start.length(), it.end() + start.length()))
                        .toList());
    }

    /** The same with those places of the text marked. They must be in order. */
    public static String toHtml(String text, List<Span> places) {
        // Two noncharacters carry the places through the parser. Where they end up inside a tag, they are dropped.
        String html = toHtml(Html.enclose(PLACE.matcher(text).replaceAll("\uFFFD"), wordsIn(text, places), START, END));
        return TAG.matcher(html)
                .replaceAll(tag ->
                        Matcher.quoteReplacement(PLACE.matcher(tag.group()).replaceAll("")))
                .replace(START, "<mark>")
                .replace(END, "</mark>");
    }

    /** The places line by line, without the signs around their words: a mark before those would keep them from being read as Markdown. */
    private static List<Span> wordsIn(String text, List<Span> places) {
        List<Span> words = new ArrayList<>();
        for (Span place : places) {
            Matcher line = LINE.matcher(text).region(text.lastIndexOf('\n', place.start() - 1) + 1, text.length());
            while (line.find() && line.start() < place.end()) {
                int start = Math.max(place.start(), line.start(1));
                int end = Math.min(place.end(), line.end());
                while (start < end && SIGNS.indexOf(text.charAt(start)) >= 0) {
                    start++;
                }
                while (start < end && SIGNS.indexOf(text.charAt(end - 1)) >= 0) {
                    end--;
                }
                words.add(new Span(start, Math.max(start, end)));
            }
        }
        return words;
    }

    private static void markAlignment(Map<String, String> attributes) {
        String alignment = attributes.remove("align");
        if (alignment != null) {
            attributes.put("class", alignment);
        }
    }

    /** Walks without recursion, which is what the renderer cannot do. */
    private static boolean isTooDeep(Node document) {
        Node node = document;
        int depth = 0;
        while (depth <= DEEPEST) {
            if (node.getFirstChild() != null) {
                node = node.getFirstChild();
                depth++;
                continue;
            }
            while (node.getNext() == null) {
                if (node.getParent() == null) {
                    return false;
                }
                node = node.getParent();
                depth--;
            }
            node = node.getNext();
        }
        return true;
    }

    private record Guarded(HtmlNodeRendererContext context) implements NodeRenderer {
        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(
                    Link.class,
                    Image.class,
                    Heading.class,
                    Emphasis.class,
                    StrongEmphasis.class,
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class);
        }

        @Override
        public void render(Node node) {
            HtmlWriter html = context.getWriter();
            switch (node) {
                case Link link -> link(link, link.getDestination(), "");
                case Image image -> link(image, image.getDestination(), "Image: ");
                // The page's own headings come first in its outline.
                case Heading heading -> within("h" + Math.min(6, heading.getLevel() + 2), Map.of(), "", heading);
                case Emphasis emphasis -> emphasis(emphasis, "em", emphasis.getOpeningDelimiter());
                case StrongEmphasis strong -> emphasis(strong, "strong", strong.getOpeningDelimiter());
                case FencedCodeBlock code ->
                    html.raw(Highlighter.toHtml(code.getLiteral(), Objects.requireNonNullElse(code.getInfo(), "")));
                case IndentedCodeBlock code -> html.raw(Highlighter.toHtml(code.getLiteral(), ""));
                default -> throw new IllegalArgumentException(node.toString());
            }
        }

        /** Among programmers, underscores belong to a name, and stars next to a slash or before an extension to a pattern. */
        private void emphasis(Node node, String tag, String signs) {
            String before = node.getPrevious() instanceof Text text ? text.getLiteral() : "";
            String inside = node.getFirstChild() instanceof Text text ? text.getLiteral() : "";
            if (signs.startsWith("_")
                    || before.endsWith("/")
                    || (signs.equals("*") && (inside.startsWith(".") || inside.startsWith("/")))
                    || inside.startsWith("/*")) {
                context.getWriter().text(signs);
                children(node);
                context.getWriter().text(signs);
            } else {
                within(tag, Map.of(), "", node);
            }
        }

        private void link(Node node, String address, String label) {
            String lower = address.toLowerCase(Locale.ROOT);
            if (lower.startsWith("https://") || lower.startsWith("http://") || lower.startsWith("mailto:")) {
                within("a", Map.of("href", address, "rel", "noopener noreferrer", "target", "_blank"), label, node);
            } else {
                within("span", Map.of("class", "reference", "title", address), label, node);
            }
        }

        private void within(String tag, Map<String, String> attributes, String label, Node parent) {
            HtmlWriter html = context.getWriter();
            html.tag(tag, new TreeMap<>(attributes));
            html.text(label);
            children(parent);
            html.tag("/" + tag);
        }

        private void children(Node parent) {
            for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
                context.render(child);
            }
        }
    }
}
