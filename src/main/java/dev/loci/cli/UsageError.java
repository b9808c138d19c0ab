package dev.loci.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The parser's complaints, without its indexes and Java types. */
final class UsageError {
    private UsageError() {}

    static String describe(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        return "%s. See `%s --help`.".formatted(cause(e, command), command);
    }

    private static String cause(ParameterException e, String command) {
        return switch (e) {
            case UnmatchedArgumentException extra
            when !extra.getUnmatched().isEmpty() ->
                (extra.isUnknownOption() ? "'%s' is not an option of `%s`" : "'%s' is more than `%s` takes")
                        .formatted(extra.getUnmatched().getFirst(), command);
            case MissingParameterException missing
            when missing.getMissing().stream().allMatch(ArgSpec::isPositional) ->
                "`%s` needs %s"
                        .formatted(
                                command,
                                missing.getMissing().stream()
                                        .map(ArgSpec::paramLabel)
                                        .collect(Collectors.joining(" and ")));
            case ParameterException _
            when e.getCause() instanceof TypeConversionException && e.getArgSpec() != null && e.getValue() != null ->
                "%s takes %s, not '%s'".formatted(name(e.getArgSpec()), expected(e.getArgSpec()), e.getValue());
            default -> String.valueOf(e.getMessage());
        };
    }

    private static String name(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }

    private static String expected(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        if (!type.isEnum()) {
            return argument.typeInfo().isBoolean() ? "no value" : type == Double.class ? "a number" : "a whole number";
        }
        List<String> choices = Stream.of(type.getEnumConstants())
                .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                .toList();
        return String.join(", ", choices.subList(0, choices.size() - 1)) + " or " + choices.getLast();
    }
}
