package dev.loci.clients;

import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Tells data of an unknown format that may hold what someone said from mere bookkeeping, which is ids, paths, numbers and
 * settings. Clients add kinds of bookkeeping every month, and those are no reason to warn.
 */
public final class Speech {
    /** What the name of a folder, file or table of conversations is likely to have in it, as a regular expression. */
    public static final String STORE_WORDS =
            "session|chat|conversation|thread|transcript|message|turn|rollout|bubble|(?<!file-)(?-i:history)";

    private static final Set<String> TEXT_FIELDS = Set.of("text", "content", "message", "prompt", "answer", "reply");
    private static final int LOOKED_AT = 2_000;

    /** Three words in a row, or a run of a script that has no spaces. */
    private static final Pattern WORDS = Pattern.compile(
            "\\p{L}[,.:]? \\p{L}{1,40}[,.:]? \\p{L}|[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]{4}");

    private static final Pattern PATH = Pattern.compile("[/~\\\\]|[A-Za-z]:[/\\\\]|[a-z-]{2,20}://");

    private static final Pattern QUOTE = Pattern.compile("\"");
    private static final Pattern PERSON = Pattern.compile("(?im)\"\\s*:\\s*\"(?:user|human|person)[\"._]|^user:$");
    private static final Pattern AGENT =
            Pattern.compile("(?im)\"\\s*:\\s*\"(?:assistant|agent|model|gemini|ai)[\"._]|^assistant:$");

    private Speech() {}

    public static boolean mayBeIn(JsonNode node) {
        if (node.isString()) {
            return isProse(node.stringValue());
        }
        return TEXT_FIELDS.stream().anyMatch(field -> !Fields.text(node, field).isBlank())
                || node.valueStream().anyMatch(Speech::mayBeIn);
    }

    /** For JSON that may be cut off. One sentence can be a title. */
    public static boolean fills(String json) {
        return QUOTE.splitAsStream(json)
                        .filter(Speech::isProse)
                        .skip(1)
                        .findAny()
                        .isPresent()
                || hasBothSpeakers(json);
    }

    public static boolean hasBothSpeakers(String text) {
        return PERSON.matcher(text).find() && AGENT.matcher(text).find();
    }

    /** For a text that may be JSON. */
    static boolean mayBeIn(String text) {
        JsonNode json = Fields.nested(text);
        return json.isMissingNode() ? isProse(text) : mayBeIn(json);
    }

    private static boolean isProse(String text) {
        return !PATH.matcher(text).lookingAt()
                && WORDS.matcher(text)
                        .region(0, Math.min(text.length(), LOOKED_AT))
                        .find();
    }
}
