package dev.loci.clients;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Overwrites what was said in some records of a transcript with {@code X}, byte for byte. The ids, kinds and times that tie
 * records together stay, so the rest of the file reads as before, in Loci and in its client.
 *
 * @param ranges in order
 * @param length where the file ends for now: nothing is known of what has been written since
 * @param prose whether the records are Markdown, and not JSON
 */
public record Blanks(List<Range> ranges, long length, Charset charset, boolean prose) {
    /** Below this, the fields are a tool's arguments and results, whatever they are called. */
    private static final int DEEPEST_FRAME = 3;

    private static final Pattern FRAME_FIELD = Pattern.compile(
            "(?:sub)?type|kind|role|speaker|say|ask|operation|source|originator|entrypoint|version|status|phase|timestamp"
                    + "|id|uuid|\\w+(?:Id|ID|_id|Uuid|UUID)|\\$\\w+");
    private static final Pattern FRAME_VALUE = Pattern.compile("[\\w.:+-]{1,80}");
    private static final Pattern FIELD_NAME = Pattern.compile("[\\w$]{1,60}");
    private static final Pattern LITERAL = Pattern.compile("true|false|null|-?\\d[\\d.eE+-]*");
    private static final Pattern MARKED_LINE = Pattern.compile("(?md)^([#> ]*+)(.*[^ \r\n])");

    /** Some bytes of the file. Their hash, if given, tells whether the client has rewritten them meanwhile. */
    public record Range(long start, long end, @Nullable String sha256) {}

    /** The file's bytes with the ranges blanked. */
    public InputStream over(InputStream file) {
        return new InputStream() {
            private long position;
            private int next;
            private ByteBuffer blanked = ByteBuffer.allocate(0);

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int at, int most) throws IOException {
                if (!blanked.hasRemaining()
                        && next < ranges.size()
                        && position == ranges.get(next).start()) {
                    blanked = ByteBuffer.wrap(blank(ranges.get(next), file));
                    position = ranges.get(next++).end();
                }
                if (blanked.hasRemaining()) {
                    int count = Math.min(most, blanked.remaining());
                    blanked.get(into, at, count);
                    return count;
                }
                long plain = (next < ranges.size() ? ranges.get(next).start() : length) - position;
                int count = plain <= 0 ? -1 : file.read(into, at, (int) Math.min(most, plain));
                position += Math.max(0, count);
                return count;
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    /** Whether the record has been blanked. */
    static boolean cover(JsonNode record) {
        var texts = new ArrayList<String>();
        return areAllBlank(record, "", 0, texts) && !texts.isEmpty();
    }

    private static boolean areAllBlank(JsonNode node, String field, int depth, List<String> texts) {
        if (node.isString()) {
            String text = node.stringValue();
            return text.isEmpty()
                    || isFrame(field, depth, text)
                    || (text.chars().allMatch(c -> "X#> \r\n".indexOf(c) >= 0) && texts.add(text));
        }
        return node.isObject()
                ? node.propertyStream()
                        .allMatch(inner -> areAllBlank(inner.getValue(), inner.getKey(), depth + 1, texts))
                : node.valueStream().allMatch(item -> areAllBlank(item, field, depth, texts));
    }

    private static boolean isFrame(String field, int depth, String value) {
        return depth <= DEEPEST_FRAME
                && (field.equals("cwd")
                        || (FRAME_FIELD.matcher(field).matches()
                                && FRAME_VALUE.matcher(value).matches()));
    }

    private byte[] blank(Range range, InputStream file) throws IOException {
        byte[] bytes = file.readNBytes(Math.toIntExact(range.end() - range.start()));
        if (bytes.length < range.end() - range.start()
                || (range.sha256() != null && !range.sha256().equals(Hashes.sha256(bytes)))) {
            throw new IOException("it changed while it was being read");
        }
        // One character for each code unit, so that the length stays.
        Charset units = charset.equals(UTF_8) ? ISO_8859_1 : charset;
        String text = new String(bytes, units);
        return (prose
                        ? MARKED_LINE
                                .matcher(text)
                                .replaceAll(
                                        line -> "$1" + "X".repeat(line.group(2).length()))
                        : blankJson(text))
                .getBytes(units);
    }

    /** It follows only quotes and braces, since a line that is broken must be blanked too. */
    private static String blankJson(String json) {
        char[] out = json.toCharArray();
        String field = "";
        int depth = 0;
        for (int at = 0, end; at < out.length; at = end) {
            end = at + 1;
            if (out[at] == '"') {
                while (end < out.length && out[end] != '"' && out[end] != '\n') {
                    end += out[end] == '\\' && end + 1 < out.length && out[end + 1] != '\n' ? 2 : 1;
                }
                String text = json.substring(at + 1, end);
                boolean isField = isBeforeColon(json, end + 1);
                field = isField ? text : field;
                if (!(isField ? FIELD_NAME.matcher(text).matches() : isFrame(field, depth, text))) {
                    Arrays.fill(out, at + 1, end, 'X');
                }
                end++;
            } else if (isPunctuation(out[at])) {
                depth += out[at] == '{' ? 1 : out[at] == '}' ? -1 : 0;
            } else {
                while (end < out.length && !isPunctuation(out[end])) {
                    end++;
                }
                boolean literal = LITERAL.matcher(json).region(at, end).matches();
                for (int inner = at; inner < end; inner++) {
                    out[inner] =
                            !literal ? 'X' : depth > DEEPEST_FRAME && Character.isDigit(out[inner]) ? '1' : out[inner];
                }
            }
        }
        return new String(out);
    }

    private static boolean isBeforeColon(String json, int from) {
        int at = from;
        while (at < json.length() && json.charAt(at) == ' ') {
            at++;
        }
        return json.startsWith(":", at);
    }

    private static boolean isPunctuation(char c) {
        return "\"{}[]:, \t\r\n".indexOf(c) >= 0;
    }
}
