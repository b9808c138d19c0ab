package dev.loci.instructions;

import dev.loci.text.Sentences;
import dev.loci.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What some texts state, to tell whether another adds anything. A denial, a number or a condition makes a difference. */
public final class Statements {
    private static final Pattern PAUSE = Pattern.compile("[,;:(]\\s|\\s[-–—(]|\\s(?:but|because|since)\\s");
    private static final Pattern ASIDE = Pattern.compile("[;:]\\s|\\s[-–—]\\s|\\s(?:because|since)\\s");
    private static final Set<String> DENIALS = Set.of(
            "no",
            "not",
            "never",
            "dont",
            "doesnt",
            "cannot",
            "cant",
            "shouldnt",
            "mustnt",
            "avoid",
            "without",
            "instead",
            "rather",
            "rejected");
    private static final Set<String> EMPHASIS =
            Set.of("always", "must", "please", "ever", "every", "each", "important");
    /** They turn a rule around, though a search can do without them. */
    private static final Set<String> TELLING = Set.of("before", "after");
    /** "Never push on Fridays" does not say "Never push". */
    private static final double CLOSE_ENOUGH = 0.75;

    private final List<Set<String>> known;

    public Statements(List<String> markdown) {
        known = markdown.stream()
                .flatMap(text -> Sentences.ofMarkdown(text).stream())
                .flatMap(sentence -> Stream.concat(Stream.of(sentence), ASIDE.splitAsStream(sentence)))
                .map(Statements::termsOf)
                .toList();
    }

    public boolean include(String text) {
        List<Set<String>> wanted = Sentences.ofMarkdown(text).stream()
                .map(Statements::termsOf)
                .filter(terms -> !terms.isEmpty())
                .toList();
        return !wanted.isEmpty()
                && wanted.stream()
                        .allMatch(terms -> known.stream()
                                .anyMatch(other ->
                                        other.containsAll(terms) && terms.size() >= CLOSE_ENOUGH * other.size()));
    }

    /** Stems, of which those that follow a denial in their clause are marked. */
    private static Set<String> termsOf(String sentence) {
        Set<String> terms = new HashSet<>();
        for (String clause : PAUSE.split(sentence.replaceFirst("^Rejected:", "Rejected"), -1)) {
            boolean denied = false;
            for (String word : Words.of(clause)) {
                if (DENIALS.contains(word)) {
                    denied = true;
                } else if (TELLING.contains(word) || (Words.carriesMeaning(word) && !EMPHASIS.contains(word))) {
                    terms.add((denied ? "-" : "") + Words.stem(word));
                }
            }
        }
        return terms;
    }
}
