package dev.loci.setup;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Loci's lines in a Markdown file that the user writes in too. */
final class MarkedBlock implements Splicer {
    private static final String BEGIN = "<!-- loci:begin (written by `loci setup`; `loci uninstall` removes it) -->\n";
    private static final String END = "<!-- loci:end -->\n";
    private static final Pattern MARK = Pattern.compile("(?m)^[ \\t]*<!-- loci:(begin|end)\\b.*-->[ \\t]*\\R?");

    private record Place(int from, int to) {}

    @Override
    public String with(String text, String part) throws Unfit {
        String block = BEGIN + part + END;
        return place(text)
                .map(place -> text.substring(0, place.from) + Splicer.inStyleOf(text, block) + text.substring(place.to))
                .orElseGet(() -> Splicer.append(text, block));
    }

    @Override
    public String without(String text) throws Unfit {
        return place(text).map(place -> Splicer.cut(text, place.from, place.to)).orElse(text);
    }

    private static Optional<Place> place(String text) throws Unfit {
        List<MatchResult> marks = MARK.matcher(text).results().toList();
        if (marks.isEmpty()) {
            return Optional.empty();
        }
        if (!marks.stream().map(mark -> mark.group(1)).toList().equals(List.of("begin", "end"))) {
            throw new Unfit("it should have one loci:begin line followed by one loci:end line, or neither");
        }
        return Optional.of(new Place(marks.getFirst().start(), marks.getLast().end()));
    }
}
