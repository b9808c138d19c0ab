package dev.loci.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** One command's page, in roff. */
final class ManPage {
    private final StringBuilder page = new StringBuilder();

    private ManPage() {}

    static String of(CommandSpec command, String version) {
        return new ManPage().write(command, version);
    }

    private String write(CommandSpec command, String version) {
        String name = command.qualifiedName("-");
        request("TH \"%s\" 1 \"\" \"Loci %s\" \"Loci Manual\"".formatted(name.toUpperCase(Locale.ROOT), version));
        request("nh");
        request("ad l");
        request("SH NAME");
        text(name + " - " + Manuals.summary(command));
        request("SH SYNOPSIS");
        text(new CommandLine.Help(command, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .synopsis(0)
                .strip()
                .replaceAll("\\s+", " "));
        request("SH DESCRIPTION");
        Stream.of(command.usageMessage().description(), command.usageMessage().footer())
                .flatMap(Stream::of)
                .forEach(paragraph -> {
                    text(Manuals.text(paragraph));
                    request("br");
                });
        request("SH OPTIONS");
        command.positionalParameters().stream()
                .filter(parameter -> !parameter.hidden())
                .forEach(parameter -> item(parameter.paramLabel(), Manuals.description(parameter)));
        Manuals.options(command)
                .forEach(option -> item(
                        String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        Manuals.description(option)));
        List<CommandSpec> subcommands = Manuals.subcommands(command);
        if (!subcommands.isEmpty()) {
            request("SH COMMANDS");
            subcommands.forEach(each -> item(each.qualifiedName("-") + "(1)", Manuals.summary(each)));
        }
        if (command.parent() != null) {
            request("SH SEE ALSO");
            text(command.parent().qualifiedName("-") + "(1)");
        }
        return page.toString();
    }

    private void item(String term, String description) {
        request("TP");
        page.append("\\fB").append(escape(term)).append("\\fR\n");
        text(description);
    }

    private void request(String line) {
        page.append('.').append(line).append('\n');
    }

    private void text(String text) {
        // A line that starts with a dot or an apostrophe would be a request.
        text.lines()
                .map(ManPage::escape)
                .forEach(line -> page.append(line.matches("[.'].*") ? "\\&" : "")
                        .append(line)
                        .append('\n'));
    }

    private static String escape(String text) {
        return text.codePoints()
                .mapToObj(c -> switch (c) {
                    case '\\' -> "\\e";
                    case '-' -> "\\-";
                    case '`' -> "\\(ga";
                    default -> c < 128 ? Character.toString(c) : "\\[u%04X]".formatted(c);
                })
                .collect(Collectors.joining());
    }
}
