package dev.loci.mcp;

import static java.util.Objects.requireNonNull;

import dev.loci.model.LociException;
import dev.loci.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A call's arguments, checked against the tool's parameters. Models send null or "" for what they mean to leave out. */
final class Arguments {
    static final int LARGEST_COUNT = 50;

    private final Map<String, String> values = new HashMap<>();

    /** @throws LociException that says how to fix the call */
    Arguments(List<Parameter> parameters, JsonNode given) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        for (String name : given.propertyNames()) {
            if (!names.contains(name)) {
                throw LociException.usage("There is no argument '%s'. Use only: %s."
                        .formatted(Texts.oneLine(name, 40), String.join(", ", names)));
            }
        }
        for (Parameter parameter : parameters) {
            JsonNode value = given.path(parameter.name());
            if (value.isContainer() || value.isBoolean() || !value.asString("").isBlank()) {
                values.put(parameter.name(), checked(parameter, value));
            } else if (parameter.required()) {
                throw LociException.usage("Give '%s', as a string that is not empty.".formatted(parameter.name()));
            }
        }
    }

    private static String checked(Parameter parameter, JsonNode value) {
        String text = value.isString() || value.isNumber() ? value.asString().strip() : "";
        String wanted;
        if (parameter.type() == Parameter.Type.COUNT) {
            if (text.matches("[1-9]\\d?(\\.0)?") && Double.parseDouble(text) <= LARGEST_COUNT) {
                return text.replace(".0", "");
            }
            wanted = "a whole number from 1 to " + LARGEST_COUNT;
        } else if (!text.isEmpty()
                && (parameter.choices().isEmpty() || parameter.choices().contains(text))) {
            return value.asString();
        } else {
            wanted = parameter.choices().isEmpty() ? "one string" : "one of " + String.join(", ", parameter.choices());
        }
        throw LociException.usage(
                "Give '%s' as %s, not %s.".formatted(parameter.name(), wanted, Texts.oneLine(value.toString(), 60)));
    }

    Optional<String> text(Parameter parameter) {
        return Optional.ofNullable(values.get(parameter.name())).map(String::strip);
    }

    String required(Parameter parameter) {
        return verbatim(parameter).strip();
    }

    /** With the indentation of its first line. */
    String verbatim(Parameter parameter) {
        return requireNonNull(values.get(parameter.name()));
    }

    Optional<Integer> count(Parameter parameter) {
        return text(parameter).map(Integer::valueOf);
    }
}
