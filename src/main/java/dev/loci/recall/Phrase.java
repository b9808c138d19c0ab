package dev.loci.recall;

import dev.loci.index.Passages;
import dev.loci.text.Span;
import dev.loci.text.Word;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words in quotes, which are looked for as they stand, whatever their case and the spaces or markup between them. */
final class Phrase {
    /** Without the unspaced scripts, in which a phrase may begin right after a letter. */
    private static final String SPACED_LETTER = "[0-9\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}]";

    private static final Pattern STARTS_WITH_LETTER = Pattern.compile("^" + SPACED_LETTER);
    private static final Pattern ENDS_WITH_LETTER = Pattern.compile(SPACED_LETTER + "$");

    final List<Word> words;
    private final Pattern pattern;

    Phrase(String quoted) {
        String text = quoted.strip();
        words = Word.allIn(text);
        String joined = Arrays.stream(text.split("\\s+")).map(Pattern::quote).collect(Collectors.joining("[\\s`*]+"));
        pattern = Pattern.compile(
                (STARTS_WITH_LETTER.matcher(text).find() ? "(?<!" + SPACED_LETTER + ")" : "")
                        + joined
                        + (ENDS_WITH_LETTER.matcher(text).find() ? "(?!" + SPACED_LETTER + ")" : ""),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    Optional<Span> beginningIn(String message, Span passage) {
        Matcher found = pattern.matcher(message)
                .useTransparentBounds(true)
                .region(passage.start(), Math.min(message.length(), passage.end() + Passages.LONGEST));
        return found.find() && found.start() < passage.end()
                ? Optional.of(new Span(found.start(), found.end()))
                : Optional.empty();
    }
}
