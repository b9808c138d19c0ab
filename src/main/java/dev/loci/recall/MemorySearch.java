package dev.loci.recall;

import dev.loci.embed.Embeddings;
import dev.loci.embed.Encoder;
import dev.loci.embed.Probe;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.text.QuestionWords;
import dev.loci.text.Span;
import dev.loci.text.Terms;
import dev.loci.text.Word;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Finds the memories that answer a question.
 *
 * <p>Each is judged by the share of the question's words that it holds, rare words counting more. If none holds enough,
 * the model looks at the few closest for words that mean the same.
 */
final class MemorySearch {

    private static final double WORTH_A_SECOND_LOOK = 0.2;
    private static final int SECOND_LOOKS = 4;
    private static final double UNRELATED = 0.3;
    private static final double SAME_MEANING = 0.7;
    private static final double[] NEARNESS = {1, 0.75, 0.7, 0.65};
    private static final double RECENCY_HALF_LIFE_DAYS = 90;

    /**
     * A memory that answers.
     *
     * @param coverage from 0 to 1, how much of the question it holds
     * @param score that, weighed by nearness, strength and recency
     * @param lacking the question's key words for which it has nothing
     */
    record Match(Memory memory, double coverage, double strength, double score, List<Asked> lacking) {}

    record Asked(Word word, String written, WordRole role) {}

    private final Snapshot snapshot;
    private final Embeddings embeddings;
    private final ToIntFunction<Memory> distance;
    private final Instant now;
    private final Query query;
    private final List<Asked> asked;
    private final double[] weights;

    /** The distance is that of {@link dev.loci.project.Viewpoint#distance}. */
    MemorySearch(
            Snapshot snapshot, Embeddings embeddings, Clock clock, ToIntFunction<Memory> distance, String question) {
        this.snapshot = snapshot;
        this.embeddings = embeddings;
        this.distance = distance;
        this.now = clock.instant();
        this.query = Query.of(question, clock);
        this.asked = QuestionWords.fitted(
                        query.text(),
                        query.words(),
                        term -> snapshot.memories().stream()
                                .anyMatch(memory -> memory.terms().has(term)))
                .stream()
                .map(word -> new Asked(word, query.written(word), WordRole.of(word, query)))
                .limit(Long.SIZE)
                .toList();
        this.weights = new double[asked.size()];
    }

    /** The memories that hold now and answer, the best first. */
    List<Match> find(Predicate<Memory> wanted) {
        List<Memory> memories = snapshot.memories();
        long[] held = new long[memories.size()];
        int[] frequency = new int[asked.size()];
        for (int at = 0; at < held.length; at++) {
            held[at] = wordsHeldBy(memories.get(at), frequency);
        }
        weigh(frequency, held.length);
        var found = new ArrayList<Match>();
        var close = new PriorityQueue<>(Comparator.comparingDouble(Match::score));
        for (int at = 0; at < held.length && query.hasSubject(); at++) {
            long words = held[at];
            IntToDoubleFunction evidence = word -> words >>> word & 1;
            Memory memory = memories.get(at);
            if (words != 0
                    && coverage(evidence) >= WORTH_A_SECOND_LOOK
                    && wanted.test(memory)
                    && snapshot.holds(memory, now)) {
                Match match = match(memory, evidence);
                if (match.coverage() >= Sufficiency.ENOUGH) {
                    found.add(match);
                }
                close.add(match);
                if (close.size() > SECOND_LOOKS) {
                    close.remove();
                }
            }
        }
        if (found.stream().noneMatch(match -> match.lacking().isEmpty())
                && !close.isEmpty()
                && !query.exact()
                && embeddings.forEncoding() instanceof Embeddings.Loaded loaded) {
            Probe probe = loaded.encoder()
                    .probe(
                            query.text(),
                            asked.stream().map(word -> word.word().span()).toList());
            found.removeAll(close);
            close.stream()
                    .map(near -> match(near.memory(), byMeaning(near.memory(), probe, loaded.encoder())))
                    .filter(match -> match.coverage() >= Sufficiency.ENOUGH)
                    .forEach(found::add);
        }
        found.sort(
                Comparator.comparingDouble(Match::score).reversed().thenComparing(Match::memory, Memory.NEWEST_FIRST));
        return found;
    }

    /** The part of a memory's text to quote, or nothing if it lacks a phrase that the question demands. */
    Optional<String> quote(Memory memory, String text) {
        String whole = (memory.title() + "\n" + text).toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        boolean lacksPhrase = query.exact()
                && Arrays.stream(query.text().toLowerCase(Locale.ROOT).split("[\"“”]", -1))
                        .anyMatch(phrase -> !whole.contains(phrase.strip().replaceAll("\\s+", " ")));
        if (lacksPhrase) {
            return Optional.empty();
        }

        String best = text.lines()
                .max(Comparator.comparingLong(line ->
                        query.words().stream().filter(Terms.of(line)::hold).count()))
                .orElse("");
        int start = text.indexOf(best);
        return Optional.of(
                text.isEmpty() ? memory.title() : QuoteChoice.around(text, new Span(start, start + best.length())));
    }

    private long wordsHeldBy(Memory memory, int[] frequency) {
        long held = 0;
        for (int word = 0; word < frequency.length; word++) {
            if (memory.terms().hold(asked.get(word).word())) {
                held |= 1L << word;
                frequency[word]++;
            }
        }
        return held;
    }

    private void weigh(int[] frequency, int memories) {
        double total = 0;
        for (int word = 0; word < weights.length; word++) {
            weights[word] = (asked.get(word).role() == WordRole.FRAME ? WordRole.FRAME.weight : 1)
                    * Keywords.rarity(frequency[word], memories + Sufficiency.UNSEEN);
            total += weights[word];
        }
        for (int word = 0; word < weights.length; word++) {
            weights[word] /= total;
        }
    }

    private double coverage(IntToDoubleFunction evidence) {
        return IntStream.range(0, weights.length)
                .mapToDouble(word -> weights[word] * evidence.applyAsDouble(word))
                .sum();
    }

    private IntToDoubleFunction byMeaning(Memory memory, Probe probe, Encoder encoder) {
        String text = memory.title() + ". " + memory.gist();
        float[][] similarities = probe.words(encoder.sketch(text, Word.spans(Word.allIn(text))));
        return word -> {
            double best = memory.terms().hold(asked.get(word).word()) ? 1 : 0;
            for (float similarity :
                    probe.knows(word) && asked.get(word).role() != WordRole.NAME ? similarities[word] : new float[0]) {
                best = Math.max(best, Math.min(1, (similarity - UNRELATED) / (SAME_MEANING - UNRELATED)));
            }
            return best;
        };
    }

    private Match match(Memory memory, IntToDoubleFunction evidence) {
        double coverage = coverage(evidence);
        long subjects =
                asked.stream().filter(word -> word.role() != WordRole.FRAME).count();
        List<Asked> lacking = IntStream.range(0, asked.size())
                .filter(word -> asked.get(word).role().isKeyAmong(subjects)
                        && evidence.applyAsDouble(word) < Sufficiency.STANDS_IN)
                .mapToObj(asked::get)
                .toList();
        double strength = snapshot.strength(memory, now);
        double days =
                Math.max(0, now.getEpochSecond() - memory.dates().modified().getEpochSecond()) / 86_400.0;
        double recency = Math.pow(0.5, days / RECENCY_HALF_LIFE_DAYS);
        // A short note that holds the words is about them; a long one may only mention them.
        double focus = 1 / (1 + memory.terms().size() / 100.0);
        double trust = memory.is(Memory.Mark.UNREVIEWED) ? 0.7 : 1;
        double weight = (0.8 + 0.2 * strength) * (0.95 + 0.05 * recency) * (0.95 + 0.05 * focus);
        return new Match(
                memory, coverage, strength, coverage * NEARNESS[distance.applyAsInt(memory)] * trust * weight, lacking);
    }
}
