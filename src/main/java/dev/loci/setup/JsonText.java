package dev.loci.setup;

import dev.loci.disk.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/**
 * A JSON document that is edited as text, so that everything outside an edit keeps its very characters: order, spacing,
 * escapes and the spelling of numbers. Removing what was appended gives back the original.
 */
final class JsonText {
    /**
     * A value and where it stands. Its offsets hold for one version of the text.
     *
     * @param name its name if it is a member of an object, else empty
     * @param from where it begins, including that name
     */
    record Node(String name, int from, int start, int end, JsonToken token, List<Node> children) {
        boolean isObject() {
            return token == JsonToken.START_OBJECT;
        }

        boolean isArray() {
            return token == JsonToken.START_ARRAY;
        }

        List<Node> members(String wanted) {
            return children.stream().filter(child -> child.name.equals(wanted)).toList();
        }

        /** Of members with the same name the last one counts, as it does in JavaScript. */
        Optional<Node> member(String wanted) {
            return members(wanted).reversed().stream().findFirst();
        }
    }

    private static final ObjectReader STRICT = Json.MAPPER.reader();
    private static final ObjectReader WITH_COMMENTS =
            STRICT.withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA);
    private static final Pattern COMMENT_OR_COMMA = Pattern.compile("(//[^\\r\\n]*|/\\*.*?\\*/)|,", Pattern.DOTALL);

    private final ObjectReader dialect;
    private final String text;
    private final Node root;

    /** @throws JacksonException if the text is not exactly one JSON value */
    JsonText(String text) {
        this(text, STRICT);
    }

    /** Also takes comments and trailing commas, as editors do. */
    static JsonText withComments(String text) {
        return new JsonText(text, WITH_COMMENTS);
    }

    /** Where a parser stopped and why, to follow a clause such as "it is not JSON". */
    static String fault(JacksonException e) {
        return (e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr()) + ": "
                + e.getOriginalMessage();
    }

    private JsonText(String text, ObjectReader dialect) {
        this.dialect = dialect;
        this.text = text;
        try (JsonParser parser = dialect.createParser(text.toCharArray())) {
            if (parser.nextToken() == null) {
                throw new StreamReadException(parser, "it holds no value");
            }
            root = read(parser, "", offset(parser));
            if (parser.nextToken() != null) {
                throw new StreamReadException(parser, "there is more after the end of the settings");
            }
        }
    }

    private static Node read(JsonParser parser, String name, int from) {
        JsonToken token = parser.currentToken();
        int start = offset(parser);
        var children = new ArrayList<Node>();
        if (token.isStructStart()) {
            while (!parser.nextToken().isStructEnd()) {
                int childFrom = offset(parser);
                String childName = "";
                if (parser.hasToken(JsonToken.PROPERTY_NAME)) {
                    childName = parser.currentName();
                    parser.nextToken();
                }
                children.add(read(parser, childName, childFrom));
            }
        }
        parser.finishToken();
        int end = token == JsonToken.VALUE_STRING
                ? (int) parser.currentLocation().getCharOffset()
                : offset(parser) + parser.getStringLength();
        return new Node(name, from, start, end, token, children);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    String text() {
        return text;
    }

    Node root() {
        return root;
    }

    JsonNode value(Node node) {
        return dialect.readTree(text.substring(node.start, node.end));
    }

    /** Adds a member to the end of an object, or an element to the end of an array, where the name is not used. */
    JsonText append(Node container, String name, JsonNode value) {
        String label = container.isObject() ? Json.MAPPER.writeValueAsString(name) + ":" : "";
        boolean empty = container.children.isEmpty();
        boolean onOneLine = !(empty ? root : container).children.isEmpty()
                && !startsItsLine((empty ? root : container).children.getLast());

        String entry = label + value;
        String closing = "";
        if (!onOneLine) {
            String indent =
                    empty ? indentAt(container.start) + indentStep() : indentAt(container.children.getLast().from);
            entry = newline() + indent + (label.isEmpty() ? "" : label + " ") + pretty(value, newline() + indent);
            closing = newline() + indentAt(container.start);
        }
        int afterLast = empty ? container.start + 1 : container.children.getLast().end;
        return empty
                ? splice(
                        afterLast,
                        container.end - 1,
                        entry
                                + (comments(afterLast, container.end - 1).isEmpty()
                                        ? closing
                                        : comments(afterLast, container.end - 1)))
                : splice(afterLast, afterLast, "," + entry);
    }

    JsonText remove(Node container, Node child) {
        int index = container.children.indexOf(child);
        if (container.children.size() == 1) {
            return splice(
                    container.start + 1,
                    container.end - 1,
                    comments(container.start + 1, child.from) + comments(child.end, container.end - 1));
        }
        return index == 0
                ? splice(
                        child.from, container.children.get(1).from, comments(child.end, container.children.get(1).from))
                : splice(
                        container.children.get(index - 1).end,
                        child.end,
                        comments(container.children.get(index - 1).end, child.from));
    }

    /** What has to stay of the gap between two values: nothing, or if it holds comments, all but its comma. */
    private String comments(int from, int to) {
        String gap = COMMENT_OR_COMMA.matcher(text.substring(from, to)).replaceAll("$1");
        return gap.isBlank() ? "" : gap;
    }

    JsonText replace(Node node, String string) {
        return splice(node.start, node.end, Json.MAPPER.writeValueAsString(string));
    }

    private JsonText splice(int from, int to, String replacement) {
        return new JsonText(text.substring(0, from) + replacement + text.substring(to), dialect);
    }

    private String pretty(JsonNode value, String lineStart) {
        var indenter = new DefaultIndenter(indentStep(), lineStart);
        var separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        return Json.MAPPER
                .writer()
                .with(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(value);
    }

    private String newline() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    private String indentStep() {
        return root.children.isEmpty() ? "  " : indentAt(root.children.getLast().from);
    }

    private boolean startsItsLine(Node node) {
        return text.substring(lineStart(node.from), node.from).isBlank();
    }

    private String indentAt(int offset) {
        String line = text.substring(lineStart(offset), offset);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private int lineStart(int offset) {
        return text.lastIndexOf('\n', offset) + 1;
    }
}
