package dev.loci.mcp;

import dev.loci.blackboard.Blackboard;
import dev.loci.blackboard.Note;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Short-lived notes between conversations. */
final class BlackboardTool implements Tool {
    private static final int TOKENS = 2000;
    private static final Parameter POST = Parameter.text("post", "A note to add");
    private static final Parameter TOPIC = Parameter.text("topic", "task, blocker or handoff");
    private static final Parameter DONE = Parameter.text("done", "Id of a finished note");

    @Override
    public Definition definition() {
        return new Definition(
                "blackboard",
                false,
                "Short-lived notes shared with other conversations. With no post or done, lists them.",
                List.of(POST, TOPIC, DONE, Parameter.ONE_PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        Arguments arguments = call.arguments();
        Blackboard board = call.loci().blackboards().toRead(call.caller(), call.oneProject());
        var changes = new ArrayList<String>();
        if (arguments.text(DONE).isPresent()) {
            changes.add("Took [%s] off the board."
                    .formatted(board.complete(arguments.required(DONE)).id()));
        }
        if (arguments.text(POST).isPresent()) {
            Note note = call.loci()
                    .blackboards()
                    .toPostOn(call.caller(), call.oneProject())
                    .post(arguments.text(TOPIC).orElse("task"), arguments.required(POST), "", Note.LIFETIME);
            changes.add("Posted [%s] to %s, until %s.".formatted(note.id(), note.topic(), call.day(note.until())));
        }
        return changes.isEmpty() ? list(board, call) : String.join("\n", changes);
    }

    private static String list(Blackboard board, Call call) throws IOException {
        Optional<String> topic = call.arguments().text(TOPIC).map(Blackboard::topic);
        List<Note> notes = board.notes().stream()
                .filter(note -> topic.map(note.topic()::equals).orElse(true))
                .sorted(Comparator.comparing(Note::time).reversed())
                .toList();
        var reply = new Recalled(TOKENS);
        for (Note note : notes) {
            reply.add(
                    Recalled.heading(
                            "[" + note.id() + "] " + note.topic(),
                            call.day(note.time()),
                            note.status(),
                            note.session()),
                    note.text());
        }
        return notes.isEmpty() ? "The blackboard is empty." : reply.outOf(notes.size(), "Narrow it with topic.");
    }
}
