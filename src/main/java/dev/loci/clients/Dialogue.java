package dev.loci.clients;

import static dev.loci.clients.Fields.firstText;

import dev.loci.model.Body;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Knows the tools through which agents speak: they ask, propose a plan, or hand in their result. */
public final class Dialogue {
    private static final List<String> RESULTS = List.of("summary", "result", "response", "report", "message");

    private Dialogue() {}

    public static boolean asks(String tool) {
        return switch (plain(tool)) {
            case "question",
                    "askquestion",
                    "askuser",
                    "askuserquestion",
                    "askfollowupquestion",
                    "requestuserinputasync" -> true;
            default -> false;
        };
    }

    /** Adds what the call says to the person. False if it is a tool that does something else. */
    public static boolean say(String tool, JsonNode input, Transcript.Mark mark, Transcript transcript) {
        if (asks(tool)) {
            transcript.message(
                    mark,
                    Body.Form.QUESTION,
                    Fields.questions(input.has("questions") ? input.path("questions") : List.of(input)));
            return true;
        }
        switch (plain(tool)) {
            case "createplan", "exitplanmode" ->
                transcript.message(mark, Body.Form.PLAN, firstText(input, List.of("plan", "summary", "overview")));
            case "attemptcompletion", "completetask", "planmoderespond", "submitandexit", "taskcomplete" ->
                transcript.result(mark, result(input));
            case "actmoderespond" -> transcript.message(mark, Body.Form.REMARK, result(input));
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Adds the person's answers, which are a text, or texts in lists and objects. */
    public static void answer(JsonNode answers, Transcript.Mark question, Transcript transcript) {
        transcript.message(question.ofThePerson(), Body.Form.ANSWER, allText(answers, "\n"));
    }

    /** A subagent's report can have fields of its own. */
    private static String result(JsonNode input) {
        String result = firstText(input, RESULTS);
        return result.isEmpty() ? allText(input, "\n") : result;
    }

    private static String allText(JsonNode node, String separator) {
        return Fields.text(node)
                + node.valueStream()
                        .map(inner -> allText(inner, inner.isArray() ? ", " : "\n"))
                        .filter(text -> !text.isBlank())
                        .collect(Collectors.joining(separator));
    }

    private static String plain(String tool) {
        return tool.toLowerCase(Locale.ROOT).replace("_", "");
    }
}
