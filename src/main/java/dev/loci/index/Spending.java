package dev.loci.index;

import dev.loci.model.Tokens;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The tokens of a session, without those of the turns that it copied from another. */
public final class Spending {
    /** The entries from {@code from} up to, but without, {@code until}, and what they cost. */
    public record Stretch(int from, int until, Tokens tokens) {}

    private Spending() {}

    public static Tokens of(View view, Session session) throws IOException {
        return stretches(view, session, _ -> false).stream()
                .map(Stretch::tokens)
                .reduce(Tokens.NONE, Tokens::plus);
    }

    /**
     * The runs of entries that are no copies. Only the entries at their ends are loaded.
     *
     * @param startsAnother cuts a run before that entry; it is not asked of a file's first
     */
    public static List<Stretch> stretches(View view, Session session, IntPredicate startsAnother) throws IOException {
        Entries entries = view.entries();
        List<Stretch> stretches = new ArrayList<>();
        for (int source : session.sources()) {
            int end = entries.firstOf(source + 1);
            int from = entries.firstOf(source);
            Tokens before = Tokens.NONE;
            for (int until = from + 1; until <= end; until++) {
                if (until == end
                        || entries.isCopy(until) != entries.isCopy(from)
                        || (!entries.isCopy(from) && startsAnother.test(until))) {
                    Tokens after = until == end
                            ? view.catalog().sources().get(source).summary().tokens()
                            : view.loader().load(until).spentBefore();
                    if (!entries.isCopy(from)) {
                        stretches.add(new Stretch(from, until, after.minus(before)));
                    }
                    from = until;
                    before = after;
                }
            }
        }
        return stretches;
    }
}
