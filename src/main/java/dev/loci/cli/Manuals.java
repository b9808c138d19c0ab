package dev.loci.cli;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Man pages and shell completions, made from the commands' own definitions. */
public final class Manuals {
    private Manuals() {}

    /** By their usual paths under a {@code share} folder. */
    public static Map<String, String> files(String version) {
        CommandSpec loci = everyCommand();
        var files = new TreeMap<String, String>();
        files.put("bash-completion/completions/loci", Completions.bash(loci));
        files.put("zsh/site-functions/_loci", Completions.zsh(loci));
        files.put("fish/vendor_completions.d/loci.fish", Completions.fish(loci));
        withDescendants(loci)
                .forEach(command ->
                        files.put("man/man1/" + command.qualifiedName("-") + ".1", ManPage.of(command, version)));
        return files;
    }

    static CommandSpec everyCommand() {
        CommandSpec loci = CommandSpec.create().name("loci");
        loci.usageMessage()
                .description(
                        "Keep conversations with coding agents, and find the reasons in them.",
                        "Start with `loci setup`. Every command takes --json. The exit status is 0 when done, 1 when "
                                + "nothing or damage was found, 2 for wrong usage and 3 for a failure.");
        loci.addOption(
                OptionSpec.builder("--help").description("List the commands.").build());
        loci.addOption(
                OptionSpec.builder("--version").description("Show the version.").build());
        var root = new CommandLine(loci);
        Commands.ALL.forEach(
                listed -> root.addSubcommand(listed.name(), listed.create().get()));
        return root.setInterpolateVariables(false).getCommandSpec();
    }

    static Stream<CommandSpec> withDescendants(CommandSpec command) {
        return Stream.concat(Stream.of(command), subcommands(command).stream().flatMap(Manuals::withDescendants));
    }

    static List<CommandSpec> subcommands(CommandSpec command) {
        return command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(each -> !each.usageMessage().hidden())
                .distinct()
                .toList();
    }

    static List<OptionSpec> options(CommandSpec command) {
        return command.options().stream().filter(option -> !option.hidden()).toList();
    }

    static String summary(CommandSpec command) {
        return Stream.of(command.usageMessage().description())
                .findFirst()
                .map(Manuals::text)
                .orElse("");
    }

    static String description(ArgSpec argument) {
        return text(String.join(" ", argument.description())).replace('\n', ' ');
    }

    /** Picocli reads descriptions as format strings. */
    static String text(String description) {
        return description.replace("%n", "\n").replace("%%", "%");
    }
}
