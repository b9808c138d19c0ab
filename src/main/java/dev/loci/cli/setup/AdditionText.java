package dev.loci.cli.setup;

import dev.loci.setup.Additions.Kind;
import dev.loci.setup.Additions.Step;
import java.nio.file.Path;
import java.util.List;

/** What setup does about MCP servers, skills and rules, as people read it. */
final class AdditionText {
    private AdditionText() {}

    /** A row of tool and change for each file. Skills that fare alike share one. */
    static List<List<String>> plan(List<Step> steps) {
        return steps.stream()
                .map(step -> List.of(
                        step.title(),
                        switch (step.change()) {
                            case ADD -> "add %s to %s".formatted(what(step), where(step));
                            case UPDATE -> "update %s in %s".formatted(what(step), where(step));
                            case PRESENT -> "keep %s in %s".formatted(what(step), where(step));
                            case TAKEN -> "leave %s alone: what has Loci's name there is yours".formatted(step.path());
                            case REFUSED -> "leave out %s. %s".formatted(what(step), step.problem());
                        }))
                .distinct()
                .toList();
    }

    static List<String> outcome(List<Step> steps) {
        return steps.stream()
                .map(step -> step.title() + ": "
                        + switch (step.change()) {
                            case ADD, UPDATE ->
                                "wrote %s to %s".formatted(what(step), where(step))
                                        + (step.backup() == null ? "" : ". The earlier file is " + step.backup());
                            case PRESENT -> "found %s in place in %s".formatted(what(step), where(step));
                            case TAKEN ->
                                "left %s alone, since what has Loci's name there is yours.".formatted(step.path());
                            case REFUSED ->
                                "left out %s. Correct %s and run the setup again.".formatted(what(step), step.path());
                        })
                .distinct()
                .toList();
    }

    private static String what(Step step) {
        return switch (step.kind()) {
            case SERVER -> "the MCP server";
            case SKILL -> "skills";
            case RULES -> "rules";
            case PLUGIN -> "a plugin";
        };
    }

    private static Path where(Step step) {
        Path file = Path.of(step.path());
        return step.kind() == Kind.SKILL ? file.resolve("../..").normalize() : file;
    }
}
