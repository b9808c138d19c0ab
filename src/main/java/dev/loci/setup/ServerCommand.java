package dev.loci.setup;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** How a client starts Loci's MCP server: through the launcher that fixes the Loci home, since clients may drop the variable. */
record ServerCommand(String command, List<String> args) {
    static final String NAME = "loci";

    /** The launcher of any installation and any Loci home, as a quoted string of JSON or TOML. */
    private static final Pattern LAUNCHER = Pattern.compile("(?:\"(?:[^\"\\\\\\n]|\\\\.)*?|'[^'\"\\n]*?)"
            + Installation.FOLDER + "[/\\\\]+" + Installation.HOOKS + "[/\\\\]+[0-9a-f]+[/\\\\]+loci(?:\\.cmd)?[\"']");

    static ServerCommand of(Path launcher, Environment.Platform platform) {
        List<String> words = words(launcher, platform, "mcp");
        return new ServerCommand(words.getFirst(), words.subList(1, words.size()));
    }

    /** A program and its arguments. On Windows only a shell can start a batch file. */
    static List<String> words(Path launcher, Environment.Platform platform, String... arguments) {
        Stream<String> shell = platform == Environment.Platform.WINDOWS ? Stream.of("cmd", "/c") : Stream.empty();
        return Stream.concat(shell, Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)))
                .toList();
    }

    /** Whether a server's entry, as text, starts a launcher that setup wrote. */
    static boolean isOurs(String entry) {
        return LAUNCHER.matcher(entry).find();
    }

    /** Points an entry at the launcher that another one names, and keeps whatever else the user has put in it. */
    static String redirect(String entry, String wanted) {
        String launcher =
                LAUNCHER.matcher(wanted).results().findFirst().orElseThrow().group();
        return LAUNCHER.matcher(entry).replaceFirst(Matcher.quoteReplacement(launcher));
    }

    ObjectNode json() {
        return Json.MAPPER.valueToTree(this);
    }

    /** JSON's strings and arrays are also TOML's and YAML's. */
    String lines(String indent, String separator) {
        return indent + "command" + separator + json().get("command") + "\n" + indent + "args" + separator
                + json().get("args") + "\n";
    }
}
