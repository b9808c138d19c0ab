package dev.loci.clients.aider;

import dev.loci.clients.CodeUnits;
import dev.loci.clients.Splitter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One line of a history.
 *
 * @param text without its line end
 */
record HistoryLine(String text, Splitter.Position from, Splitter.Position until) {
    static final String PROMPT = "#### ";

    /** Null at the end, and for a prompt that is half written. Its bytes are those that the units then keep. */
    static @Nullable HistoryLine next(CodeUnits units) throws IOException {
        Splitter.Position from = units.position();
        units.mark();
        int unit = units.next();
        while (unit >= 0 && unit != '\n') {
            unit = units.next();
        }
        if (units.keptLength() == 0) {
            return null;
        }
        String text = new String(units.kept(), 0, units.keptLength(), units.charset());
        int end = text.length();
        while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        var line = new HistoryLine(text.substring(0, end), from, units.position());
        return unit < 0 && text.startsWith(PROMPT) && !line.isBroken() ? null : line;
    }

    /** Aider ends its own lines and the person's with a Markdown line break, and leaves the model's as they are. */
    boolean isBroken() {
        return text.endsWith("  ");
    }
}
