package dev.loci.clients.cline;

import dev.loci.clients.Fields;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The editor extension's way of writing: the person's words and the agent's tool calls are elements within plain text. */
final class TaggedText {
    private static final List<String> PERSON = List.of("task", "user_message", "feedback", "answer");
    private static final List<String> PARAMETERS =
            List.of("path", "command", "content", "diff", "result", "response", "question", "url");
    private static final Pattern TOOL = Pattern.compile("^<([a-z]{2,20}(?:_[a-z]{2,20}){1,4})>", Pattern.MULTILINE);
    private static final Pattern RESULT = Pattern.compile("\\[[a-z_]+[^\\n]{0,4000}] Result:");

    private TaggedText() {}

    static boolean isResult(String block) {
        return RESULT.matcher(block).lookingAt();
    }

    /** The person's words in a block. Such a tag counts only on a line of its own, since a file that was read can have one. */
    static String typed(String block) {
        return PERSON.stream()
                .filter(tag -> ("\n" + block).contains("\n<" + tag + ">\n") || block.startsWith("<" + tag + ">"))
                .map(tag -> Fields.element(block, tag))
                .collect(Collectors.joining("\n\n"));
    }

    /** What the agent said before its tool call, without its reasoning. */
    static String prose(String said) {
        String spoken = withoutReasoning(said);
        Matcher tool = TOOL.matcher(spoken);
        return (tool.find() ? spoken.substring(0, tool.start()) : spoken).strip();
    }

    /** The one call that a message can have, in the shape of a {@code tool_use} block. */
    static Optional<JsonNode> call(String said) {
        String spoken = withoutReasoning(said);
        return TOOL.matcher(spoken).results().findFirst().map(tool -> {
            ObjectNode use = JsonNodeFactory.instance.objectNode().put("name", tool.group(1));
            ObjectNode input = use.putObject("input");
            PARAMETERS.forEach(name -> input.put(name, Fields.element(spoken.substring(tool.end()), name)));
            return use;
        });
    }

    private static String withoutReasoning(String said) {
        String close = "</thinking>";
        int start = said.indexOf("<thinking>");
        int end = said.indexOf(close, start);
        return start < 0 || end < 0 ? said : said.substring(0, start) + said.substring(end + close.length());
    }
}
