package dev.loci.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * One YAML mapping, read as a tree that remembers its lines.
 *
 * <p>Dates stay text, and so does a number that would not be written back the same way, such as {@code 007}.
 */
public final class Yaml {
    static final int MAX_DEPTH = 64;
    private static final int MAX_VALUES = 200_000;
    private static final int MAX_CHARACTERS = 2 * SavedText.MAX_BYTES;
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setCodePointLimit(MAX_CHARACTERS)
            .setMaxAliasesForCollections(MAX_VALUES)
            .build();

    private final String source;
    private final int firstLine;
    private final @Nullable Node root;
    private final ObjectNode tree;
    private int values;
    private long characters;

    /** Parses text that starts on that line of its file. */
    public Yaml(String source, int firstLine) throws Malformed {
        this.source = source;
        this.firstLine = firstLine;
        this.root = compose(source, firstLine);
        JsonNode value = root == null ? NODES.nullNode() : convert(root, 0);
        if (!value.isObject() && !value.isNull()) {
            throw new Malformed(firstLine, "expected lines of the form 'key: value'");
        }
        this.tree = value instanceof ObjectNode mapping ? mapping : Trees.object();
    }

    public static Yaml read(Path file) throws IOException, Malformed {
        return new Yaml(SavedText.read(file).text(), 1);
    }

    /** The caller must not change it. */
    public ObjectNode tree() {
        return tree;
    }

    public String source() {
        return source;
    }

    /** The line of the shallowest key that reads like the word in either key case, else of a value that does. */
    public int lineOf(String word) {
        return lineOf(word, null);
    }

    /** The line of such a key that holds the value; null stands for any. */
    public int lineOf(String word, @Nullable String value) {
        var pending = new ArrayDeque<Node>(root == null ? List.of() : List.of(root));
        int asValue = 0;
        while (!pending.isEmpty()) {
            switch (pending.remove()) {
                case MappingNode mapping -> {
                    for (NodeTuple field : mapping.getValue()) {
                        if (field.getKeyNode() instanceof ScalarNode key
                                && key.getValue().replace("_", "").equalsIgnoreCase(word.replace("_", ""))
                                && (value == null
                                        || (field.getValueNode() instanceof ScalarNode held
                                                && held.getValue().equals(value)))) {
                            return line(key);
                        }
                        pending.add(field.getValueNode());
                    }
                }
                case SequenceNode sequence -> pending.addAll(sequence.getValue());
                case ScalarNode scalar
                when scalar.getValue().equals(word) -> asValue = asValue == 0 ? line(scalar) : asValue;
                default -> {}
            }
        }
        return Math.max(asValue, firstLine);
    }

    @Nullable
    Node root() {
        return root;
    }

    private static @Nullable Node compose(String source, int firstLine) throws Malformed {
        try {
            return new Composer(SETTINGS, new ShallowParser(source))
                    .getSingleNode()
                    .orElse(null);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            // An unclosed quote or bracket is noticed far from where it was opened.
            boolean unclosed = context.contains("quoted") || context.contains("flow") || context.contains("simple key");
            Optional<Mark> mark = unclosed ? e.getContextMark() : e.getProblemMark();
            throw new Malformed(
                    firstLine + mark.map(Mark::getLine).orElse(0),
                    "not valid YAML (%s%s). Indent with spaces, and put a value that holds : or \" in single quotes"
                            .formatted(context, e.getProblem()));
        } catch (ReaderException e) {
            long line = source.chars()
                    .takeWhile(c -> c != e.getCodePoint())
                    .filter(c -> c == '\n')
                    .count();
            throw new Malformed(
                    firstLine + (int) line, "YAML does not allow the character U+%04X".formatted(e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new Malformed(firstLine, String.valueOf(e.getMessage()));
        }
    }

    private JsonNode convert(Node node, int depth) throws Malformed {
        characters += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        if (++values > MAX_VALUES || characters > MAX_CHARACTERS || depth > MAX_DEPTH) {
            throw new Malformed(
                    line(node),
                    "with its aliases expanded, the YAML exceeds the limit of %d values, %d MiB or %d levels"
                            .formatted(MAX_VALUES, MAX_CHARACTERS >> 20, MAX_DEPTH));
        }
        return switch (node) {
            case MappingNode mapping -> convertMapping(mapping, depth);
            case SequenceNode sequence -> {
                ArrayNode array = NODES.arrayNode();
                for (Node item : sequence.getValue()) {
                    array.add(convert(item, depth + 1));
                }
                yield array;
            }
            case ScalarNode scalar -> scalar.isPlain() ? plain(scalar.getValue()) : NODES.stringNode(scalar.getValue());
            default -> NODES.nullNode();
        };
    }

    private ObjectNode convertMapping(MappingNode mapping, int depth) throws Malformed {
        ObjectNode object = Trees.object();
        var merged = new ArrayList<JsonNode>();
        for (NodeTuple field : mapping.getValue()) {
            if (!(field.getKeyNode() instanceof ScalarNode key)) {
                throw new Malformed(
                        line(field.getKeyNode()), "a key must be text; put a value that starts with { in quotes");
            }
            JsonNode value = convert(field.getValueNode(), depth + 1);
            if (key.isPlain() && key.getValue().equals("<<")) {
                merged.addAll(Trees.items(value));
            } else if (!requireNonNullElse(object.replace(key.getValue(), value), value)
                    .equals(value)) {
                throw new Malformed(line(key), "'%s' is given twice with different values".formatted(key.getValue()));
            }
        }
        merged.forEach(
                other -> other.properties().forEach(field -> object.putIfAbsent(field.getKey(), field.getValue())));
        return object;
    }

    private static JsonNode plain(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> NODES.nullNode();
            case "true", "True", "TRUE" -> NODES.booleanNode(true);
            case "false", "False", "FALSE" -> NODES.booleanNode(false);
            default -> {
                if (text.charAt(0) > '9' || !NUMBER.matcher(text).matches()) {
                    yield NODES.stringNode(text);
                }
                yield text.contains(".")
                        ? NODES.numberNode(new BigDecimal(text))
                        : NODES.numberNode(new BigInteger(text));
            }
        };
    }

    private int line(Node node) {
        return firstLine + node.getStartMark().map(Mark::getLine).orElse(0);
    }

    /** Stops deep nesting before the library's recursion runs out of stack. */
    private static final class ShallowParser extends ParserImpl {
        private int depth;

        ShallowParser(String source) {
            super(SETTINGS, new StreamReader(SETTINGS, source));
        }

        @Override
        public Event next() {
            Event event = super.next();
            depth += switch (event.getEventId()) {
                case MappingStart, SequenceStart -> 1;
                case MappingEnd, SequenceEnd -> -1;
                default -> 0;
            };
            if (depth > MAX_DEPTH) {
                throw new YamlEngineException("the YAML is nested deeper than the limit of " + MAX_DEPTH + " levels");
            }
            return event;
        }
    }
}
