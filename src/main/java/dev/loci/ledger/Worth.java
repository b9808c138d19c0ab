package dev.loci.ledger;

import dev.loci.text.Texts;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scores a turn of the person's for whether it says something that lasts. It is a logistic model over a few general traits, and
 * right about one time in five, so it only shortlists. {@code WorthTraining} among the tests fits its weights.
 */
final class Worth {
    private static final int LONGEST_READ = 1_500;
    private static final int CLOSING = 400;
    private static final Pattern QUESTION_MARK = Pattern.compile("\\?(?!\\w)");

    /** A turn, with the agent's message before it and what was read from it. */
    record Turn(String said, String heard, List<Read> entries) {
        /** For a turn that is in no ledger. */
        static Turn of(String said, String heard, List<DraftDecision> findings) {
            return new Turn(
                    said,
                    heard,
                    findings.stream()
                            .filter(finding -> !Reaches.isRoutine(finding))
                            .map(finding -> new Read(finding.status(), Reaches.of(finding)))
                            .toList());
        }

        String closing() {
            return heard.substring(Math.max(0, heard.length() - CLOSING));
        }

        boolean has(Predicate<Read> wanted) {
            return entries.stream().anyMatch(wanted);
        }
    }

    record Read(Decision.Status status, Decision.Reach reach) {}

    /** What the model looks at. */
    enum Trait {
        LENGTH(turn -> Math.log1p(Math.min(turn.said().length(), 400)) / 3),
        NORMATIVE(said(
                "always",
                "never",
                "must",
                "should",
                "shouldn't",
                "prefer",
                "convention",
                "standard",
                "rule",
                "from now on",
                "in general",
                "by default",
                "can ?not",
                "can't",
                "supposed to",
                "on purpose",
                "intention\\w*")),
        REASON(said("because", "since", "so", "otherwise", "to avoid", "given", "reason", "or else", "that way")),
        NEGATIVE(said("no", "not", "don't", "isn't", "won't", "without", "only", "instead", "never")),
        DECIDING(said(
                "decided?",
                "go with",
                "we'll",
                "we will",
                "let's use",
                "option",
                "drop",
                "keep",
                "going to",
                "agree\\w*",
                "accept")),
        STRESSED(said("note", "important", "remember", "fyi", "actually", "i meant?", "i said")),
        CHORE(said(
                "commit\\w*",
                "push",
                "pr",
                "merge\\w*",
                "run",
                "test\\w*",
                "continue",
                "proceed",
                "review",
                "fix\\w*",
                "check",
                "debug")),
        APPEARANCE(said(
                "\\d*px", "button", "icon", "colou?r", "border", "rounded", "padding", "smaller", "bigger", "larger",
                "width", "height", "left", "right", "center", "font", "card", "spacing", "image")),
        ASSERTION(said("is", "are", "it's", "has", "have")),
        FIRST_PERSON(said("i", "i'm", "i've", "my")),
        QUESTION(turn -> one(QUESTION_MARK.matcher(turn.said()).find())),
        OPENING(turn -> one(turn.heard().isEmpty())),
        HEARD_LENGTH(turn -> Math.log1p(Math.min(turn.heard().length(), 4_000)) / 4),
        WAS_ASKED(turn -> one(turn.closing().contains("?"))),
        HEARD_OPTIONS(heard(
                8_000,
                "options?",
                "approach",
                "alternative",
                "recommend\\w*",
                "trade-?offs?",
                "decision",
                "propos\\w+",
                "design",
                "architecture")),
        HEARD_DONE(heard(200, "done", "fixed", "committed", "pushed", "updated", "complete\\w*", "passed", "created")),
        ACCEPTS(turn -> one(turn.has(entry -> entry.status() == Decision.Status.ACCEPTED))),
        ONLY_ONCE(turn -> one(!turn.entries().isEmpty() && !turn.has(entry -> entry.reach() != Decision.Reach.ONCE))),
        STANDS(turn -> one(turn.has(entry -> entry.reach() == Decision.Reach.STANDING)));

        @SuppressWarnings("ImmutableEnumChecker") // They are pure functions.
        private final ToDoubleFunction<Turn> measure;

        Trait(ToDoubleFunction<Turn> measure) {
            this.measure = measure;
        }

        private static ToDoubleFunction<Turn> said(String... words) {
            var cue = new Cue(words);
            return turn -> one(cue.isIn(Texts.start(turn.said(), LONGEST_READ)));
        }

        private static ToDoubleFunction<Turn> heard(int within, String... words) {
            var cue = new Cue(words);
            return turn -> one(cue.isIn(Texts.start(turn.heard(), within)));
        }

        private static double one(boolean present) {
            return present ? 1 : 0;
        }
    }

    /** In the order of the traits. The bias puts the line between suggested and not at a score of one half. */
    private static final double[] WEIGHTS = {
        0.81, 0.45, 0.32, 0.35, 0.82, 0.29, -0.58, -0.17, 0.82, 0.50, -1.01, 0.27, 0.21, 0.47, 0.86, -0.53, 0.65, -0.53,
        0.33
    };

    private static final double BIAS = -2.43;

    static final double ENOUGH = 0.5;

    private Worth() {}

    static double[] traitsOf(Turn turn) {
        return Stream.of(Trait.values())
                .mapToDouble(trait -> trait.measure.applyAsDouble(turn))
                .toArray();
    }

    /** From 0 to 1. */
    static double of(Turn turn) {
        double[] traits = traitsOf(turn);
        double sum = BIAS
                + IntStream.range(0, traits.length)
                        .mapToDouble(at -> WEIGHTS[at] * traits[at])
                        .sum();
        return Math.round(100 / (1 + Math.exp(-sum))) / 100.0;
    }
}
