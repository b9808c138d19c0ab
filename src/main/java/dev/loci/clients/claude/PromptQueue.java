package dev.loci.clients.claude;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Prompts typed while the agent was working. One that waits for the next turn gets a {@code user} record. One that is taken
 * into the running turn shows as a removal from the queue, as an attachment, or as both, and is reported once.
 */
final class PromptQueue {
    private static final int MOST = 100;

    /** Redacted; empty for what is not the person's, which still has its place in the queue. */
    private final List<String> waiting = new ArrayList<>();

    /** Reported in one of the two forms, so the other is to be passed over. */
    private final List<Long> removed = new ArrayList<>();

    private final List<Long> attached = new ArrayList<>();
    private boolean agentSpoke;
    private String turn = "";
    private int asides;

    void read(JsonNode record, Transcript transcript) {
        String typed = transcript.clean(TypedText.of(record.path("content")));
        switch (text(record, "operation")) {
            case "enqueue" -> remember(waiting, typed);
            case "dequeue" -> take(record, typed);
            case "remove" -> {
                String prompt = take(record, typed);
                String reason = text(record, "reason");
                boolean command = prompt.matches("(?s)/[\\w:-]+(?:\\s.*)?");
                if (!prompt.isBlank() && !command && (reason.isEmpty() || reason.startsWith("absorbed"))) {
                    agentSpoke = false;
                    sayOnce("", prompt, attached, removed, transcript);
                }
            }
            case "popAll" -> waiting.clear();
            default -> transcript.unknown("queue-operation/" + text(record, "operation"));
        }
    }

    void attached(String id, String typed, Transcript transcript) {
        if (!typed.isBlank()) {
            sayOnce(id, transcript.clean(typed), removed, attached, transcript);
        }
    }

    /** Whether this {@code user} record repeats a prompt that was reported when it left the queue. */
    boolean wasJustSaid(String typed, Transcript transcript) {
        return !agentSpoke && !removed.isEmpty() && removed.remove(Long.valueOf(Hashes.key(transcript.clean(typed))));
    }

    void agentSpoke() {
        agentSpoke = true;
    }

    void beginTurn(String id) {
        turn = id;
        asides = 0;
        removed.clear();
        attached.clear();
    }

    private String take(JsonNode record, String typed) {
        if (record.hasNonNull("content")) {
            waiting.remove(typed);
            return typed;
        }
        return waiting.isEmpty() ? "" : waiting.removeFirst();
    }

    private void sayOnce(String id, String prompt, List<Long> otherForm, List<Long> thisForm, Transcript transcript) {
        Long key = Hashes.key(prompt);
        if (!otherForm.remove(key)) {
            remember(thisForm, key);
            // Keyed by its turn, since a fork copies the attachment but not the queue.
            transcript.message(
                    new Transcript.Mark(id, Hashes.key(turn, String.valueOf(asides++), prompt), false),
                    Body.Form.ASIDE,
                    prompt);
        }
    }

    private static <T> void remember(List<T> list, T item) {
        list.add(item);
        if (list.size() > MOST) {
            list.removeFirst();
        }
    }
}
