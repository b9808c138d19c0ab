package dev.loci.curate;

import dev.loci.text.Sentences;
import dev.loci.text.Terms;
import dev.loci.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An extractive summary: the text's own most telling sentences, in their order. */
public final class ExtractiveSummary {
    private static final int LONGEST = 500;
    private static final Pattern OUTCOME = Pattern.compile(
            "\\b(?:cause[ds]?|because|fix(?:ed)?|resolved?|decided|solution|result|lesson|turned out)\\b",
            Pattern.CASE_INSENSITIVE);

    private ExtractiveSummary() {}

    static String of(String title, String text) {
        List<String> sentences = Sentences.ofMarkdown(text).stream()
                .map(sentence -> Texts.oneLine(sentence, LONGEST / 2))
                .distinct()
                .toList();
        Terms titleTerms = Terms.of(title);
        List<Terms> terms = sentences.stream().map(Terms::of).toList();
        double[] scores = IntStream.range(0, sentences.size())
                .mapToDouble(at -> (at == 0 ? 3 : 0)
                        + (at == sentences.size() - 1 ? 1 : 0)
                        + (OUTCOME.matcher(sentences.get(at)).find() ? 4 : 0)
                        + Math.min(2, terms.get(at).sharedWith(titleTerms))
                        + Math.min(terms.get(at).size(), 10) / 10.0)
                .toArray();
        var chosen = new TreeSet<Integer>();
        int room = LONGEST + 1;
        for (int at : IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -scores[index]))
                .toList()) {
            boolean repeats = chosen.stream().anyMatch(other -> terms.get(other).similarity(terms.get(at)) > 0.5);
            if (!repeats && sentences.get(at).length() < room) {
                chosen.add(at);
                room -= sentences.get(at).length() + 1;
            }
        }
        return chosen.isEmpty()
                ? Texts.oneLine(text, LONGEST)
                : chosen.stream().map(sentences::get).collect(Collectors.joining(" "));
    }
}
