package dev.loci.clients.cursor;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loci.clients.Element;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import java.util.LinkedHashMap;
import java.util.regex.Pattern;

/**
 * Tells the turns of a chat. Cursor can keep one both as a transcript and in the editor's database, with no id in common and
 * replies that are cut differently. So an entry is known by its turn's prompt and its place after that.
 */
final class ChatTurns {
    private static final int MOST_PROMPTS = 2_000;
    private static final String PLAN_HAND_OFF = "Implement the plan as specified, it is attached for your reference.";
    private static final Pattern CONTEXT = InjectedText.tags(
            "timestamp",
            "user_info",
            "rules",
            "attached_files",
            "image_files",
            "open_and_recently_viewed_files",
            "git_status",
            "agent_transcripts",
            "agent_skills",
            "project_layout",
            "external_links",
            "additional_data",
            "uploaded_documents");

    private final String session;
    private final boolean subagent;

    /** How often each prompt was given, by its hash. */
    private final LinkedHashMap<Long, Integer> prompts = new LinkedHashMap<>();

    private long turn;
    private int replies;
    private int calls;

    @JsonCreator
    ChatTurns(@JsonProperty("session") String session, @JsonProperty("subagent") boolean subagent) {
        this.session = session;
        this.subagent = subagent;
        this.turn = Hashes.key(session);
    }

    /** What is inside the wrapper of typed text or, without one, beside the context. */
    static String typed(String message) {
        return message.contains("<user_query>")
                ? Fields.element(message, "user_query")
                : Element.without(message, CONTEXT);
    }

    /** A prompt of Cursor's own starts no turn, since only one of the two forms may have it. */
    void prompt(String id, String message, Transcript transcript) {
        String typed = InjectedText.typed(message).strip();
        if (typed.isEmpty() || typed.contains(PLAN_HAND_OFF)) {
            return;
        }
        long text = Hashes.key(typed);
        int times = prompts.getOrDefault(text, 0) + 1;
        prompts.putLast(text, times);
        if (prompts.size() > MOST_PROMPTS) {
            prompts.pollFirstEntry();
        }
        turn = Hashes.key(session, typed, Integer.toString(times));
        replies = 0;
        calls = 0;
        if (!subagent) {
            transcript.message(new Transcript.Mark(id, turn, false), Body.Form.PROMPT, typed);
        }
    }

    void reply(String id, Body.Form form, String said, Transcript transcript) {
        if (!said.isBlank()) {
            transcript.message(mark(id, "reply" + replies++), form, said);
        }
    }

    Transcript.Mark call(String id) {
        return mark(id, "call" + calls++);
    }

    private Transcript.Mark mark(String id, String place) {
        return new Transcript.Mark(id, Hashes.key(Long.toString(turn), place), subagent);
    }
}
