package dev.loci.memory;

import static java.util.Objects.requireNonNullElse;

import dev.loci.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Relationships written in a memory's body: {@code - type [Text](target)} lines and older {@code [[wiki links]]}. */
public final class BodyLinks {
    private static final Pattern LINE = Pattern.compile(
            "\\s*[-*] +\\**([A-Za-z][\\w:-]*?)\\**:? +(?:\\[\\[([^\\]|#]+)[^\\]]*]]|\\[[^\\]]*]\\(([^)\\s]+)\\)).*");
    /** Not an entity's {@code @[[Name]]}, a shell's {@code [[ test ]]} or anything in backticks. */
    private static final Pattern WIKI = Pattern.compile(
            "`[^`]*`|(?<![@\\w\\]])\\[\\[(\\w[^\\[\\]|#,]{0,200})(?:#[^\\]|]{0,200})?(?:\\|([^\\]|]{0,200})[^\\]]{0,200})?]]");

    private BodyLinks() {}

    public static List<Link> in(String body) {
        var links = new ArrayList<Link>();
        if (body.contains("[")) {
            rewrite(body, link -> {
                links.add(link);
                return true;
            });
        }
        return links;
    }

    /** The body without the links that are not to be kept: such a line goes, and such a wiki link becomes its words. */
    public static String rewrite(String body, Predicate<Link> keep) {
        List<String> lines = List.of(body.split("\n", -1));
        List<String> prose = Sentences.outsideFences(body);
        var kept = new ArrayList<String>();
        boolean inSection = false;
        for (int at = 0; at < lines.size(); at++) {
            String line = prose.get(at);
            inSection = line.startsWith("#") ? line.matches("(?i)#+ *relationships\\s*") : inSection;
            Matcher typed = LINE.matcher(line);
            if (inSection && typed.matches()) {
                if (keep.test(Link.of(typed.group(1), requireNonNullElse(typed.group(2), typed.group(3))))) {
                    kept.add(line);
                }
            } else if (line.contains("[[")) {
                kept.add(WIKI.matcher(line)
                        .replaceAll(wiki -> Matcher.quoteReplacement(
                                wiki.group(1) == null || keep.test(wikiLink(wiki.group(1), wiki.group(2)))
                                        ? wiki.group()
                                        : wiki.group(1))));
            } else {
                kept.add(lines.get(at));
            }
        }
        return String.join("\n", kept);
    }

    private static Link wikiLink(String target, @Nullable String afterBar) {
        // What follows the bar is a relationship in some files and a caption in others.
        Link typed = Link.of(requireNonNullElse(afterBar, ""), target);
        return Link.inverseOf(typed.type()).isPresent() ? typed : Link.of("mentions", target);
    }
}
