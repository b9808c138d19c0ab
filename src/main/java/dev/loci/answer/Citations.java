package dev.loci.answer;

import dev.loci.text.QuestionWords;
import dev.loci.text.QuotedWords;
import dev.loci.text.Sentences;
import dev.loci.text.Terms;
import dev.loci.text.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Checks a model's citations against the passages that it was given. One that quotes must quote truly. Small models often
 * give the number alone; then the sentence before it must at least share words with the passage.
 */
final class Citations {
    static final String DROPPED = "[citation dropped]";

    /** Code comes first, since brackets in it are no citations. */
    private static final Pattern CITATION = Pattern.compile(
            "```[\\s\\S]*?```|`[^`\\n]*`|\\[(\\d{1,9}(?:\\s*,\\s*\\d{1,9}){0,20})(?:\\s*[:,]?\\s*[\"“]([^\\n]*?)[\"”]\\.?\\s*|\\s*:([^\\]\\n]*))?]");

    private static final int SHARED_WORDS = 2;

    private final List<String> passages;
    private final SortedSet<Integer> cited = new TreeSet<>();
    private final List<Written.Dropped> dropped = new ArrayList<>();

    private Citations(List<String> passages) {
        this.passages = passages;
    }

    static Written check(String reply, List<String> passages) {
        var citations = new Citations(passages);
        String text = CITATION.matcher(reply)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null ? match.group() : citations.checked(match, reply)));
        return new Written(text, List.copyOf(citations.cited), List.copyOf(citations.dropped), null);
    }

    private String checked(MatchResult citation, String reply) {
        Optional<String> quote =
                Optional.ofNullable(citation.group(2)).or(() -> Optional.ofNullable(citation.group(3)));
        return Arrays.stream(citation.group(1).split("\\s*,\\s*", -1))
                .map(Integer::valueOf)
                .map(number -> {
                    Optional<String> fault = fault(number, quote, reply.substring(0, citation.start()));
                    fault.ifPresentOrElse(
                            reason -> dropped.add(new Written.Dropped(citation.group(), reason)),
                            () -> cited.add(number));
                    return fault.isPresent() ? DROPPED : "[" + number + "]";
                })
                .collect(Collectors.joining());
    }

    private Optional<String> fault(int number, Optional<String> quote, String before) {
        if (number < 1 || number > passages.size()) {
            return Optional.of("there is no passage " + number);
        }

        if (quote.isPresent()) {
            return new QuotedWords(quote.get()).findIn(passages.get(number - 1)).isPresent()
                    ? Optional.empty()
                    : Optional.of("passage %d does not say that".formatted(number));
        }
        String prose = CITATION.matcher(before)
                .replaceAll(match -> match.group(1) == null ? "$0" : "")
                .strip();
        List<String> sentences = Sentences.of(prose);
        List<Word> words = sentences.isEmpty() ? List.of() : QuestionWords.of(sentences.getLast());
        long shared = words.stream()
                .filter(Terms.of(passages.get(number - 1))::hold)
                .map(Word::whole)
                .distinct()
                .count();
        return shared >= Math.clamp(words.size() / 2, 1, SHARED_WORDS)
                ? Optional.empty()
                : Optional.of("passage %d has too little in common with the sentence".formatted(number));
    }
}
