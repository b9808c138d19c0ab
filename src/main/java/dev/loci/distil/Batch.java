package dev.loci.distil;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import dev.loci.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The suggestions that go into one request. */
record Batch(List<Suggestion> suggestions) {
    private static final int MOST = 10;
    private static final String SKILL = "/dev/loci/setup/skills/distil/SKILL.md";
    private static final String CRITERIA = "## What to keep";
    private static final String FORM = """
            Answer with a JSON array and nothing else, with one object for each exchange. To drop one: {"id": "ITS ID", "keep": []}. \
            To keep something: {"id": "ITS ID", "keep": [{"kind": "constraint", "text": "Your wording.", "quote": "Words copied from the exchange"}]}. \
            Use no tool.""";

    /** A memory that the model wants. The kind is as the model wrote it. */
    record Kept(String kind, String text, String quote) {}

    /** The latest first, so that what was said last is known before what it may contradict. */
    static List<Batch> of(List<Suggestion> suggestions) {
        return suggestions.stream()
                .sorted(Comparator.comparing(
                                (Suggestion suggestion) -> suggestion.first().time())
                        .reversed())
                .gather(Gatherers.windowFixed(MOST))
                .map(Batch::new)
                .toList();
    }

    /** The skill's own criteria, so that an agent and this judge alike. */
    static String instructions() throws IOException {
        try (InputStream in = requireNonNull(Batch.class.getResourceAsStream(SKILL))) {
            String skill = new String(in.readAllBytes(), UTF_8);
            return "Distil these exchanges between a user and a coding agent into memories."
                    + skill.substring(skill.indexOf(CRITERIA) + CRITERIA.length()) + "\n" + FORM;
        }
    }

    String prompt() {
        return Redactor.redact(suggestions.stream()
                .map(suggestion -> "Exchange %s, in the project %s\n%s"
                        .formatted(suggestion.first().id(), suggestion.first().project(), suggestion.text()))
                .collect(Collectors.joining("\n")));
    }

    /** What to keep of each exchange, by its id. One that the reply does not settle is missing. */
    Map<String, List<Kept>> verdicts(String reply) {
        Map<String, List<Kept>> verdicts = new HashMap<>();
        for (JsonNode verdict : arrayIn(reply)) {
            if (verdict.path("keep").isArray()) {
                verdicts.put(
                        verdict.path("id").asString(""),
                        verdict.path("keep")
                                .valueStream()
                                .map(kept -> new Kept(
                                        kept.path("kind").asString(""),
                                        kept.path("text").asString(""),
                                        kept.path("quote").asString("")))
                                .toList());
            }
        }
        if (suggestions.stream()
                .noneMatch(suggestion -> verdicts.containsKey(suggestion.first().id()))) {
            throw LociException.failure("The model did not answer with a list of verdicts, but with: "
                    + Texts.oneLine(Redactor.redact(reply), 200));
        }
        return verdicts;
    }

    /** Models put words and fences around it, whatever they are told. */
    private static JsonNode arrayIn(String reply) {
        Matcher array = Pattern.compile("(?s)\\[\\s*\\{.*}\\s*]").matcher(reply);
        try {
            return Json.MAPPER.readTree(array.find() ? array.group() : "[]");
        } catch (JacksonException e) {
            return Json.MAPPER.createArrayNode();
        }
    }
}
