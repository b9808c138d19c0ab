package dev.loci.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a text costs a language model. Each model splits text its own way, so the count errs on the high side. */
public final class TokenCount {
    private static final Pattern PIECE = Pattern.compile(
            " ?(?<word>[A-Z]?[a-z]{2,})| ?(?<capitals>[A-Za-z]+)|(?<digits>[0-9]+)| ?(?<marks>\\p{Punct}+)|(?<blanks>\\s+)|.",
            Pattern.DOTALL);

    private TokenCount() {}

    public static int of(String text) {
        int tokens = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            tokens += cost(piece, "word", 5)
                    + cost(piece, "capitals", 2)
                    + cost(piece, "digits", 2)
                    + cost(piece, "marks", 2)
                    + cost(piece, "blanks", 4);
            int first = text.codePointAt(piece.start());
            if (first > '~' || (first < ' ' && piece.start("blanks") < 0)) {
                tokens += first < 0x800 ? 1 : first < 0x10000 ? 2 : 3;
            }
        }
        return tokens;
    }

    private static int cost(Matcher piece, String kind, int charactersPerToken) {
        return Math.ceilDiv(piece.end(kind) - piece.start(kind), charactersPerToken);
    }
}
