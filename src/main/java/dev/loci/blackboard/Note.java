package dev.loci.blackboard;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loci.disk.Hashes;
import dev.loci.time.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One note on a blackboard.
 *
 * @param topic the file's name without its ending
 * @param status active, blocked, handed-off or completed
 */
public record Note(String topic, String session, Instant time, Instant until, String status, String text) {
    public static final Duration LIFETIME = Duration.ofDays(14);
    static final String COMPLETED = "completed";

    private static final Pattern HEADER =
            Pattern.compile("\\*\\*(Session|Time|Until|Status):\\*\\*(.*)", Pattern.CASE_INSENSITIVE);
    /** Lines of the text that would read as a separator or a header get a backslash, which Markdown does not show. */
    private static final String ESCAPABLE = "\\\\*(?:---\\s*$|\\*\\*(?i:Session|Time|Until|Status):)";

    /** It comes from the words and their author, so that a note appended by hand has one too. */
    @JsonProperty
    public String id() {
        return Hashes.sha256(topic + "\n" + session + "\n" + text).substring(0, 8);
    }

    boolean isLive(Instant now) {
        return now.isBefore(until) && !status.equals(COMPLETED);
    }

    /** @param undated the time of notes that state none */
    static List<Note> parse(String topic, String markdown, Instant undated) {
        var notes = new ArrayList<Note>();
        for (String block : markdown.split("(?m)^---[ \\t]*$", -1)) {
            var headers = new HashMap<String, String>();
            var text = new StringBuilder();
            for (String line : block.lines().toList()) {
                Matcher header = HEADER.matcher(line);
                if (header.matches() && text.toString().isBlank()) {
                    headers.put(
                            header.group(1).toLowerCase(Locale.ROOT),
                            header.group(2).strip());
                } else {
                    text.append(line.replaceFirst("^\\\\(?=" + ESCAPABLE + ")", ""))
                            .append('\n');
                }
            }
            Instant time = Times.instant(headers.getOrDefault("time", "")).orElse(undated);
            if (!text.toString().isBlank()) {
                notes.add(new Note(
                        topic,
                        headers.getOrDefault("session", ""),
                        time,
                        Times.instant(headers.getOrDefault("until", "")).orElse(time.plus(LIFETIME)),
                        headers.getOrDefault("status", "active").toLowerCase(Locale.ROOT),
                        text.toString().strip()));
            }
        }
        return notes;
    }

    /** The separator comes last, so that whatever is appended to the file starts a note of its own. */
    String toMarkdown() {
        return (session.isEmpty() ? "" : "**Session:** " + session + "\n")
                + "**Time:** %s\n**Until:** %s\n**Status:** %s\n\n%s\n\n---\n"
                        .formatted(
                                Times.format(time),
                                Times.format(until),
                                status,
                                text.replaceAll("(?m)^(?=" + ESCAPABLE + ")", "\\\\"));
    }
}
