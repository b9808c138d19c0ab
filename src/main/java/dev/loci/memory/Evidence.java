package dev.loci.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.model.Citation;
import dev.loci.text.Sentences;
import dev.loci.text.Span;
import dev.loci.yaml.Trees;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A passage of a conversation that a memory rests on. The file holds where it is and its hash, never its words.
 *
 * @param client the client's name, as text: a teammate's memory may cite one that this version does not know
 * @param messageId the client's own id for the record, or empty
 * @param words the characters of its text that were quoted; null for all
 */
public record Evidence(
        String client,
        String sessionId,
        String messageId,
        Citation source,
        @JsonIgnore @Nullable Span words) {
    private static final int LEEWAY = 160;
    private static final String SCHEME = "loci://session/";
    private static final Pattern ADDRESS = Pattern.compile(
            SCHEME
                    + "([^/]+)/([^?]+)\\?message=([^&]*)&file=([^&]*)&bytes=(\\d{1,18})-(\\d{1,18})(?:#char=(\\d{1,9}),(\\d{1,9}))?");

    /** The passages that front matter in the current dialect cites. */
    public static List<Evidence> in(JsonNode front) {
        var found = new ArrayList<Evidence>();
        for (JsonNode document : Trees.items(front.path("documents"))) {
            Matcher parts = ADDRESS.matcher(Trees.text(document.path("url")).replaceAll("%(?!\\p{XDigit}{2})", "%25"));
            if (parts.matches()) {
                var source = new Citation(
                        decode(parts.group(4)),
                        Long.parseLong(parts.group(5)),
                        Long.parseLong(parts.group(6)),
                        Trees.text(document.path("hash").path("value")));
                found.add(new Evidence(
                        decode(parts.group(1)),
                        decode(parts.group(2)),
                        decode(parts.group(3)),
                        source,
                        parts.group(7) == null
                                ? null
                                : new Span(Integer.parseInt(parts.group(7)), Integer.parseInt(parts.group(8)))));
            }
        }
        return found;
    }

    /** The quoted part of the passage's text. Other rules of redaction may have moved it, so it is widened to sentences. */
    public String quotedIn(String text) {
        return words == null || words.start() >= words.end() || words.end() > text.length()
                ? text
                : Sentences.whole(text, words.of(text), LEEWAY);
    }

    /** As an entry of MIF's {@code documents}. */
    public ObjectNode toDocument() {
        String url = SCHEME
                + "%s/%s?message=%s&file=%s&bytes=%s-%s"
                        .formatted(
                                encode(client),
                                encode(sessionId),
                                encode(messageId),
                                encode(source.path()),
                                source.start(),
                                source.end())
                + (words == null ? "" : "#char=" + words.start() + "," + words.end());
        ObjectNode document = Trees.object()
                .put("@type", "DocumentReference")
                .put("documentType", "transcript")
                .put("url", url);
        document.putObject("hash").put("algorithm", "sha256").put("value", source.sha256());
        return document;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("%2F", "/");
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }
}
