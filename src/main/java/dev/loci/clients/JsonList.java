package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/**
 * Splits the list of messages in a JSON document into records. It follows only brackets and quotes, so a bad message costs
 * only itself, and memory follows the longest message.
 */
final class JsonList implements Splitter {
    private final String field;
    private final LineParser parser;
    private Position position = Position.START;

    JsonList(String field, Set<String> unreadFields) {
        this.field = field;
        this.parser = new LineParser(new PrunedTrees(unreadFields), _ -> false);
    }

    /** Always the start, or the end of a message: a file that was caught half written goes on from there. */
    @Override
    public Position position() {
        return position;
    }

    @Override
    public void read(InputStream in, Position start, Listener listener) throws IOException {
        position = start;
        var units = new CodeUnits(in, start);
        if (start.offset() == 0 && !findList(units)) {
            return;
        }
        while (listener.wantsMore(position.offset())) {
            units.mark();
            Position from = units.position();
            int unit = units.next();
            boolean value = unit == '{' || unit == '[' || unit == '"';
            if (unit == ']' || unit < 0 || (value && !(unit == '"' ? skipString(units) : skipStructure(units)))) {
                return;
            }
            if (value) {
                deliver(units, from, listener);
                position = units.position();
            }
        }
    }

    private boolean findList(CodeUnits units) throws IOException {
        boolean inObject = false;
        boolean wanted = true;
        for (int unit = units.next(); unit >= 0; unit = units.next()) {
            if (unit == '[' && wanted) {
                return true;
            } else if (unit == '{' && !inObject) {
                inObject = true;
                wanted = false;
            } else if (unit == '{' || unit == '[') {
                skipStructure(units);
            } else if (unit == '"') {
                units.mark();
                skipString(units);
                wanted = units.keptLength() < 100
                        && new String(units.kept(), 0, units.keptLength(), units.charset()).equals(field + '"');
            }
        }
        return false;
    }

    /** Goes on to the bracket that closes the one just read; false if the file ends first. */
    private static boolean skipStructure(CodeUnits units) throws IOException {
        for (long depth = 1; depth > 0; ) {
            switch (units.next()) {
                case -1 -> {
                    return false;
                }
                case '{', '[' -> depth++;
                case '}', ']' -> depth--;
                case '"' -> skipString(units);
                default -> {}
            }
        }
        return true;
    }

    private static boolean skipString(CodeUnits units) throws IOException {
        for (int unit = units.next(); unit != '"'; unit = units.next()) {
            if (unit < 0 || (unit == '\\' && units.next() < 0)) {
                return false;
            }
        }
        return true;
    }

    private void deliver(CodeUnits units, Position from, Listener listener) throws IOException {
        if (units.overflowed()) {
            listener.problem(from.line(), TOO_LONG);
            return;
        }
        LineParser.Parsed parsed = units.charset().equals(UTF_8)
                ? parser.parse(units.kept(), 0, units.keptLength())
                : parser.parseDecoded(units.kept(), 0, units.keptLength(), units.charset());
        for (LineParser.Found found : parsed.records()) {
            listener.record(
                    new JsonRecord(found.json(), from.line(), from.offset(), units.kept(), 0, units.keptLength()));
        }
        if (parsed.problem() != null) {
            listener.problem(from.line(), parsed.problem());
        }
    }
}
