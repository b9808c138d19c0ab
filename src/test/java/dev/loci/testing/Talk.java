package dev.loci.testing;

import java.io.IOException;
import java.util.Map;

/** A Claude Code conversation in the project "shop", told by what happens in it. */
public final class Talk {
    private static final String REFUSED = "The user doesn't want to proceed with this tool use.";

    private final ClaudeFile file;

    /** It takes place on the day of March that its number gives. */
    public Talk(int number) {
        file = new ClaudeFile(ClaudeFile.id(number)).at("2026-03-%02dT10:00:00.001Z".formatted(number));
    }

    /** For what only the records can say. */
    public ClaudeFile file() {
        return file;
    }

    public Talk person(String text) {
        file.user(text);
        return this;
    }

    public Talk personOn(String branch, String text) {
        file.record("user", Map.of("gitBranch", branch, "message", Map.of("role", "user", "content", text)));
        return this;
    }

    public Talk agent(String text) {
        file.assistant(text);
        return this;
    }

    public Talk passes(String command, String output) {
        file.call("Bash", Map.of("command", command)).result(output, false, Map.of());
        return this;
    }

    public Talk fails(String command, String output) {
        file.call("Bash", Map.of("command", command)).result("Exit code 1\n" + output, true, Map.of());
        return this;
    }

    public Talk edits(String path, String before, String after) {
        file.call("Edit", Map.of("file_path", "/home/dev/shop/" + path, "old_string", before, "new_string", after))
                .result("Done", false, Map.of());
        return this;
    }

    /** An empty reason means that none was given. */
    public Talk refused(String tool, Map<String, ?> input, String reason) {
        file.call(tool, input)
                .result(
                        reason.isEmpty() ? REFUSED : REFUSED + " To tell you how to proceed, the user said:\n" + reason,
                        true,
                        Map.of());
        return this;
    }

    public void importInto(Sandbox sandbox) throws IOException {
        new CommandRunner(sandbox).importFrom(file.writeTo(sandbox));
    }
}
