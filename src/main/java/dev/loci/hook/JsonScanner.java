package dev.loci.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Walks one JSON value and hands out its strings. It is ours because Jackson's parser, even from a start-up cache, added
 * 0.6 times the processor time of {@code java -version} to a hook, which may take twice that in all. It is lenient: what it misreads costs only a hint.
 */
final class JsonScanner {
    private static final int DEEPEST = 500;
    private static final int LONGEST_STRING = 1 << 20;

    /** Receives each string value with the names of the fields that lead to it. */
    @FunctionalInterface
    interface Strings {
        void accept(List<String> names, String value);
    }

    private final InputStream in;
    private final Strings strings;
    private final List<String> names = new ArrayList<>();
    private final byte[] buffer = new byte[1 << 14];
    private int at;
    private int filled;

    private JsonScanner(InputStream in, Strings strings) {
        this.in = in;
        this.strings = strings;
    }

    /** Reads no further than the value's end, so a client may keep its end of the pipe open. */
    static void scan(InputStream in, Strings strings) throws IOException {
        var scanner = new JsonScanner(in, strings);
        scanner.value(scanner.nextMark(), 0);
    }

    private void value(int mark, int depth) throws IOException {
        if (mark == '"') {
            strings.accept(names, string());
            return;
        }
        if (depth > DEEPEST || (mark != '{' && mark != '[')) {
            throw new IOException("not JSON, or nested too deeply");
        }
        int level = names.size();
        for (int next = nextMark(); next != mark + 2; next = nextMark()) { // "}" and "]" stand two after their openers.
            if (next == ',') {
                names.subList(level, names.size()).clear();
            } else if (mark == '{' && names.size() == level && next == '"') {
                names.add(string());
            } else {
                value(next, depth + 1);
            }
        }
        names.subList(level, names.size()).clear();
    }

    /** Passes over colons, blanks, numbers and literals. */
    private int nextMark() throws IOException {
        int next = read();
        while ("{}[],\"".indexOf(next) < 0) {
            next = read();
        }
        return next;
    }

    private String string() throws IOException {
        var text = new StringBuilder();
        var plain = new ByteArrayOutputStream();
        for (int next = read(); next != '"'; next = read()) {
            boolean room = text.length() + plain.size() < LONGEST_STRING;
            if (next == '\\') {
                char escaped = escaped(read());
                if (room) {
                    text.append(plain.toString(UTF_8)).append(escaped);
                    plain.reset();
                }
            } else if (room) {
                plain.write(next);
            }
        }
        return text.append(plain.toString(UTF_8)).toString();
    }

    private char escaped(int letter) throws IOException {
        if (letter != 'u') {
            int control = "bfnrt".indexOf(letter);
            return control < 0 ? (char) letter : "\b\f\n\r\t".charAt(control);
        }
        int code = 0;
        for (int digit = 0; digit < 4; digit++) {
            code = code * 16 + Math.max(0, Character.digit(read(), 16));
        }
        return (char) code;
    }

    private int read() throws IOException {
        if (at == filled) {
            at = 0;
            filled = in.read(buffer, 0, buffer.length);
            if (filled <= 0) {
                throw new EOFException("the payload is cut short");
            }
        }
        return Byte.toUnsignedInt(buffer[at++]);
    }
}
