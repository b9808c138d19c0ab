package dev.loci.ledger;

import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/**
 * What a decision is for and what it is against, as terms. "Use pnpm instead of npm" is both.
 *
 * @param purpose in "use this for that", what it is used for
 */
record Position(SequencedSet<String> favours, SequencedSet<String> opposes, Set<String> purpose) {
    private static final Cue AGAINST = new Cue(
            "instead of",
            "rather than",
            "don't(?: need| want| like)?",
            "do not",
            "never",
            "not",
            "no longer",
            "no more",
            "no need",
            "shouldn't",
            "mustn't",
            "won't",
            "avoid",
            "stop",
            "without",
            "get rid of",
            "drop",
            "remove",
            "away from");
    private static final Cue REPLACING = new Cue("replace", "(?:switch|migrate|move)(?: \\S+){0,3} from");
    private static final Cue SUCCESSOR = new Cue("with", "by", "to");
    private static final Cue CHOOSING =
            new Cue("use", "using", "adopt", "go with", "switch to", "migrate to", "prefer");
    private static final Cue PURPOSE = new Cue("for", "as");
    private static final Cue ASIDE = new Cue("because", "since", "so that", "it's", "it is");

    static Position of(Decision decision) {
        String text = ASIDE.before(decision.statement());
        String wanted = AGAINST.before(text);
        String[] unwanted = AGAINST.after(text).orElse("").split("[,;] ", 2);
        String refused = unwanted[0];
        wanted += unwanted.length > 1 ? " " + unwanted[1] : "";
        Optional<String> replaced = REPLACING.after(text).filter(SUCCESSOR::isIn);
        if (replaced.isPresent()) {
            refused = SUCCESSOR.before(replaced.get());
            wanted = SUCCESSOR.after(replaced.get()).orElse("");
        }
        if (decision.status() == Decision.Status.REJECTED) {
            // Refusing to remove something speaks for it; refusing one thing in place of another says nothing of the
            // other.
            return new Position(Subjects.of(Subjects.of(wanted).isEmpty() ? refused : ""), subject(wanted), Set.of());
        }
        return new Position(
                subject(wanted),
                subject(refused),
                Subjects.of(CHOOSING.after(wanted).flatMap(PURPOSE::after).orElse("")));
    }

    /** Whether this, said later, undoes the earlier one. */
    boolean reverses(Position earlier) {
        return (names(opposes, earlier.favours) && !names(favours, earlier.favours) && !names(opposes, earlier.opposes))
                || (names(favours, earlier.opposes) && !names(opposes, earlier.opposes))
                || (!purpose.isEmpty()
                        && purpose.equals(earlier.purpose)
                        && !favours.contains(earlier.favours.getFirst()));
    }

    /** Whether a sentence with those terms asks for what this is against. */
    boolean isDefiedBy(Set<String> terms) {
        int shared = Subjects.shared(opposes, terms);
        return shared > 0 && shared >= Math.min(opposes.size(), Math.max(2, Math.ceil(opposes.size() * 0.6)));
    }

    /** The part of a sentence that asks for something, without what it rules out. */
    static String wanted(String sentence) {
        return AGAINST.before(sentence);
    }

    private static SequencedSet<String> subject(String words) {
        return Subjects.of(CHOOSING.after(words)
                .filter(rest -> !Subjects.of(rest).isEmpty())
                .orElse(words));
    }

    /** A single word must be what the other is chiefly about; of several, most must recur. */
    private static boolean names(SequencedSet<String> one, SequencedSet<String> other) {
        int fewer = Math.min(one.size(), other.size());
        return fewer == 1
                ? one.getFirst().equals(other.getFirst())
                : fewer > 1 && Subjects.shared(one, other) >= leastShared(one.size(), other.size());
    }

    /** How many terms two subjects of these sizes must share to name the same thing. */
    static int leastShared(int one, int other) {
        return Math.max(Math.ceilDiv(3 * Math.min(one, other), 4), Math.ceilDiv(Math.max(one, other), 3));
    }
}
