package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.ledger.Decision.Reach;
import dev.loci.ledger.Decision.Status;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells how far a decision holds, and which ones are too routine to record. In doubt the narrower reach wins. */
final class Reaches {
    private static final int HEAD_WORDS = 7;
    private static final String CHECKS =
            "(?:tests?|checks?|lint\\w*|hooks?|ci|reviews?|verification|validation|approvals?)";

    private static final Cue PERMISSION = new Cue(
            "(?:force[- ]?)?push(?:e[sd]|ing)?",
            "(?<!\\bi )(?:auto-?|squash[- ])?merg(?:e[sd]?|ing)(?! conflict)",
            "delet(?:e[sd]?|ing)",
            "rm",
            "wipe",
            "purge",
            "reset --hard",
            "no-verify",
            "--no-verify",
            "--force",
            "commit (?:directly|straight)",
            "(?:remove|drop|discard) (?:\\S+ ){0,3}(?:branch(?:es)?|files?|folders?|director(?:y|ies)|worktrees?|databases?|tables?|data)",
            "(?:remove|drop) `?\\S+/`?",
            "(?:skip\\w*|bypass\\w*|ignor\\w+|disabl\\w+|without|worry about|bother with|(?:don't|do not|never|no need to|needn't|(?:need|have) to) (?:run|wait for)) (?:\\S+ ){0,3}"
                    + CHECKS);
    private static final Cue BAN = new Cue(
            "never", "don't", "do not", "must not", "mustn't", "should not", "shouldn't", "no", "avoid", "stop");
    private static final Cue WAIVER = new Cue(
            "ask\\w*",
            "need",
            "have to",
            "worry",
            "hesitate",
            "mind",
            "forget",
            "bother",
            "but",
            "just",
            "wait",
            "run");
    static final Cue FOR_A_WHILE = new Cue(
            "for now",
            "for the moment",
            "(?:this|one) time",
            "this once",
            "right now",
            "not now",
            "today",
            "temporar(?:ily|y fix)");
    private static final Cue FOR_NOW = new Cue("yet", "first");
    private static final String WORK = " (?:branch|pr|pull request|change|feature|task|commit)";
    private static final Cue THIS_BRANCH = new Cue("this" + WORK);
    private static final Cue CURRENT_BRANCH = new Cue("the current" + WORK);
    private static final Cue FOR_GOOD = new Cue(
            "always",
            "never",
            "from now on",
            "going forward",
            "in (?:the )?future",
            "as a rule",
            "by default",
            "every time",
            "whenever",
            "anywhere",
            "everywhere",
            "conventions?");
    private static final Cue DESIGN = new Cue(
            "us(?:e|ing)",
            "adopt\\w*",
            "migrat\\w+",
            "switch(?:ing)? (?:\\S+ ){0,3}to",
            "go(?:ing)? with",
            "stick (?:with|to)",
            "standardi[sz]e",
            "prefer",
            "replac\\w+",
            "deprecate",
            "stor(?:e|ing)",
            "instead of",
            "rather than",
            "no longer",
            "compatib\\w+",
            "must",
            "every");
    private static final Cue PRINCIPLE = new Cue(
            "(?:should|must)(?:n't| not)",
            "(?:in|for) this (?:project|repo\\w*|codebase)",
            "avoid",
            "(?:we|i) (?:don't|do not) (?:need|want|support|allow|care)",
            "any");
    private static final Cue PREPARATION =
            new Cue("sketch", "draft", "map out", "outline", "write up", "start", "tackle");
    private static final Cue OUTWARD =
            new Cue("push", "post", "(?:open|create|submit|raise|update) (?:\\w+ ){0,3}(?:pr|pull request|issue)");
    private static final Cue CHORE = new Cue(
            "(?:do|make|create|write) (?:\\w+ ){0,2}commits?",
            "commit",
            "amend",
            "stage",
            "stash",
            "pull",
            "rebase",
            "check ?out",
            "switch (?:back )?to (?:main|master)",
            "push(?!.*\\b(?:main|master|force|directly)\\b)",
            "(?:open|create|make|submit|raise|update|draft) (?:\\w+ ){0,3}(?:pr|pull request|branch|issue|ticket)",
            "(?:re-?)?run",
            "retry",
            "try again",
            "continue",
            "keep going",
            "carry on",
            "wait",
            "(?:take|have) a (?:\\w+ )?look",
            "look",
            "(?:double[- ])?check",
            "verify",
            "see",
            "show",
            "tell",
            "explain",
            "summari[sz]e",
            "walk",
            "review",
            "dig",
            "investigate",
            "post",
            "paste",
            "help",
            "know");

    /** "SQLite for the carts": a choice of design needs no verb. */
    private static final Pattern PICKS_A_THING = Pattern.compile(
            "(?!(?:Wait|Ask|Look|Check|Test|Search|Watch|Go|Mark|Plan|Fix|Save|Run|Do)s?\\b)`?[A-Z][\\w.+#-]+`? (?:for|as) ");

    /** "Do not add Redis": the capital tells a product from a piece of work. */
    private static final Pattern BARS_A_THING =
            Pattern.compile("(?i:(?:do not|don['’]t|won['’]t) (?:add|introduce|install|bring in)) [A-Z][a-z]");

    private Reaches() {}

    /** Only what was put firmly can stand. */
    static Reach of(DraftDecision finding) {
        Reach reach = of(finding.status(), finding.statement(), finding.words());
        return reach == Reach.STANDING && !finding.firm() ? Reach.BRANCH : reach;
    }

    /** {@code words} are the person's own. */
    static Reach of(Status status, String statement, String words) {
        boolean permits = status == Status.REJECTED ? isWaiver(words) : permits(statement);
        if (permits
                || isChore(statement)
                || (FOR_NOW.isIn(words) && !Certainty.isWordedAsARule(words))
                || FOR_A_WHILE.isIn(words)) {
            return Reach.ONCE;
        }
        // After "always", the current branch is whichever is current then.
        if (THIS_BRANCH.isIn(words)
                || THIS_BRANCH.isIn(statement)
                || (CURRENT_BRANCH.isIn(words + " " + statement) && !FOR_GOOD.isIn(words))) {
            return Reach.BRANCH;
        }
        if (FOR_GOOD.isIn(words)) {
            return Reach.STANDING;
        }
        if (PREPARATION.opens(statement)
                || Stances.GO.opens(statement)
                || PERMISSION.isIn(statement)
                || isChore(BAN.skip(statement))) {
            return Reach.ONCE;
        }
        // An agent's offer is often a list of small jobs, and only its start says what it is.
        String head = status == Status.STATED
                ? statement
                : Stream.of(statement.split(" ", -1)).limit(HEAD_WORDS).collect(Collectors.joining(" "));
        return DESIGN.isIn(head)
                        || (status == Status.STATED && Certainty.isWordedAsARule(words))
                        || PICKS_A_THING.matcher(head).lookingAt()
                        || (status == Status.REJECTED
                                && BARS_A_THING.matcher(words).find())
                        || (status == Status.STATED && PRINCIPLE.isIn(statement))
                        || (status == Status.REJECTED && DESIGN.isIn(words))
                ? Reach.STANDING
                : Reach.BRANCH;
    }

    /** Whether it allows pushing, merging, deleting or skipping a check. Forbidding those is a rule like any other. */
    static boolean permits(String statement) {
        return PERMISSION.isIn(statement) && !(BAN.isIn(PERMISSION.before(statement)) && !WAIVER.isIn(statement));
    }

    /** A chore is worth an entry only as the answer to an agent that asked leave to do something that others will see. */
    static boolean isRoutine(DraftDecision finding) {
        boolean answersOffer = finding.proposed() != null && finding.status() != Status.PROPOSED;
        return isChore(finding.statement())
                && !(answersOffer
                        && OUTWARD.isIn(finding.statement())
                        && OUTWARD.isIn(requireNonNull(finding.proposed())));
    }

    /** Whether the words say outright that they are to last. */
    static boolean isForGood(String words) {
        return FOR_GOOD.isIn(words);
    }

    /** A step of the day's routine, which nobody will want to look up. */
    static boolean isChore(String statement) {
        return CHORE.opens(statement) && !FOR_GOOD.isIn(statement);
    }

    private static boolean isWaiver(String words) {
        return WAIVER.isIn(words) && permits(words);
    }
}
