package dev.loci.text;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds quoted words in a text, whatever has become of their case, spacing and punctuation. An ellipsis stands for anything. */
public final class QuotedWords {
    /** Stricter than a search: no run is too long to count, and "don't" is "dont". */
    private static final Pattern WORD = Pattern.compile(
            "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]|[\\p{L}\\p{N}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]]++(?:['’]\\p{L}++)?");

    /** Fewer words occur anywhere by chance. */
    private static final int FEWEST_WORDS = 3;

    private final List<List<String>> parts;
    /** A word that no other spelling hides, to rule most texts out quickly. */
    private final String longest;

    public QuotedWords(String quote) {
        parts = Stream.of(quote.split("…|\\.{3}", -1))
                .map(part ->
                        WORD.matcher(part).results().map(QuotedWords::plain).toList())
                .filter(part -> !part.isEmpty())
                .toList();
        longest = WORD.matcher(quote)
                .results()
                .map(word -> word.group().replaceFirst("['’].*", "").toLowerCase(Locale.ROOT))
                .filter(word -> word.matches("[a-z\\d]*[a-ru-z\\d]"))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    public boolean isShort() {
        return parts.stream().noneMatch(part -> part.size() >= FEWEST_WORDS);
    }

    public Optional<Span> findIn(String text) {
        if (parts.isEmpty()
                || !text.replace('İ', 'i')
                        .toLowerCase(Locale.ROOT)
                        .replace('ı', 'i')
                        .contains(longest)) {
            return Optional.empty();
        }
        List<MatchResult> places = WORD.matcher(text).results().toList();
        List<String> words = places.stream().map(QuotedWords::plain).toList();
        int first = -1;
        int next = 0;
        for (List<String> part : parts) {
            int at = Collections.indexOfSubList(words.subList(next, words.size()), part);
            if (at < 0) {
                return Optional.empty();
            }
            first = first < 0 ? at : first;
            next += at + part.size();
        }
        return Optional.of(
                new Span(places.get(first).start(), places.get(next - 1).end()));
    }

    /** Whether the text has no other words. */
    public boolean isAllOf(String text) {
        return findIn(text).isPresent()
                && WORD.matcher(text).results().count()
                        == parts.stream().mapToInt(List::size).sum();
    }

    private static String plain(MatchResult word) {
        return Stems.lowerCase(word.group()).replace('ı', 'i').replace("'", "").replace("’", "");
    }
}
