package dev.loci.clients;

import dev.loci.disk.Json;
import dev.loci.time.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads JSON whose shape is not promised: a field that is missing or of another type reads as empty. */
public final class Fields {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Fields() {}

    public static String text(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
    }

    public static String text(JsonNode node, String name) {
        return text(node.path(name));
    }

    public static @Nullable String textOrNull(JsonNode node, String name) {
        String text = text(node, name);
        return text.isBlank() ? null : text;
    }

    /** The first of these fields that holds text. */
    public static String firstText(JsonNode node, List<String> names) {
        for (String name : names) {
            if (!text(node, name).isEmpty()) {
                return text(node, name);
            }
        }
        return "";
    }

    public static boolean isTrue(JsonNode node, String name) {
        return node.path(name).isBoolean() && node.path(name).booleanValue();
    }

    public static long number(JsonNode node, String name) {
        return node.path(name).isIntegralNumber() ? node.path(name).longValue() : 0;
    }

    /** The texts of content that is either a string or a list of blocks, without reasoning. */
    public static List<String> texts(JsonNode content) {
        if (content.isString()) {
            return List.of(content.stringValue());
        }
        List<String> texts = new ArrayList<>();
        for (JsonNode block : content) {
            String text = block.isString() ? block.stringValue() : text(block, "text");
            if (!text.isEmpty() && !text(block, "type").equals("thinking") && !isTrue(block, "thought")) {
                texts.add(text);
            }
        }
        return texts;
    }

    public static String joinedTexts(JsonNode content) {
        return String.join("\n\n", texts(content));
    }

    /** The value of JSON that is written inside a string; missing if it is none. */
    public static JsonNode nested(String json) {
        try {
            return json.startsWith("{") || json.startsWith("[")
                    ? Json.MAPPER.readTree(json)
                    : MissingNode.getInstance();
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** Questions with their options, as the person saw them. */
    public static String questions(Iterable<JsonNode> questions) {
        var shown = new StringJoiner("\n\n");
        for (JsonNode question : questions) {
            var lines =
                    new StringJoiner("\n").add(firstText(question, List.of("question", "prompt", "message", "title")));
            for (JsonNode option : question.path(question.has("choices") ? "choices" : "options")) {
                String description = text(option, "description");
                lines.add("- " + text(option) + text(option, "label")
                        + (description.isEmpty() ? "" : ": " + description));
            }
            shown.add(lines.toString());
        }
        return shown.toString();
    }

    /** What stands between the first such opening tag and the last closing one; empty if there is no such element. */
    public static String element(String text, String tag) {
        int start = text.indexOf("<" + tag + ">");
        int end = text.lastIndexOf("</" + tag + ">");
        return start < 0 || end < start
                ? ""
                : text.substring(start + tag.length() + 2, end).strip();
    }

    /** The number in the first group of the pattern's last match, since a command's own output comes before its status. */
    public static @Nullable Integer lastNumber(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .reduce((_, later) -> later)
                .orElse(null);
    }

    /** From a spelling, or from milliseconds that are written as text. */
    public static Optional<Instant> time(String text) {
        return (text.matches("\\d{13}") ? Optional.of(Instant.ofEpochMilli(Long.parseLong(text))) : Times.instant(text))
                .filter(Times::isPlausible);
    }

    public static boolean isUuid(String text) {
        return text.length() == 36 && UUID.matcher(text).matches();
    }

    public static boolean startsWithAny(String text, List<String> openings) {
        String start = text.stripLeading();
        for (String opening : openings) {
            if (start.startsWith(opening)) {
                return true;
            }
        }
        return false;
    }
}
