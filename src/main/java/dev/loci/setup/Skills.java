package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import dev.loci.model.ShellWords;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The texts that tell agents how to use Loci. The skills are written for the Claude Code plugin, which reads them in place. */
final class Skills {
    static final String FILE = "SKILL.md";
    static final List<String> NAMES =
            List.of("capture", "recall", "search", "status", "curate", "distil", "handoff", "guidance");

    /** Outside the plugin a skill has no namespace, so its name has to say whose it is. */
    static final String PREFIX = "loci-";

    private static final String PLUGIN_COMMAND = "\"${CLAUDE_PLUGIN_ROOT}/scripts/plugin.sh\"";

    private Skills() {}

    /** A skill as setup installs it, running its commands through that launcher. */
    static String installed(String name, Path launcher) {
        return text("skills/" + name + "/" + FILE)
                .replaceFirst("(?m)^name: ", "$0" + PREFIX)
                .replace(PLUGIN_COMMAND, ShellWords.posix(launcher.toString().replace(File.separatorChar, '/')));
    }

    /** For tools that have the MCP server but no skills. */
    static String rules() {
        return text("rules/with-mcp.md");
    }

    /** For tools that can only run commands. */
    static String commandRules() {
        return text("rules/with-commands.md");
    }

    /** The JavaScript that runs Loci's hook, by that command, from inside a client that has plugins in place of hooks. */
    static String plugin(ClientId client, List<String> hook) {
        return text("plugins/bridge.js").replace("LOCI_HOOK", Json.MAPPER.writeValueAsString(hook)) + "\n"
                + text("plugins/" + client + ".js");
    }

    private static String text(String resource) {
        try (InputStream in = requireNonNull(Skills.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
