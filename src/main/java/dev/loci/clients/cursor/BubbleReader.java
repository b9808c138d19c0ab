package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.isTrue;
import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the messages of a chat in the editor's database, which Cursor calls bubbles. Each holds a text or one tool call. */
final class BubbleReader implements RecordReader {
    private static final int PERSON = 1;
    private static final int AGENT = 2;

    private final boolean subagent;
    private final ChatTurns turns;

    BubbleReader(String session, boolean subagent) {
        this.subagent = subagent;
        this.turns = new ChatTurns(session, subagent);
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        if (!record.has("bubble")) {
            transcript.time(record.path("createdAt"));
            return;
        }
        JsonNode bubble = record.path("bubble");
        transcript.time(
                bubble.has("createdAt")
                        ? bubble.path("createdAt")
                        : bubble.path("timingInfo").path("clientRpcSendTime"));
        String id = text(bubble, "bubbleId");
        if (number(bubble, "type") == PERSON) {
            turns.prompt(
                    id, isTrue(bubble, "isSimulatedMsg") ? "" : text(transcript.words(bubble, "text")), transcript);
        } else if (number(bubble, "type") == AGENT) {
            JsonNode tokens = bubble.path("tokenCount");
            transcript.tokens(new Tokens(number(tokens, "inputTokens"), 0, number(tokens, "outputTokens")));
            JsonNode call = bubble.path("toolFormerData");
            turns.reply(
                    id,
                    call.has("name") ? Body.Form.REMARK : Body.Form.REPLY,
                    isTrue(bubble, "isThought") ? "" : text(bubble, "text"),
                    transcript);
            if (call.has("name")) {
                readCall(call, turns.call(id), transcript);
            }
        } else {
            transcript.unknown("bubble/" + bubble.path("type"));
        }
    }

    private static void readCall(JsonNode call, Transcript.Mark mark, Transcript transcript) {
        String tool = text(call, "name");
        JsonNode input = json(call, "rawArgs").isEmpty() ? json(call, "params") : json(call, "rawArgs");
        JsonNode result = json(call, "result");
        if (Dialogue.say(tool, input, mark, transcript)) {
            transcript.message(mark.ofThePerson(), Body.Form.ANSWER, answers(input, result));
            return;
        }
        Body.Outcome outcome = text(call, "userDecision").equals("rejected") || isTrue(result, "rejected")
                ? Body.Outcome.REFUSED
                : switch (text(call, "status")) {
                    case "completed" -> Body.Outcome.DONE;
                    case "error", "cancelled" -> Body.Outcome.FAILED;
                    default -> null;
                };
        JsonNode exit = result.path(result.has("exitCodeV2") ? "exitCodeV2" : "exitCode");
        if (outcome != null) {
            ToolCalls.end(
                    ToolCalls.describe(tool, input, transcript),
                    outcome,
                    exit.isIntegralNumber() ? Integer.valueOf((int) exit.longValue()) : null,
                    text(result, "output"),
                    mark,
                    transcript);
        }
    }

    /** An answer names its question and the chosen options by their ids. */
    private static String answers(JsonNode input, JsonNode result) {
        return result.path("answers")
                .valueStream()
                .flatMap(answer -> Stream.concat(
                        input.path("questions")
                                .valueStream()
                                .filter(question -> text(question, "id").equals(text(answer, "questionId")))
                                .flatMap(question -> question.path("options").valueStream())
                                .filter(option -> Fields.texts(answer.path("selectedOptionIds"))
                                        .contains(text(option, "id")))
                                .map(option -> text(option, "label")),
                        Stream.of(text(answer, "freeformText"))))
                .filter(answer -> !answer.isBlank())
                .collect(Collectors.joining("\n"));
    }

    private static JsonNode json(JsonNode call, String field) {
        return call.path(field).isString() ? Fields.nested(text(call, field)) : call.path(field);
    }
}
