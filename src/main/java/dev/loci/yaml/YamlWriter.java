package dev.loci.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;
import tools.jackson.databind.JsonNode;

/** Writes block YAML, a value to a line, that YAML 1.1 and 1.2 readers understand alike. */
public final class YamlWriter {
    private static final Pattern NEEDS_NO_QUOTES =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)$)[\\p{L}_][\\p{L}\\p{N}_./:@+-]*(?<!:)"
                    + "|\\p{XDigit}{8}-\\p{XDigit}{4}-\\p{XDigit}{4}-\\p{XDigit}{4}-\\p{XDigit}{12}");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setIndent(2)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();

    private YamlWriter() {}

    public static String write(JsonNode tree) {
        var events = new ArrayList<Event>();
        events.add(new StreamStartEvent());
        events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        add("", tree, events);
        events.add(new DocumentEndEvent(false));
        events.add(new StreamEndEvent());
        return new Present(SETTINGS).emitToString(events.iterator());
    }

    private static void add(String key, JsonNode node, List<Event> events) {
        if (node.isObject()) {
            events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            for (var field : node.properties()) {
                events.add(scalar(
                        field.getKey(), NEEDS_NO_QUOTES.matcher(field.getKey()).matches()));
                add(field.getKey(), field.getValue(), events);
            }
            events.add(new MappingEndEvent());
        } else if (node.isArray()) {
            events.add(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
            node.forEach(item -> add(key, item, events));
            events.add(new SequenceEndEvent());
        } else if (node.isString()) {
            String text = node.asString();
            boolean plain = NEEDS_NO_QUOTES.matcher(text).matches()
                    || TIMESTAMP.matcher(text).matches();
            events.add(scalar(text, plain && !key.equals("title")));
        } else {
            events.add(scalar(node.isNumber() ? number(node) : node.toString(), true));
        }
    }

    private static String number(JsonNode node) {
        boolean modest = Double.isFinite(node.doubleValue())
                && Math.abs(node.decimalValue().scale()) <= 30;
        return modest ? node.decimalValue().toPlainString() : node.asString();
    }

    private static Event scalar(String text, boolean plain) {
        return new ScalarEvent(
                Optional.empty(),
                Optional.empty(),
                new ImplicitTuple(true, true),
                text,
                plain ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }
}
