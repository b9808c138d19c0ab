package dev.loci.memory;

import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.References;
import java.util.List;
import java.util.Optional;

/**
 * A typed relationship from one memory to another.
 *
 * @param type in kebab case, such as {@code derived-from}
 * @param target as written: an id, a path, a file's slug, an alias or a title
 */
public record Link(String type, String target) {
    public static final String SUPERSEDES = "supersedes";
    public static final String SUPERSEDED_BY = "superseded-by";
    public static final String CONFLICTS_WITH = "conflicts-with";
    public static final String RELATES_TO = "relates-to";

    /** Each name beside the one that reads the other way. */
    private static final List<String> INVERSES = List.of(
            RELATES_TO,
            RELATES_TO,
            CONFLICTS_WITH,
            CONFLICTS_WITH,
            SUPERSEDES,
            SUPERSEDED_BY,
            "derived-from",
            "derives",
            "part-of",
            "contains",
            "implements",
            "implemented-by",
            "uses",
            "used-by",
            "created",
            "created-by",
            "mentioned-in",
            "mentions",
            "depends-on",
            "needed-by",
            "caused-by",
            "causes",
            "resolves",
            "resolved-by",
            "documents",
            "documented-by",
            "triggers",
            "triggered-by");

    public static Link of(String type, String target) {
        String name = References.relationName(type);
        return new Link(
                switch (name) {
                    case "contradicts" -> CONFLICTS_WITH;
                    case "derives-from" -> "derived-from";
                    case "related-to" -> RELATES_TO;
                    default -> name;
                },
                Ids.withoutUrn(target.strip()));
    }

    /** The name that reads the other way, if Loci knows one. */
    public static Optional<String> inverseOf(String type) {
        int at = INVERSES.indexOf(type);
        return at < 0 ? Optional.empty() : Optional.of(INVERSES.get(at ^ 1));
    }
}
