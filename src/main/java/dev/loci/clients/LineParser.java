package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/** Finds the records on one line: usually one, sometimes two run together, sometimes one after a torn write. */
final class LineParser {
    record Found(JsonNode json, int from, int until) {}

    /**
     * What a line held.
     *
     * @param problem in our own words, since a parser's message can quote a secret
     * @param broken whether part of it is not JSON, which more bytes might still change
     */
    record Parsed(List<Found> records, @Nullable String problem, boolean broken) {}

    private final PrunedTrees trees;
    private final Predicate<JsonNode> isWholeRecord;

    LineParser(PrunedTrees trees, Predicate<JsonNode> isWholeRecord) {
        this.trees = trees;
        this.isWholeRecord = isWholeRecord;
    }

    Parsed parse(byte[] line, int from, int until) {
        Parsed parsed = parseUtf8(line, from, until);
        if (parsed.broken() && parsed.records().isEmpty() && until - from < PrunedTrees.LONGEST_TEXT) {
            Parsed mended = parseDecoded(line, from, until, UTF_8);
            if (!mended.broken()) {
                return new Parsed(mended.records(), "not valid UTF-8; the bad bytes were read as U+FFFD", false);
            }
        }
        return parsed;
    }

    /** Decoding moves the offsets, so each record is cited by its whole line. */
    Parsed parseDecoded(byte[] line, int from, int until, Charset charset) {
        byte[] utf8 = new String(line, from, until - from, charset).getBytes(UTF_8);
        Parsed parsed = parseUtf8(utf8, 0, utf8.length);
        return new Parsed(
                parsed.records().stream()
                        .map(found -> new Found(found.json(), from, until))
                        .toList(),
                parsed.problem(),
                parsed.broken());
    }

    private Parsed parseUtf8(byte[] line, int from, int until) {
        List<Found> records = new ArrayList<>(1);
        String shortened = null;
        int at = skipBlanks(line, from, until);
        while (at < until) {
            if (line[at] != '{') {
                return recover(records, "not a JSON object", line, at, until);
            }
            try {
                PrunedTrees.Tree tree = trees.read(line, at, until);
                records.add(new Found(tree.json(), at, tree.until()));
                shortened = tree.shortened() ? PrunedTrees.SHORTENED : shortened;
                at = skipBlanks(line, tree.until(), until);
            } catch (StreamConstraintsException e) {
                return recover(records, PrunedTrees.PAST_LIMITS, line, at, until);
            } catch (JacksonException e) {
                return recover(records, "not valid JSON", line, at, until);
            }
        }
        return new Parsed(records, shortened, false);
    }

    /** Takes whole records off the end of the line. Going backwards keeps this linear, whatever the junk holds. */
    private Parsed recover(List<Found> records, String problem, byte[] line, int junk, int until) {
        List<Found> recovered = new ArrayList<>();
        for (int start = startOfLastObject(line, junk, until);
                start > junk;
                start = startOfLastObject(line, junk, start)) {
            try {
                PrunedTrees.Tree tree = trees.read(line, start, until);
                if (!isWholeRecord.test(tree.json())) {
                    break;
                }
                recovered.add(new Found(tree.json(), start, tree.until()));
            } catch (JacksonException e) {
                break;
            }
        }
        records.addAll(recovered.reversed());
        return new Parsed(
                records,
                recovered.isEmpty() ? problem : problem + "; the whole record after the junk was recovered",
                true);
    }

    private static int startOfLastObject(byte[] line, int from, int until) {
        int at = until - 1;
        while (at >= from && isBlank(line[at])) {
            at--;
        }
        if (at < from || line[at] != '}') {
            return -1;
        }
        int depth = 0;
        boolean inString = false;
        for (; at >= from; at--) {
            if (line[at] == '"' && !isEscaped(line, from, at)) {
                inString = !inString;
            } else if (!inString && line[at] == '}') {
                depth++;
            } else if (!inString && line[at] == '{' && --depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isEscaped(byte[] line, int from, int at) {
        int backslashes = 0;
        while (at - backslashes > from && line[at - backslashes - 1] == '\\') {
            backslashes++;
        }
        return backslashes % 2 == 1;
    }

    /** A byte order mark counts as blank: joining files leaves one in the middle. */
    private static int skipBlanks(byte[] line, int from, int until) {
        int at = from;
        while (at < until) {
            if (isBlank(line[at])) {
                at++;
            } else if (at + 2 < until
                    && line[at] == (byte) 0xEF
                    && line[at + 1] == (byte) 0xBB
                    && line[at + 2] == (byte) 0xBF) {
                at += 3;
            } else {
                break;
            }
        }
        return at;
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t' || b == '\r' || b == '\n';
    }
}
