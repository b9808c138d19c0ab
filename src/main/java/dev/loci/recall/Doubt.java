package dev.loci.recall;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands between a question and an answer. Its JSON is a promise to scripts.
 *
 * @param unknownWords the question's words that occur nowhere in what was searched
 * @param apartWords those that occur, but never together with the rest
 * @param historyLanguage the conversations' language in English, if the question is in another
 */
public record Doubt(
        List<String> unknownWords,
        List<String> apartWords,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String historyLanguage) {
    static final Doubt NONE = new Doubt(List.of(), List.of(), null);

    private static final int MOST_WORDS_NAMED = 8;

    /** A sentence that every front end shows; empty if there is nothing to name. */
    public String inWords() {
        if (historyLanguage != null) {
            return "The conversations are in %s and the question is not: ask again in %1$s.".formatted(historyLanguage);
        }
        if (!unknownWords.isEmpty()) {
            return "Nothing mentions " + list(unknownWords) + ".";
        }
        return apartWords.isEmpty() ? "" : "Nothing mentions " + list(apartWords) + " together with the rest.";
    }

    private static String list(List<String> words) {
        return Texts.oneLine(
                String.join(", ", words.stream().limit(MOST_WORDS_NAMED).toList()), 200);
    }
}
