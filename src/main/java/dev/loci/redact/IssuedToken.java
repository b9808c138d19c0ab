package dev.loci.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A kind of token that its issuer marks: one row of {@code tokens.tsv}. */
final class IssuedToken implements SecretRule {
    private static final int LONGEST_LEAD = 96;
    private static final int LONGER_THAN_WORDS = 20;

    /** A run of characters, and the fixed text after it. */
    private record Run(Alphabet alphabet, int length, boolean orMore, String then) {}

    /** The token is these runs, with a mark before the first, or after it if it leads. */
    private record Shape(@Nullable Run lead, List<Run> body) {}

    private final List<String> marks;
    private final String notation;

    /** Read when a mark is first met, since most processes meet none. */
    private volatile @Nullable Shape shape;

    private IssuedToken(List<String> row) {
        marks = List.of(row.get(1).split(" ", -1));
        notation = row.get(2);
    }

    static List<IssuedToken> all() {
        List<IssuedToken> all = new ArrayList<>();
        for (List<String> row : RuleTables.TOKENS.rows()) {
            all.add(new IssuedToken(row));
        }
        return all;
    }

    @Override
    public List<String> cues() {
        return marks;
    }

    @Override
    public int find(String text, int at, String mark, List<Secret> found) {
        Shape known = shape();
        Run lead = known.lead;
        int start = lead == null ? at : lead.alphabet.start(text, at, LONGEST_LEAD);
        // A mark that needs an exact length to stand out, such as "key-", also ends many names.
        Alphabet before = known.body.getFirst().orMore ? Alphabet.ALNUM : Alphabet.URL;
        if (lead == null ? !before.breaksBefore(text, at) : at - start < lead.length) {
            return at;
        }
        int end = at + mark.length();
        int resume = at;
        for (Run run : known.body) {
            int from = end;
            end = run.alphabet.end(text, from, run.orMore ? Integer.MAX_VALUE : run.length);
            // A later mark within an open run would come to the same end, with less before it.
            resume = resume == at && run.orMore ? end : resume;
            if (end - from < run.length || !text.startsWith(run.then, end)) {
                return resume;
            }
            end += run.then.length();
        }
        if (Alphabet.ALNUM.hasAt(text, end) && !known.body.getLast().orMore) {
            return resume;
        }
        if (lead != null || !isName(text, at + mark.length(), end)) {
            // What is left of a word belongs to the token, but a full stop does not.
            end = Alphabet.ALNUM.end(text, end, Integer.MAX_VALUE);
            found.add(new Secret(start, text.charAt(end - 1) == '.' ? end - 1 : end));
        }
        return end;
    }

    /** Such as "sk-learn-compatible-estimator": short words of one case, and no digit. */
    private static boolean isName(String text, int start, int end) {
        boolean small = false;
        boolean capital = false;
        int word = 0;
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            small |= c >= 'a' && c <= 'z';
            capital |= c >= 'A' && c <= 'Z';
            word = Alphabet.ALNUM.has(c) ? word + 1 : 0;
            if (Alphabet.DIGIT.has(c) || (small && capital) || word == LONGER_THAN_WORDS) {
                return false;
            }
        }
        return word < end - start;
    }

    private Shape shape() {
        Shape known = shape;
        if (known == null) {
            List<Run> runs = new ArrayList<>();
            for (String part : notation.substring(notation.indexOf('{') + 1).split("\\{", -1)) {
                int colon = part.indexOf(':');
                int close = part.indexOf('}');
                boolean orMore = part.charAt(close - 1) == '+';
                runs.add(new Run(
                        Alphabet.valueOf(part.substring(0, colon).toUpperCase(Locale.ROOT)),
                        Integer.parseInt(part, colon + 1, orMore ? close - 1 : close, 10),
                        orMore,
                        part.substring(close + 1)));
            }
            known = new Shape(notation.startsWith("@") ? null : runs.removeFirst(), runs);
            shape = known;
        }
        return known;
    }
}
