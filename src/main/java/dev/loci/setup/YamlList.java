package dev.loci.setup;

import dev.loci.disk.Json;
import dev.loci.disk.Splicer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The path of Loci's rules among the files that Aider's {@code read} setting names. Each edit is checked by parsing its result. */
final class ReadList implements Splicer {
    static final String RULES_FILE = ".aider.loci.md";

    private static final String KEY = "read";
    private static final String MARK = " # Added by `loci setup`; `loci uninstall` removes it.\n";
    private static final String WAS_ONE_FILE =
            " # Added by `loci setup`, which made this a list; `loci uninstall` undoes both.\n";
    private static final String OUR_PATH = "\"(?:[^\"\\\\\\n]|\\\\.)*?" + Pattern.quote(RULES_FILE) + "\"";
    private static final Pattern WHOLE_SETTING = Pattern.compile("(?m)^read: \\[" + OUR_PATH + "].*\\R?");
    private static final Pattern ITEM =
            Pattern.compile("(?m)^ *- " + OUR_PATH + ".*\\R?|" + OUR_PATH + ", ?|, ?" + OUR_PATH);
    private static final Pattern BEFORE_ONE_FILE =
            Pattern.compile("\\R  - " + OUR_PATH + Pattern.quote(WAS_ONE_FILE.stripTrailing()) + "\\R  - ");
    private static final LoadSettings SETTINGS = LoadSettings.builder().build();

    /** A file's settings, with the list apart. */
    private record Parsed(Map<Object, Object> others, List<Object> files) {
        Parsed withoutOurs() {
            return new Parsed(
                    others,
                    files.stream()
                            .filter(file -> !String.valueOf(file).endsWith(RULES_FILE))
                            .toList());
        }
    }

    @Override
    public String with(String text, String path) throws Unfit {
        if (parse(text).files.contains(path)) {
            return text;
        }
        String rest = without(text);
        String edited = insert(rest, Json.MAPPER.writeValueAsString(path));
        return checked(text, edited, List.of(path));
    }

    private static String insert(String text, String item) {
        Optional<Node> value = new Compose(SETTINGS)
                .composeString(text).stream()
                        .flatMap(root ->
                                root instanceof MappingNode settings ? settings.getValue().stream() : Stream.empty())
                        .filter(setting -> setting.getKeyNode() instanceof ScalarNode key
                                && key.getValue().equals(KEY))
                        .map(NodeTuple::getValueNode)
                        .findFirst();
        if (value.isEmpty()) {
            return Splicer.append(text, KEY + ": [" + item + "]" + MARK);
        }
        int start = offset(text, value.get().getStartMark());
        int end = offset(text, value.get().getEndMark());
        if (!(value.get() instanceof SequenceNode list)) {
            return text.substring(0, start)
                    + (start == end
                            ? " [" + item + "]"
                            : Splicer.inStyleOf(text, "\n  - " + item + WAS_ONE_FILE + "  - "))
                    + text.substring(start);
        }
        if (text.charAt(start) == '[') {
            return text.substring(0, start + 1)
                    + item
                    + (list.getValue().isEmpty() ? "" : ", ")
                    + text.substring(start + 1);
        }
        int line =
                text.lastIndexOf('\n', offset(text, list.getValue().getFirst().getStartMark())) + 1;
        String indent = text.substring(line).replaceFirst("(?s)[^ ].*", "");
        return text.substring(0, line) + Splicer.inStyleOf(text, indent + "- " + item + MARK) + text.substring(line);
    }

    @Override
    public String without(String text) throws Unfit {
        Parsed settings = parse(text);
        if (settings.equals(settings.withoutOurs())) {
            return text;
        }
        if (settings.files.size() == 2 && BEFORE_ONE_FILE.matcher(text).find()) {
            return checked(text, BEFORE_ONE_FILE.matcher(text).replaceFirst(""), List.of());
        }
        Optional<MatchResult> whole = WHOLE_SETTING.matcher(text).results().findFirst();
        return checked(
                text,
                whole.map(line -> Splicer.cut(text, line.start(), line.end()))
                        .orElseGet(() -> ITEM.matcher(text).replaceFirst("")),
                List.of());
    }

    private static String checked(String before, String after, List<String> ours) throws Unfit {
        Parsed rest = parse(before).withoutOurs();
        var files = new ArrayList<Object>(ours);
        files.addAll(rest.files);
        try {
            if (parse(after).equals(new Parsed(rest.others, files))) {
                return after;
            }
        } catch (Unfit brokenByTheEdit) {
            // Reported below.
        }
        throw new Unfit("its `read` setting is not a plain list; write it as `read: [FILE, FILE]`");
    }

    /** The parser counts characters, not UTF-16 units. */
    private static int offset(String text, Optional<Mark> mark) {
        return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
    }

    private static Parsed parse(String text) throws Unfit {
        Object root;
        try {
            root = new Load(SETTINGS).loadFromString(text);
        } catch (MarkedYamlEngineException e) {
            throw new Unfit("it is not YAML%s: %s"
                    .formatted(
                            e.getProblemMark()
                                    .map(mark -> " on line " + (mark.getLine() + 1))
                                    .orElse(""),
                            e.getProblem()));
        } catch (YamlEngineException e) {
            throw new Unfit("it is not YAML: " + e.getMessage());
        }
        var others = new LinkedHashMap<Object, Object>();
        if (root instanceof Map<?, ?> settings) {
            others.putAll(settings);
        } else if (root != null) {
            throw new Unfit("it should hold lines of the form `name: value`");
        }
        Object files = others.remove(KEY);
        return new Parsed(
                others,
                files == null ? List.of() : files instanceof List<?> list ? new ArrayList<>(list) : List.of(files));
    }
}
