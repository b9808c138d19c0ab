package dev.loci.clients;

import dev.loci.model.Body;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tool calls that wait for their result. Some never get one, so only the latest are remembered. */
public final class OpenCalls {
    private static final int MOST = 100;

    /** The fields of a tool's input that best say what the call was about. */
    private static final List<String> SUBJECTS =
            List.of("file_path", "path", "pattern", "query", "url", "description", "skill", "subject", "task_name");

    /**
     * What a call asked for, redacted.
     *
     * @param line the shell command, if it is one
     * @param edit the change, if it is one
     */
    public record Call(
            String tool, String subject, @Nullable String line, Body.@Nullable Edit edit) {
        public static Call command(Transcript transcript, String tool, String line) {
            return new Call(tool, transcript.name(line), transcript.commandLine(line), null);
        }

        public static Call edit(Transcript transcript, String tool, List<String> paths, String diff) {
            return new Call(tool, transcript.name(String.join(", ", paths)), null, transcript.edit(paths, diff));
        }

        public static Call other(Transcript transcript, String tool, JsonNode input) {
            return new Call(transcript.name(tool), transcript.name(Fields.firstText(input, SUBJECTS)), null, null);
        }

        /** {@code open} are redacted single lines. */
        public static Call todos(Collection<String> open) {
            return new Call(Body.Call.TODOS, String.join("\n", open), null, null);
        }

        /** From a whole list, whose items have a status and their text in that field. */
        public static Call todos(Transcript transcript, JsonNode list, String field) {
            return todos(list.valueStream()
                    .filter(item -> !Fields.text(item, "status").equals("completed"))
                    .limit(MOST)
                    .map(item -> transcript.name(Fields.text(item, field)))
                    .toList());
        }

        /** The entry for a call that was no command, or a command that never ran. */
        public Body ended(Body.Outcome outcome) {
            return edit != null && outcome == Body.Outcome.DONE ? edit : new Body.Call(tool, subject, outcome);
        }
    }

    private final LinkedHashMap<String, Call> byId = new LinkedHashMap<>();

    public void open(String id, Call call) {
        byId.put(id, call);
        if (byId.size() > MOST) {
            byId.pollFirstEntry();
        }
    }

    public @Nullable Call close(String id) {
        return byId.remove(id);
    }
}
