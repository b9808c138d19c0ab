package dev.loci.cli;

import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** An argument such as {@code "- a list item"} or {@code "-h is taken"} is text, though the parser would take it for options. */
final class DashedText {
    private static final Pattern DASHED = Pattern.compile("-[^\\s=]*\\s");

    /** No argument of a process can hold this. */
    private static final String SHIELD = "\0";

    private DashedText() {}

    static CommandLine.ParseResult parse(CommandLine parser, List<String> arguments) {
        return parser.registerConverter(String.class, DashedText::bare)
                .parseArgs(arguments.stream()
                        .map(typed -> DASHED.matcher(typed).lookingAt() ? SHIELD + typed : typed)
                        .toArray(String[]::new));
    }

    static String bare(String text) {
        return text.replace(SHIELD + "-", "-");
    }
}
