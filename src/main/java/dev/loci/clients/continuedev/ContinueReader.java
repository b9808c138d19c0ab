package dev.loci.clients.continuedev;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Element;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the items of Continue's history. They have no times, and each holds its tool calls with their results. */
final class ContinueReader implements RecordReader {
    private static final Pattern ANSWER =
            Pattern.compile("User (?:selected option \\d+|provided custom answer|answered): \"(.*)\"", Pattern.DOTALL);
    private static final Pattern ATTACHED = InjectedText.tags("context(?= name=)");

    private final String session;
    private int items;

    ContinueReader(String session) {
        this.session = session;
    }

    @Override
    public void read(JsonNode item, Transcript transcript) {
        items++;
        JsonNode message = item.path("message");
        String said =
                Fields.joinedTexts(message.has("role") ? message.path("content") : transcript.words(item, "message"));
        JsonNode calls = item.path("toolCallStates");
        switch (text(message, "role")) {
            case "user" ->
                transcript.message(
                        mark(said),
                        Body.Form.PROMPT,
                        Element.without(Fields.joinedTexts(transcript.words(message, "content")), ATTACHED));
            case "assistant" -> {
                readUsage(message.has("usage") ? message.path("usage") : item.path("usage"), transcript);
                // The command line writes a compaction's summary as if the agent had said it.
                boolean summary = said.equals(text(item, "conversationSummary"));
                transcript.message(
                        mark(said), calls.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK, summary ? "" : said);
                calls.forEach(call -> readCall(call, transcript));
            }
            case "thinking", "system", "tool" -> {}
            default -> transcript.unknown(text(message, "role"));
        }
    }

    private void readCall(JsonNode call, Transcript transcript) {
        Body.Outcome outcome = switch (text(call, "status")) {
            case "done" -> Body.Outcome.DONE;
            case "errored" -> Body.Outcome.FAILED;
            case "canceled" -> Body.Outcome.REFUSED;
            default -> null;
        };
        String tool = text(call.path("toolCall").path("function"), "name");
        String output = text(call.path("output").path(0), "content");
        Transcript.Mark mark = mark(text(call, "toolCallId"));
        if (Dialogue.say(tool, call.path("parsedArgs"), mark, transcript)) {
            Matcher answer = ANSWER.matcher(output);
            transcript.message(mark.ofThePerson(), Body.Form.ANSWER, answer.matches() ? answer.group(1) : "");
        } else if (outcome != null) {
            ToolCalls.end(
                    ToolCalls.describe(tool, call.path("parsedArgs"), transcript),
                    outcome,
                    null,
                    output,
                    mark,
                    transcript);
        }
    }

    private static void readUsage(JsonNode usage, Transcript transcript) {
        JsonNode cache = usage.path(usage.has("promptTokensDetails") ? "promptTokensDetails" : "prompt_tokens_details");
        long cached = Math.max(number(cache, "cached_tokens"), number(cache, "cachedTokens"));
        long read = Math.max(number(usage, "prompt_tokens"), number(usage, "promptTokens"));
        // Anthropic's count, which alone comes with writes to the cache, leaves the cache out. The others' include it.
        boolean apart = cache.has("cache_write_tokens") || cache.has("cacheWriteTokens") || read < cached;
        transcript.tokens(new Tokens(
                apart ? read + number(cache, "cache_write_tokens") + number(cache, "cacheWriteTokens") : read - cached,
                cached,
                Math.max(number(usage, "completion_tokens"), number(usage, "completionTokens"))));
    }

    private Transcript.Mark mark(String part) {
        return new Transcript.Mark("", Hashes.key(session, Integer.toString(items), part), false);
    }
}
