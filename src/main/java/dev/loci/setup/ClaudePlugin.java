package dev.loci.setup;

import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.disk.SettingsFile;
import dev.loci.model.LociException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Loci's plugin for Claude Code, as installed from its marketplace. It has the skills that setup would add. */
final class ClaudePlugin {
    private static final Pattern ENABLED = Pattern.compile("\"loci@[^\"]+\"\\s*:\\s*true");

    private ClaudePlugin() {}

    /** Settings that cannot be read are reported with the hooks. */
    static boolean isEnabledIn(Path claudeHome) {
        try {
            return ENABLED.matcher(new SettingsFile(new ClaudeHooks().file(claudeHome)).text())
                    .find();
        } catch (LociException e) {
            return false;
        }
    }
}
