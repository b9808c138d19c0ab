package dev.loci.injection;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of what an agent is told, with its continuation lines.
 *
 * @param id the item's; null for a heading, and for the marks around it all
 */
public record ToldLine(String text, @Nullable String id) {
    private static final String ITEM = "- ";

    /** Joined by line breaks, they are the context again. {@code ids} are its items', in order. */
    public static List<ToldLine> of(String context, List<String> ids) {
        List<String> texts = context.isEmpty() ? List.of() : List.of(context.split("\n(?!  )", -1));
        boolean fit = texts.stream().filter(text -> text.startsWith(ITEM)).count() == ids.size();
        List<ToldLine> lines = new ArrayList<>();
        int item = 0;
        for (String text : texts) {
            lines.add(new ToldLine(text, fit && text.startsWith(ITEM) ? ids.get(item++) : null));
        }
        return lines;
    }
}
