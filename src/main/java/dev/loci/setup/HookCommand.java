package dev.loci.setup;

import dev.loci.clients.HookSettings.Shell;
import dev.loci.model.ClientId;
import dev.loci.model.ShellWords;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line in a client's settings. Its form is frozen: Codex withdraws its approval when a character changes. */
final class HookCommand {
    private static final Pattern OURS = Pattern.compile(
            "/" + Installation.FOLDER + "/" + Installation.HOOKS + "/([0-9a-f]+)/loci(?:\\.cmd)?' hook ([a-z]+)");

    private HookCommand() {}

    /** It succeeds even if the launcher is gone, since clients let a failing hook block the user's prompt. */
    static String line(Path launcher, ClientId client, Shell shell) {
        String path = launcher.toString().replace(File.separatorChar, '/');
        return switch (shell) {
            case POSIX -> "%s hook %s 2>/dev/null || true".formatted(ShellWords.posix(path), client);
            case POWERSHELL -> "try { & %s hook %s } catch {}; exit 0".formatted(ShellWords.powerShell(path), client);
        };
    }

    static boolean isForPowerShell(String line) {
        return line.startsWith("try { & ");
    }

    /** True for the hook of any installation and any Loci home. */
    static boolean isOurs(String line, ClientId client) {
        Matcher match = OURS.matcher(line);
        return match.find() && match.group(2).equals(client.toString());
    }

    /** The key of the Loci home that this command line delivers to. */
    static Optional<String> homeKey(String line) {
        return OURS.matcher(line).results().findFirst().map(match -> match.group(1));
    }
}
