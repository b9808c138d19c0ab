package dev.loci.fixes;

import dev.loci.text.Terms;
import dev.loci.text.Word;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text that somebody asks about: a whole output, one line of it, or a few words. */
final class AskedError {
    private static final double LEAST_LIKENESS = 0.75;

    /** A text that holds fewer words of an error than this need not be about it. */
    private static final int FEWEST_TELLING_WORDS = 3;

    /**
     * How close a known error is.
     *
     * @param same whether it has all the words, in their order
     * @param likeness the share of the words of both that they have in common
     * @param line which of the asked lines, the main one being 0
     */
    record Closeness(boolean same, int line, double likeness) {
        static final Comparator<Closeness> CLOSEST_FIRST = Comparator.comparing((Closeness each) -> !each.same())
                .thenComparingInt(Closeness::line)
                .thenComparingDouble(each -> each.same() ? (each.likeness() < 1 ? 0.0 : -1.0) : -each.likeness());
    }

    private final List<String> lines;
    private final List<List<String>> words;

    AskedError(String text) {
        lines = Stream.concat(Stream.of(ErrorLines.main(text).orElse(text)), ErrorLines.all(text).stream())
                .distinct()
                .toList();
        words = lines.stream().map(ErrorLines::words).toList();
    }

    /** Nothing if it is another error altogether. */
    Optional<Closeness> to(List<String> known) {
        Set<String> vocabulary = new HashSet<>(known);
        return IntStream.range(0, lines.size())
                .boxed()
                .<Closeness>mapMulti((at, found) -> {
                    List<String> asked = words.get(at);
                    long shared = asked.stream().filter(vocabulary::contains).count();
                    if (shared > 0 && shared >= LEAST_LIKENESS * asked.size()) {
                        // One test fails for many reasons, so its name decides only where no cause was given.
                        boolean decides = at == 0 || ErrorLines.isCause(lines.get(at));
                        found.accept(new Closeness(
                                decides && holdsInOrder(known, asked),
                                at,
                                (double) shared / Math.max(asked.size(), known.size())));
                    }
                })
                .min(Closeness.CLOSEST_FIRST);
    }

    /** The same words about another source file are another fault. */
    boolean isInTheFileOf(Closeness closeness, Failure failure) {
        Set<String> here = ErrorLines.files(List.of(lines.get(closeness.line())));
        Set<String> there = ErrorLines.files(List.of(failure.error()));
        return here.isEmpty() || there.isEmpty() || !Collections.disjoint(here, there);
    }

    /** Whether a text with those terms can hold it, which saves opening the rest. */
    boolean mayBeIn(Terms terms) {
        return message().size() >= FEWEST_TELLING_WORDS
                && Word.allIn(String.join(" ", message())).stream()
                                .filter(word -> !terms.hold(word))
                                .count()
                        <= message().size() / 2;
    }

    boolean isQuotedIn(String text) {
        return Collections.indexOfSubList(ErrorLines.words(text), message()) >= 0;
    }

    /** Whether it was printed with that error, word for word, in a line that was not taken for an error itself. */
    boolean isBeside(Sighting sighting) {
        String output = sighting.output();
        List<String> asked = words.getFirst();
        return ErrorLines.files(lines).isEmpty()
                && asked.size() >= FEWEST_TELLING_WORDS
                && output.toLowerCase(Locale.ROOT)
                        .contains(Collections.max(asked, Comparator.comparingInt(String::length)))
                && output.lines().anyMatch(line -> Collections.indexOfSubList(ErrorLines.words(line), asked) >= 0);
    }

    /** People quote an error without the label before it. */
    private List<String> message() {
        return ErrorLines.words(lines.getFirst()
                .replaceFirst("^(?:E +)?(?:[\\w.]*(?:Error|Exception)|error|fatal|\\w*sh(?::\\d+)?): ", ""));
    }

    private static boolean holdsInOrder(List<String> known, List<String> asked) {
        int next = 0;
        for (String word : known) {
            next += next < asked.size() && word.equals(asked.get(next)) ? 1 : 0;
        }
        return next == asked.size();
    }
}
