package dev.loci.cli.restore;

import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.model.LociException;
import dev.loci.model.ShellWords;
import dev.loci.restore.Restoring;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A client's command in a conversation's folder. */
record ClientProcess(Restoring.Ready ready, Environment environment) {

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./=-]+");
    private static final Pattern SPECIAL_TO_CMD = Pattern.compile("[%!^&|<>()\\s]+");

    /** For a POSIX shell, or on Windows for PowerShell. */
    String asTyped() {
        String command = ready.command().stream().map(this::quote).collect(Collectors.joining(" "));
        return (windows() ? "cd -LiteralPath %s; if ($?) { %s }" : "cd %s && %s")
                .formatted(quote(ready.folder()), command);
    }

    /** Hands the terminal to the client, and returns its exit status. */
    int run() throws IOException {
        String name = ready.command().getFirst();
        Path program = SearchPath.find(environment, name)
                .orElseThrow(() -> LociException.failure("`%s` is not on the PATH. Install %s, then try again."
                        .formatted(name, ready.client().title())));
        Stream<String> arguments = ready.command().stream().skip(1).map(word -> asArgument(word, program));
        var builder = new ProcessBuilder(
                        Stream.concat(Stream.of(program.toString()), arguments).toList())
                .directory(new File(ready.folder()))
                .inheritIO();
        builder.environment().clear();
        builder.environment().putAll(environment.in(Path.of(ready.folder())).variablesOfChild());
        Process client = builder.start();
        // Ctrl-C reaches both processes. The shell must not take the terminal back while the client goes on.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> client.onExit().join()));
        return client.onExit().join().exitValue();
    }

    /**
     * A handoff holds any text at all. On Windows, Java passes a quotation mark on unescaped, which would start further
     * arguments, and cmd.exe reads a batch file's arguments as commands.
     */
    String asArgument(String word, Path program) {
        if (!windows()) {
            return word;
        }
        String unquoted = word.replace('"', '\'');
        return program.toString().endsWith(".cmd")
                ? SPECIAL_TO_CMD.matcher(unquoted).replaceAll(" ")
                : unquoted;
    }

    private String quote(String word) {
        if (PLAIN_WORD.matcher(word).matches()) {
            return word;
        }
        return windows() ? ShellWords.powerShell(word) : ShellWords.posix(word);
    }

    private boolean windows() {
        return environment.platform() == Environment.Platform.WINDOWS;
    }
}
