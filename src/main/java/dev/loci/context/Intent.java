package dev.loci.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.index.Corpus;
import dev.loci.index.Occurrences;
import dev.loci.index.Session;
import dev.loci.index.Timeline;
import dev.loci.ledger.Prompts;
import dev.loci.text.Sentences;
import dev.loci.text.Span;
import dev.loci.text.Texts;
import dev.loci.text.Word;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a prompt that asks about the past from one that follows up on the work in hand.
 *
 * <p>A search cannot: "what does this warning mean?" matches some old exchange perfectly. But a follow-up leans on what was
 * just said, and names nothing of its own. So the evidence is how it opens, whether it points at something that it has not
 * named, and whether it has a particular word that its conversation has not used yet.
 */
final class Intent {
    /** A proposal or a statement asks for nothing, so it is interrupted only when one exchange covers this much of it. */
    private static final double SURE_ENOUGH_UNASKED = 0.85;

    /** A pointing word that comes after this many subjects has its antecedent in the prompt. */
    private static final int SUBJECTS_OF_A_CLAUSE = 3;

    /** A prompt with this many explains itself, and its "that" or "it" is mostly grammar. */
    private static final int SUBJECTS_OF_A_SENTENCE = 7;

    /** This many everyday words are particular together. */
    private static final int ENOUGH_EVERYDAY_WORDS = 4;

    /** A longer prompt brings its own material, such as a log or a review. */
    private static final int MOST_WORDS = 20;

    private static final Pattern PRONOUN =
            words("(?:this|that|these|those|it|they|them|here)(?!-| (?:project|repo|repository|codebase)\\b)");
    private static final Pattern PRESENT = words(
            "(?:now|yet|so far|any other|the (?:same|other|two|last|first|second|above)|else|too|instead(?! of)|your?)(?!-)");
    private static final Pattern CONTINUES = Pattern.compile(
            "(?i)\\W*(?:ok|okay|well|and|but|so|also|maybe|wait|hm+|yes|yeah|no|then|still|(?:what|how) about)\\b(?!-)");
    private static final Pattern PROPOSES = words("(?:should|shall|can|could|would) (?:we|i)");

    /** A client's command, a common verb, or any word with an object after it. */
    private static final Pattern ORDERS = Pattern.compile(
            "(?i)\\s*(?:/|(?:please|let'?s|add|change|check|commit|create|delete|do|don't|ensure|fix|go|implement"
                    + "|investigate|look|make|move|put|refactor|remove|rename|reply|review|run|take|try|update|use|write|\\w+ (?:the|an?|all|my))\\s)");

    private static final Pattern WE = words("we|our");
    private static final Pattern SELF = words("i|my|me");
    private static final Pattern LOOKS_BACK = words(
            "earlier|previously|originally|yesterday|ago|last (?:time|night|week|month|year)|the other day|back (?:then|when)"
                    + "|remind me|(?:previous|last|another|old) (?:conversation|session|chat)|happened (?:to|with)"
                    + "|(?:did|didn't|had|have|were|\\w+'d) (?:we|i)|we (?:\\w*[^e\\W]ed|agreed|chose|had|did|made|went|took|kept|left|built|wrote)");

    /** A quotation, a path, a flag, an identifier or a compound is a name, whatever its parts are. */
    private static final Pattern NAME = Pattern.compile(
            "[\"“][^\"”]+[\"”]|`[^`]+`|(?<!\\S)(?=\\S*(?:\\w[_/.:-]+\\w|--\\w|\\p{Ll}\\p{Lu}|://))\\S+");

    private static final Set<String> EVERYDAY = everydayWords();

    private final String prompt;
    private final List<Word> words;
    private final List<Word> subjects;
    private final List<Span> names;
    private final Set<String> particular;

    Intent(String typed) {
        prompt = Texts.start(typed, 2_000).replace('’', '\'');
        words = Word.allIn(prompt);
        subjects = words.stream().filter(Prompts::isSubject).toList();
        names = NAME.matcher(prompt)
                .results()
                .map(name -> new Span(name.start(), name.end()))
                .toList();
        particular = subjects.stream()
                .filter(word -> !EVERYDAY.contains(word.whole()) || isInAName(word.span()))
                .map(Word::whole)
                .collect(Collectors.toSet());
    }

    /** Notes were kept on purpose and bear on tasks too, so only a prompt that says next to nothing by itself gets none. */
    boolean wantsNotes() {
        return !particular.isEmpty()
                || subjects.size() >= SUBJECTS_OF_A_CLAUSE
                || !(points(PRONOUN) || (followsOn() && !looksBack()));
    }

    /**
     * How much of the prompt an old exchange must cover to be given; nothing if none is wanted.
     *
     * @param asking the prompt's conversation, if the corpus has it
     */
    OptionalDouble coverageWanted(Corpus corpus, @Nullable Session asking) throws IOException {
        if (subjects.isEmpty() || terms(words).size() > MOST_WORDS) {
            return OptionalDouble.empty();
        }
        Set<String> held = asking == null ? Set.of() : heldBy(asking, corpus);
        boolean onItsTopic = 2 * held.size() > terms(subjects).size();
        // One odd word, or a slip, does not change the topic.
        boolean namesSomethingNew =
                particular.stream().filter(term -> !held.contains(term)).count() > (onItsTopic ? 1 : 0);
        if (looksBack()) {
            return when(namesSomethingNew || !points(PRONOUN), 0);
        }
        if (points(PRONOUN)
                || followsOn()
                || (!Sentences.isQuestion(prompt) && ORDERS.matcher(prompt).lookingAt())) {
            return OptionalDouble.empty();
        }
        if (!Sentences.isQuestion(prompt) || PROPOSES.matcher(prompt).find()) {
            return when(
                    namesSomethingNew && (Sentences.isQuestion(prompt) || subjects.size() >= SUBJECTS_OF_A_CLAUSE),
                    SURE_ENOUGH_UNASKED);
        }
        boolean standsAlone = terms(words).size() >= ENOUGH_EVERYDAY_WORDS
                || WE.matcher(prompt).find();
        return when(namesSomethingNew || (particular.isEmpty() && standsAlone && !onItsTopic), 0);
    }

    /** Whether the person's own earlier words may be the answer. */
    boolean isAboutSelf() {
        return SELF.matcher(prompt).find();
    }

    private boolean looksBack() {
        return Sentences.isQuestion(prompt) && LOOKS_BACK.matcher(prompt).find();
    }

    private boolean followsOn() {
        return CONTINUES.matcher(prompt).lookingAt() || points(PRESENT);
    }

    private boolean points(Pattern pointers) {
        return subjects.size() < SUBJECTS_OF_A_SENTENCE
                && pointers.matcher(prompt)
                        .results()
                        .filter(pointer -> !isInAName(new Span(pointer.start(), pointer.end())))
                        .anyMatch(pointer -> subjects.stream()
                                        .filter(word -> word.span().end() <= pointer.start())
                                        .count()
                                < SUBJECTS_OF_A_CLAUSE);
    }

    private boolean isInAName(Span span) {
        return names.stream().anyMatch(name -> name.contains(span));
    }

    /** The prompt itself may have been captured already, so only what was said until the agent's last words counts. */
    private Set<String> heldBy(Session asking, Corpus corpus) throws IOException {
        Timeline timeline = corpus.timeline();
        long answered = IntStream.range(timeline.firstOf(asking.number()), timeline.firstOf(asking.number() + 1))
                .filter(passage -> !timeline.isPersonal(passage))
                .mapToLong(timeline::millis)
                .max()
                .orElse(Long.MIN_VALUE);
        Set<String> held = new HashSet<>();
        for (String term : terms(subjects)) {
            Occurrences found = corpus.occurrences(term);
            if (IntStream.range(0, found.size())
                    .map(found::passage)
                    .anyMatch(passage ->
                            timeline.session(passage) == asking.number() && timeline.millis(passage) <= answered)) {
                held.add(term);
            }
        }
        return held;
    }

    private static OptionalDouble when(boolean wanted, double coverage) {
        return wanted ? OptionalDouble.of(coverage) : OptionalDouble.empty();
    }

    private static Set<String> terms(List<Word> words) {
        return words.stream().map(Word::whole).collect(Collectors.toSet());
    }

    private static Pattern words(String choices) {
        return Pattern.compile("(?i)\\b(?:" + choices + ")\\b");
    }

    /** Those that conversations about any code use. {@code bench/everyday.py} counts them. */
    private static Set<String> everydayWords() {
        try (InputStream list = requireNonNull(Intent.class.getResourceAsStream("everyday-words.txt"))) {
            return terms(Word.allIn(new String(list.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
