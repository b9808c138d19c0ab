package dev.loci.disk;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Loci's lines in a Markdown file that the user writes in too. Blocks of different names leave each other alone. */
public final class MarkedBlock implements Splicer {
    public static final MarkedBlock OF_SETUP =
            new MarkedBlock("loci", "written by `loci setup`; `loci uninstall` removes it");

    private record Place(int from, int to) {}

    private final String name;
    private final String note;
    private final Pattern mark;

    /** The note tells a reader of the file where the block comes from. */
    public MarkedBlock(String name, String note) {
        this.name = name;
        this.note = note;
        this.mark = Pattern.compile("(?m)^[ \\t]*<!-- " + name + ":(begin|end)\\b.*-->[ \\t]*\\R?");
    }

    @Override
    public String with(String text, String part) throws Unfit {
        String block = "<!-- %s:begin (%s) -->\n%s<!-- %s:end -->\n".formatted(name, note, part, name);
        return place(text)
                .map(place -> text.substring(0, place.from) + Splicer.inStyleOf(text, block) + text.substring(place.to))
                .orElseGet(() -> Splicer.append(text, block));
    }

    @Override
    public String without(String text) throws Unfit {
        return place(text).map(place -> Splicer.cut(text, place.from, place.to)).orElse(text);
    }

    private Optional<Place> place(String text) throws Unfit {
        List<MatchResult> marks = mark.matcher(text).results().toList();
        if (marks.isEmpty()) {
            return Optional.empty();
        }
        if (!marks.stream().map(found -> found.group(1)).toList().equals(List.of("begin", "end"))) {
            throw new Unfit(
                    "it should have one %s:begin line followed by one %<s:end line, or neither".formatted(name));
        }
        return Optional.of(new Place(marks.getFirst().start(), marks.getLast().end()));
    }
}
