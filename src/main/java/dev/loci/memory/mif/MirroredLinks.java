package dev.loci.memory.mif;

import dev.loci.yaml.Trees;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code ## Relationships} section, in which MIF wants the front matter's links repeated. It is added when a file is
 * written and taken off when one is read, so it is no part of what a memory says.
 */
final class MirroredLinks {
    private static final String HEADING = "## Relationships";

    private static final Pattern LINE =
            Pattern.compile("- ([a-z0-9][a-z0-9-]*) \\[[^\\]]+]\\(((?:urn:|/)[^\\s()]+)\\)");

    private MirroredLinks() {}

    /** A link that the body already shows in its own words is not repeated. */
    static String addedTo(String body, ObjectNode front) {
        List<String> missing = lines(front).stream()
                .filter(line ->
                        body.lines().noneMatch(shown -> withoutCaption(shown).equals(withoutCaption(line))))
                .toList();
        if (missing.isEmpty()) {
            return body;
        }
        boolean endsInSection = body.lines()
                .filter(line -> line.startsWith("## "))
                .reduce((_, last) -> last)
                .filter(last -> last.strip().equalsIgnoreCase(HEADING))
                .isPresent();
        return body.stripTrailing() + (endsInSection ? "\n" : "\n\n" + HEADING + "\n\n") + String.join("\n", missing)
                + "\n";
    }

    /** Also a line whose link has been taken out of the front matter by hand, since the front matter decides. */
    static String takenFrom(String body) {
        if (!body.contains(HEADING)) {
            return body;
        }

        String rest =
                Stream.of(body.split("\n", -1)).filter(line -> !isOurs(line)).collect(Collectors.joining("\n"));
        return rest.equals(body)
                ? body
                : rest.replaceFirst("\n\n" + HEADING + "\n\n*+(?![-*] )", "\n\n")
                                .stripTrailing() + "\n";
    }

    /** Mnemonic's bare ids get no line. */
    private static List<String> lines(ObjectNode front) {
        return Trees.items(front.path("relationships")).stream()
                .map(link -> line(Trees.text(link.path("type")), Trees.text(link.path("target"))))
                .filter(MirroredLinks::isOurs)
                .toList();
    }

    /** The caption is the target's short id: its title would go stale, and outlive a forgotten memory. */
    private static String line(String type, String target) {
        String caption = target.startsWith(Ids.URN)
                ? Ids.withoutUrn(target).replaceFirst("(?<=^\\p{XDigit}{8})-.*", "")
                : target;
        return "- %s [%s](%s)".formatted(type, caption, target);
    }

    private static boolean isOurs(String line) {
        Matcher link = LINE.matcher(line);
        return link.matches() && line.equals(line(link.group(1), link.group(2)));
    }

    private static String withoutCaption(String line) {
        return line.strip().replaceFirst("\\s+\\[[^\\]]+]\\(", "(");
    }
}
