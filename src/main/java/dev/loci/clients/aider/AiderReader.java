package dev.loci.clients.aider;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.RecordReader;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads the {@link Blocks} of one session. Aider's own lines tell its edits, commits, commands and tokens. */
final class AiderReader implements RecordReader {
    private static final Pattern MODE = Pattern.compile("^/(?:ask|code|architect|context)\\s+");
    private static final Pattern COMMAND = Pattern.compile("!|/[a-z-]+(?:\\s|$)");
    private static final Pattern ACTION = Pattern.compile("(Applied edit to|Running|Commit(?= [0-9a-f]{7,40} )) (.+)");
    private static final Pattern COUNT = Pattern.compile("(\\d[\\d,]{0,12}(?:\\.\\d)?)(k?) (sent|received|cache hit)");

    private final String session;
    private int parts;
    private boolean asked;

    /** The key of a prompt that has no reply yet. Aider writes one that names a mode twice, with and without it. */
    private long unanswered;

    AiderReader(String session) {
        this.session = session;
    }

    /** False for a built-in command, and for an empty line. */
    static boolean isPrompt(String typed) {
        return MODE.matcher(typed).find()
                || !(typed.isBlank()
                        || typed.equals("<blank>")
                        || COMMAND.matcher(typed).lookingAt());
    }

    @Override
    public void read(JsonNode block, Transcript transcript) {
        String said = text(block, "text");
        switch (Blocks.Speaker.valueOf(text(block, "speaker"))) {
            case PERSON -> {
                String prompt = MODE.matcher(said).replaceFirst("");
                if (isPrompt(said) && Hashes.key(prompt) != unanswered) {
                    transcript.message(mark(prompt), Body.Form.PROMPT, prompt);
                    unanswered = Hashes.key(prompt);
                    asked = true;
                }
            }
            case MODEL -> {
                transcript.message(mark(said), Body.Form.REPLY, asked ? said : "");
                unanswered = 0;
            }
            case AIDER -> said.lines().forEach(line -> readOutput(line, transcript));
        }
    }

    private void readOutput(String line, Transcript transcript) {
        Matcher action = ACTION.matcher(line);
        if (line.startsWith("Tokens: ")) {
            readTokens(line, transcript);
        } else if (action.matches()) {
            String subject = action.group(2);
            switch (action.group(1)) {
                case "Running" -> transcript.command(mark(line), transcript.commandLine(subject), null, "", "");
                case "Commit" -> {
                    String[] hashAndMessage = subject.split(" ", 2);
                    transcript.command(mark(line), "git commit", 0, hashAndMessage[1], hashAndMessage[0]);
                }
                default -> transcript.add(mark(line), transcript.edit(List.of(subject), ""));
            }
        }
    }

    /** Newer versions round to a tenth of a thousand. */
    private static void readTokens(String line, Transcript transcript) {
        Map<String, Long> counts = new HashMap<>();
        COUNT.matcher(line)
                .results()
                .forEach(count -> counts.put(
                        count.group(3),
                        Math.round(Double.parseDouble(count.group(1).replace(",", ""))
                                * (count.group(2).isEmpty() ? 1 : 1000))));
        long sent = counts.getOrDefault("sent", 0L);
        long cached = counts.getOrDefault("cache hit", 0L);
        // What was sent includes the hits, unless the provider's count leaves them out.
        transcript.tokens(
                new Tokens(sent >= cached ? sent - cached : sent, cached, counts.getOrDefault("received", 0L)));
    }

    private Transcript.Mark mark(String part) {
        return new Transcript.Mark("", Hashes.key(session, Integer.toString(parts++), part), false);
    }
}
