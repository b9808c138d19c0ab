package dev.loci.memory;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.memory.mif.Keys;
import dev.loci.model.LociException;
import dev.loci.yaml.Trees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place in the project's code that a memory is about.
 *
 * @param file relative to the project's folder
 * @param line 0 if none is named
 * @param symbol may be empty
 * @param lines short hashes of the lines that were there when it was noted; empty if they are not known
 */
public record CodeRef(
        String file, int line, String symbol, @JsonIgnore List<String> lines) {
    public static final String KEY = "code_refs";

    private static final Pattern TYPED = Pattern.compile("(.+?)(?::(\\d{1,9}))?(?:#([^/]+))?", Pattern.DOTALL);

    /** Reads {@code FILE[:LINE][#SYMBOL]}. */
    public static CodeRef parse(String typed) {
        Matcher parts = TYPED.matcher(typed);
        if (!parts.matches()) {
            throw LociException.usage("A code reference is FILE, FILE:LINE or FILE:LINE#SYMBOL.");
        }
        return new CodeRef(
                parts.group(1),
                parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)),
                requireNonNullElse(parts.group(3), ""),
                List.of());
    }

    public static List<CodeRef> in(JsonNode front) {
        return Trees.items(front.path(Keys.spelling(front, KEY))).stream()
                .flatMap(entry -> of(entry).stream())
                .toList();
    }

    public static Optional<CodeRef> of(JsonNode entry) {
        if (!Trees.text(entry).isEmpty()) {
            return Optional.of(parse(Trees.text(entry)));
        }
        String file = Trees.text(entry.path("file"));
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(new CodeRef(
                        file,
                        entry.path("line").asInt(0),
                        Trees.text(entry.path("symbol")),
                        Stream.of(Trees.text(entry.path("lines")).split(" ", -1))
                                .filter(hash -> !hash.isEmpty())
                                .toList()));
    }

    public ObjectNode toEntry() {
        ObjectNode entry = Trees.object().put("file", file);
        if (line > 0) {
            entry.put("line", line);
        }
        if (!symbol.isEmpty()) {
            entry.put("symbol", symbol);
        }
        return lines.isEmpty() ? entry : entry.put("lines", String.join(" ", lines));
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (symbol.isEmpty() ? "" : "#" + symbol);
    }
}
