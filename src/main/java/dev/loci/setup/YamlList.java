package dev.loci.setup;

import dev.loci.disk.Json;
import dev.loci.disk.Splicer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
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

/** Loci's item in a list among the settings of a YAML file, written as JSON. Each edit is checked by parsing its result. */
final class YamlList implements Splicer {
    static final String RULES_FILE = ".aider.loci.md";

    /** The path of Loci's rules among the files that Aider reads. */
    static final YamlList AIDER_READ =
            new YamlList("read", "\"(?:[^\"\\\\\\n]|\\\\.)*?" + Pattern.quote(RULES_FILE) + "\"");

    static final YamlList CONTINUE_SERVERS = new YamlList("mcpServers", "\\{[^{}]*?" + Installation.FOLDER + "[^{}]*}");

    private static final String MARK = " # Added by `loci setup`; `loci uninstall` removes it.\n";
    private static final String WAS_ONE_VALUE =
            " # Added by `loci setup`, which made this a list; `loci uninstall` undoes both.\n";
    private static final LoadSettings SETTINGS = LoadSettings.builder().build();

    /** A file's settings, with the list apart. */
    private record Parsed(Map<Object, Object> others, List<Object> items) {}

    private final String key;
    private final Pattern ours;
    private final Pattern wholeSetting;
    private final Pattern amongOthers;
    private final Pattern beforeOneValue;

    /** @param ours matches our item as JSON */
    private YamlList(String key, String ours) {
        this.key = key;
        this.ours = Pattern.compile(ours);
        this.wholeSetting =
                Pattern.compile("(?m)^" + key + ": \\[" + ours + "]" + Pattern.quote(MARK.stripTrailing()) + "\\R?");
        this.amongOthers = Pattern.compile("(?m)^ *- " + ours + ".*\\R?|" + ours + ", ?|,\\s*" + ours + "|" + ours);
        this.beforeOneValue =
                Pattern.compile("\\R  - " + ours + Pattern.quote(WAS_ONE_VALUE.stripTrailing()) + "\\R  - ");
    }

    @Override
    public String with(String text, String item) throws Unfit {
        Object value = Json.MAPPER.readValue(item, Object.class);
        return parse(text).items.contains(value) ? text : checked(text, insert(without(text), item), List.of(value));
    }

    @Override
    public boolean isTaken(String text) throws Unfit {
        return withoutOurs(parse(text)).items.stream()
                .anyMatch(item -> item instanceof Map<?, ?> server && ServerCommand.NAME.equals(server.get("name")));
    }

    private String insert(String text, String item) {
        Optional<Node> value = new Compose(SETTINGS)
                .composeString(text).stream()
                        .flatMap(root ->
                                root instanceof MappingNode settings ? settings.getValue().stream() : Stream.empty())
                        .filter(setting -> setting.getKeyNode() instanceof ScalarNode name
                                && name.getValue().equals(key))
                        .map(NodeTuple::getValueNode)
                        .findFirst();
        if (value.isEmpty()) {
            return Splicer.append(text, key + ": [" + item + "]" + MARK);
        }
        int start = offset(text, value.get().getStartMark());
        int end = offset(text, value.get().getEndMark());
        if (!(value.get() instanceof SequenceNode list)) {
            return text.substring(0, start)
                    + (start == end
                            ? " [" + item + "]"
                            : Splicer.inStyleOf(text, "\n  - " + item + WAS_ONE_VALUE + "  - "))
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
        if (settings.equals(withoutOurs(settings))) {
            return text;
        }
        Matcher whole = wholeSetting.matcher(text);
        Pattern part =
                settings.items.size() == 2 && beforeOneValue.matcher(text).find() ? beforeOneValue : amongOthers;
        return checked(
                text,
                whole.find()
                        ? Splicer.cut(text, whole.start(), whole.end())
                        : part.matcher(text).replaceFirst(""),
                List.of());
    }

    private Parsed withoutOurs(Parsed settings) {
        return new Parsed(
                settings.others,
                settings.items.stream()
                        .filter(item -> !ours.matcher(Json.MAPPER.writeValueAsString(item))
                                .matches())
                        .toList());
    }

    private String checked(String before, String after, List<Object> added) throws Unfit {
        Parsed rest = withoutOurs(parse(before));
        var items = new ArrayList<>(added);
        items.addAll(rest.items);
        try {
            if (parse(after).equals(new Parsed(rest.others, items))) {
                return after;
            }
        } catch (Unfit brokenByTheEdit) {
            // Reported below.
        }
        throw new Unfit(
                "its `%s` setting is not a plain list; take out any item of Loci's, and write it as `%s: [A, B]`"
                        .formatted(key, key));
    }

    /** The parser counts characters, not UTF-16 units. */
    private static int offset(String text, Optional<Mark> mark) {
        return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
    }

    private Parsed parse(String text) throws Unfit {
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
        Object items = others.remove(key);
        return new Parsed(
                others,
                items == null ? List.of() : items instanceof List<?> list ? new ArrayList<>(list) : List.of(items));
    }
}
