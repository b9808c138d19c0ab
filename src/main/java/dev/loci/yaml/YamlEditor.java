package dev.loci.yaml;

import dev.loci.text.Malformed;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.CommentToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Changes YAML by replacing only the lines whose values differ, so that a diff shows the edit and nothing else.
 *
 * <p>The result is read back. If splicing did not give the wanted tree (anchors and flow style can prevent it), the
 * whole is written anew under its comments.
 */
public final class YamlEditor {
    private final List<String> lines;
    private final SortedMap<Integer, String> comments;
    private final StringBuilder out = new StringBuilder();
    private int next;

    private YamlEditor(String source) {
        this.lines = List.of(source.split("\n", -1));
        this.comments = commentsByLine(source);
    }

    public static String rewrite(Yaml original, ObjectNode wanted) {
        if (Trees.same(original.tree(), wanted)) {
            return original.source();
        }
        var editor = new YamlEditor(original.source());
        if (original.root() instanceof MappingNode root && isBlock(root)) {
            editor.editMapping(root, original.tree(), wanted);
            editor.copyUpTo(editor.lines.size() - (original.source().endsWith("\n") ? 1 : 0));
            if (readsAs(editor.out.toString(), wanted)) {
                return editor.out.toString();
            }
        }
        return editor.comments.values().stream().map(comment -> comment + "\n").collect(Collectors.joining())
                + YamlWriter.write(wanted);
    }

    private void editMapping(MappingNode mapping, JsonNode before, JsonNode after) {
        String indent = indentOf(mapping.getValue().getFirst().getKeyNode());
        for (NodeTuple field : mapping.getValue()) {
            String key = ((ScalarNode) field.getKeyNode()).getValue();
            Node node = field.getValueNode();
            JsonNode was = before.path(key);
            JsonNode now = after.path(key);
            int first = field.getKeyNode().getStartMark().orElseThrow().getLine();
            int end = Math.max(first + 1, endOf(node, first));
            copyUpTo(first);
            if (Trees.same(was, now)) {
                copyUpTo(end);
            } else if (node instanceof MappingNode inner && isBlock(inner) && now.isObject() && !now.isEmpty()) {
                editMapping(inner, was, now);
            } else if (node instanceof SequenceNode list && list.getFlowStyle() == FlowStyle.BLOCK && grew(was, now)) {
                copyUpTo(end);
                ArrayNode added = JsonNodeFactory.instance.arrayNode();
                now.values().stream().skip(was.size()).forEach(added::add);
                append(indentOf(list), YamlWriter.write(added).stripTrailing().stripIndent());
            } else {
                replace(end, indent, now.isMissingNode() ? "" : entry(key, now));
            }
        }
        for (var field : after.properties()) {
            if (!before.has(field.getKey())) {
                append(indent, entry(field.getKey(), field.getValue()));
            }
        }
    }

    private void replace(int end, String indent, String replacement) {
        Collection<String> rescued = comments.subMap(Math.min(next, end), end).values();
        if (rescued.size() == 1 && replacement.lines().count() == 1) {
            append(
                    indent,
                    replacement.stripTrailing() + "  " + rescued.iterator().next());
        } else {
            rescued.forEach(comment -> append(indent, comment));
            append(indent, replacement);
        }
        next = Math.max(next, end);
    }

    private void copyUpTo(int end) {
        while (next < Math.min(end, lines.size())) {
            out.append(lines.get(next++)).append('\n');
        }
    }

    private void append(String indent, String text) {
        text.lines().forEach(line -> out.append(indent).append(line).append('\n'));
    }

    /** The line after a value's last. A block's own end mark lies beyond the comments that follow it. */
    private static int endOf(Node node, int keyLine) {
        if (node.getStartMark().orElseThrow().getLine() < keyLine) {
            return keyLine + 1;
        }
        if (node instanceof MappingNode mapping && isBlock(mapping)) {
            NodeTuple last = mapping.getValue().getLast();
            return endOf(
                    last.getValueNode(),
                    last.getKeyNode().getStartMark().orElseThrow().getLine());
        }
        if (node instanceof SequenceNode list && list.getFlowStyle() == FlowStyle.BLOCK) {
            return endOf(list.getValue().getLast(), keyLine);
        }
        Mark end = node.getEndMark().orElseThrow();
        return end.getColumn() == 0 ? end.getLine() : end.getLine() + 1;
    }

    private static boolean grew(JsonNode was, JsonNode now) {
        return now.isArray()
                && now.size() > was.size()
                && IntStream.range(0, was.size()).allMatch(at -> Trees.same(was.path(at), now.path(at)));
    }

    private static boolean isBlock(MappingNode mapping) {
        return mapping.getFlowStyle() == FlowStyle.BLOCK;
    }

    private static String indentOf(Node node) {
        return " ".repeat(node.getStartMark().orElseThrow().getColumn());
    }

    private static String entry(String key, JsonNode value) {
        return YamlWriter.write(Trees.object().set(key, value));
    }

    private static boolean readsAs(String source, ObjectNode wanted) {
        try {
            return Trees.same(new Yaml(source, 1).tree(), wanted);
        } catch (Malformed e) {
            return false;
        }
    }

    private static SortedMap<Integer, String> commentsByLine(String source) {
        var comments = new TreeMap<Integer, String>();
        LoadSettings settings = LoadSettings.builder()
                .setParseComments(true)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        var scanner = new ScannerImpl(settings, new StreamReader(settings, source));
        while (source.contains("#") && scanner.hasNext()) {
            if (scanner.next() instanceof CommentToken comment
                    && !comment.getValue().isBlank()) {
                comments.put(comment.getStartMark().orElseThrow().getLine(), "#" + comment.getValue());
            }
        }
        return comments;
    }
}
