package dev.loci.clients.aider;

import dev.loci.clients.CodeUnits;
import dev.loci.clients.JsonRecord;
import dev.loci.clients.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.StringJoiner;
import tools.jackson.databind.node.JsonNodeFactory;

/** Splits a session's Markdown into runs of lines by one speaker, as records with a {@code speaker} and a {@code text}. */
final class Blocks implements Splitter {
    /** Who wrote a line. */
    enum Speaker {
        PERSON,
        AIDER,
        MODEL
    }

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private StringJoiner text = new StringJoiner("\n");
    private Speaker speaker = Speaker.AIDER;
    private Position position = Position.START;

    /** Aider marks only the first line of a long output, and ends its last with a line break. */
    private boolean inOutput;

    /** The lines of a list, such as offered commands, are padded and so seem to end it. A reply starts after a blank line. */
    private boolean afterOutput;

    @Override
    public Position position() {
        return position;
    }

    @Override
    public void read(InputStream in, Position start, Listener listener) throws IOException {
        var units = new CodeUnits(in, start);
        position = units.position();
        Position reached = position;
        boolean afterBlank = false;
        for (HistoryLine line = HistoryLine.next(units); line != null; line = HistoryLine.next(units)) {
            Speaker next = speakerOf(line);
            if (next != speaker
                    || (next == Speaker.PERSON && afterBlank && !line.text().isBlank())) {
                deliver(line.from(), listener);
                if (!listener.wantsMore(position.offset())) {
                    return;
                }
            }
            reached = line.until();
            speaker = next;
            afterBlank = line.text().isBlank();
            inOutput = next == Speaker.AIDER
                    && !line.isBroken()
                    && (inOutput || line.text().startsWith("> "));
            afterOutput = next == Speaker.AIDER && !line.text().isBlank();
            if (bytes.size() <= LONGEST_RECORD) {
                bytes.write(units.kept(), 0, units.keptLength());
                text.add(unmarked(line.text(), next));
            }
        }
        deliver(reached, listener);
    }

    /** A heading or a quotation of the model's looks like the others' marks, but lacks their line break. */
    private Speaker speakerOf(HistoryLine line) {
        boolean markCounts = line.isBroken() || speaker != Speaker.MODEL;
        if (line.text().startsWith(HistoryLine.PROMPT) && (line.isBroken() || speaker == Speaker.AIDER)) {
            return Speaker.PERSON;
        }
        boolean quoted = line.text().startsWith("> ") || line.text().equals(">");
        if (inOutput
                || (afterOutput && line.isBroken())
                || (quoted && markCounts)
                || line.text().startsWith(AiderHistory.HEADING)) {
            return Speaker.AIDER;
        }
        return line.text().isBlank() ? speaker : Speaker.MODEL;
    }

    private static String unmarked(String line, Speaker speaker) {
        String mark = speaker == Speaker.PERSON ? HistoryLine.PROMPT : "> ";
        return speaker != Speaker.MODEL && line.startsWith(mark)
                ? line.substring(mark.length()).stripTrailing()
                : line;
    }

    private void deliver(Position until, Listener listener) throws IOException {
        if (bytes.size() > LONGEST_RECORD) {
            listener.problem(position.line(), TOO_LONG);
        } else if (!text.toString().isBlank()) {
            var json = JsonNodeFactory.instance
                    .objectNode()
                    .put("speaker", speaker.name())
                    .put("text", text.toString().strip());
            listener.record(
                    new JsonRecord(json, position.line(), position.offset(), bytes.toByteArray(), 0, bytes.size()));
        }
        position = until;
        bytes.reset();
        text = new StringJoiner("\n");
    }
}
