package dev.loci.clients.claude;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.OpenCalls;
import dev.loci.clients.Transcript;
import java.util.LinkedHashMap;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The open tasks of newer Claude Code versions, which change one at a time instead of as a whole list. */
final class TaskList {
    private static final int MOST = 50;

    private final LinkedHashMap<String, String> open = new LinkedHashMap<>();

    /** {@code task} is from the result of {@code TaskCreate}, since only that has the id. */
    void created(JsonNode task, Transcript transcript) {
        open.put(text(task, "id"), transcript.name(text(task, "subject")));
        if (open.size() > MOST) {
            open.pollFirstEntry();
        }
    }

    void updated(JsonNode input) {
        if (List.of("completed", "deleted").contains(text(input, "status"))) {
            open.remove(text(input, "taskId"));
        }
    }

    OpenCalls.Call asCall() {
        return OpenCalls.Call.todos(open.values());
    }
}
