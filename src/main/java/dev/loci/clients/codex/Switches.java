package dev.loci.clients.codex;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Codex records only the branch that a conversation starts on. Git's own output tells where it went from there. */
final class Switches {
    private static final Pattern SWITCHES = Pattern.compile("\\b(?:checkout|switch)\\b");
    private static final Pattern LEAVES = Pattern.compile("\\b(?:cd|pushd) |\\bgit -C ");
    private static final Pattern SWITCHED =
            Pattern.compile("^Switched to (?:a new |and reset )?branch '(\\S+)'", Pattern.MULTILINE);

    private String folder = "";
    private String awaited = "";

    void header(JsonNode header) {
        folder = text(header, "cwd");
    }

    /** A switch in another work tree or repository is none of this conversation's. */
    void started(String line, String place) {
        if (SWITCHES.matcher(line).find()) {
            boolean here = (place.isEmpty() || place.equals(folder) || place.equals("file://" + folder))
                    && !LEAVES.matcher(line.replace("cd " + folder + " ", "")).find();
            awaited = here ? Hashes.sha256(line) : "";
        }
    }

    void ended(String line, String output, Transcript transcript) {
        if (!awaited.isEmpty() && awaited.equals(Hashes.sha256(line))) {
            awaited = "";
            SWITCHED.matcher(output).results().forEach(switched -> transcript.branch(switched.group(1)));
        }
    }
}
