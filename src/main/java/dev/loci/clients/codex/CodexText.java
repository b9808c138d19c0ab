package dev.loci.clients.codex;

import dev.loci.clients.Element;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What Codex's front ends, and its import of other clients' conversations, write around the words of a message. */
final class CodexText {
    private static final String FIRST_HEADING = "## My request for Codex:";
    private static final Pattern HEADING = Pattern.compile("^## My request(?: for Codex)?:", Pattern.MULTILINE);
    /** The person's remark on a line of a diff, or on a place in a page. */
    private static final Pattern COMMENT = Pattern.compile("(?ms)^Comment:\\n(.*?)(?=^##? |\\z)");

    private static final Pattern AUTOMATION = Pattern.compile("Automation: .*\\nAutomation ID: ");
    private static final String ANSWERS = "send_user_message_question_reply";
    private static final String PLAN_HAND_OFF = "PLEASE IMPLEMENT THIS PLAN:";
    private static final Pattern CONTEXT =
            InjectedText.tags("user_instructions", "user_action", "skill", "image", "app-context");
    private static final Pattern LONE_IMAGE_TAG = Pattern.compile("\\s*</?image(?: name=[^<>\\n]{0,500})?>\\s*");
    private static final Pattern IMPORTED_NOTE = Pattern.compile(
            "\\[external_agent_tool_(call|result)[^\\]\\n]{0,200}].*?(?:\\[/external_agent_tool_\\1]|\\z)|<EXTERNAL SESSION IMPORTED>",
            Pattern.DOTALL);

    private CodexText() {}

    /** Blank if the person typed nothing of it. */
    static String typed(String message) {
        String text = InjectedText.typed(Element.without(message, CONTEXT));
        Matcher heading = HEADING.matcher(text);
        if (text.stripLeading().startsWith("#") && heading.find()) {
            String request = Stream.concat(
                            COMMENT.matcher(text.substring(0, heading.start()))
                                    .results()
                                    .map(comment -> comment.group(1)),
                            Stream.of(text.substring(heading.end())))
                    .map(String::strip)
                    .collect(Collectors.joining("\n\n"))
                    .strip();
            return request.isEmpty() ? text : request;
        }
        return LONE_IMAGE_TAG.matcher(text).matches()
                        || AUTOMATION.matcher(text).lookingAt()
                ? ""
                : text;
    }

    /** The part of a message that its key is made of. It must stay as it is, since notes of withheld turns hold such keys. */
    static String keyed(String message) {
        int heading = message.stripLeading().startsWith("# ") ? message.indexOf(FIRST_HEADING) : -1;
        String request = heading < 0
                ? ""
                : message.substring(heading + FIRST_HEADING.length()).strip();
        return request.isEmpty() ? message : request;
    }

    /** What the person replied to questions that were asked in passing; empty for any other message. */
    static String answers(String typed) {
        JsonNode replies = Fields.nested(
                typed.stripLeading().startsWith("<" + ANSWERS + ">") ? Fields.element(typed, ANSWERS) : "");
        return (replies.isArray() ? replies.valueStream() : List.of(replies).stream())
                .flatMap(reply -> Fields.texts(reply.path("answer")).stream())
                .collect(Collectors.joining("\n"));
    }

    /** The desktop app sends the agent's own plan back when the person approves it. */
    static boolean approvesPlan(String typed) {
        return typed.startsWith(PLAN_HAND_OFF);
    }

    static String withoutImportNotes(String text) {
        return IMPORTED_NOTE.matcher(text).replaceAll("").strip();
    }
}
