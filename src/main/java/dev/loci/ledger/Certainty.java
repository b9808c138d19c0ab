package dev.loci.ledger;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells the few entries that an agent may be told unasked: a rule worded to last, or the choice of a named thing, that can be
 * understood alone. All else is at most suggested, so this errs towards no.
 */
final class Certainty {
    private static final int LONGEST = 200;

    /** Not "never got", "always the same" or "always fails", which report. */
    private static final String VERB =
            "(?!mind|the\\b|an?\\b|been|got|had|saw|seen|heard|knew|thought|said|did|was|were|made|ran|happy|good|\\w+(?<!e)ed\\b|\\w+[^s\\s]s\\b|\\w{3,}ing\\b)\\w+";

    private static final Cue OPENS_A_RULE = new Cue(
            "(?:always|never|(?:don't|do not) ever|only ever) " + VERB,
            "we (?:always|never|only use) " + VERB,
            "(?:new |house |golden )?(?:rule|convention|policy)(?: for \\w+ \\w+)?:",
            "as a rule",
            "under no circumstances",
            "i (?:always |much |really )?prefer(?! (?:option|the|your|a\\b|b\\b))",
            "(?:in|for) this (?:project|repo|repository|codebase),? (?:we|use|don't|do not|all|every)");
    private static final Cue MAKES_A_RULE = new Cue(
            "from now on",
            "going forward",
            "(?:must|should) (?:never|always)",
            "must not",
            "mustn't",
            "(?:can ?not|can't|may not) be (?:committed|tracked|pushed|published|shared|logged|edited)",
            "(?:we|i)(?:'ve| have)? (?:decided|agreed) (?:on|to (?:use|adopt|go with|switch))");

    /** A product, a library or a format: what has a capital in the middle of a sentence. */
    private static final String NAME = "`?\\p{Lu}[\\w.+#-]*\\w`?(?: \\p{Lu}\\w+)?";

    private static final Pattern CHOICE = Pattern.compile(String.join(
                    "|",
                    "(?i:(?:we(?:['’]ll| will|['’]re)? )?(?:use|using|adopt|go with|going with|stick with|(?:switch|migrate|move)(?: \\S+){0,3}? to) )%1$s,? (?:for|as|instead of|rather than|not|because|over) ",
                    "(?i:(?:we )?(?:store|keep)(?: \\S+){1,3}? in )%1$s",
                    "(?i:(?:do not|don['’]t|we don['’]t|we won['’]t) (?:use|add|introduce|install) )%1$s",
                    "(?!(?:As|And|But|So|Just|Only|Not|Even|Also|Same|Thanks|Sorry|Now)\\b)%1$s for \\w")
            .formatted(NAME));
    private static final Pattern NAMES_A_THING =
            Pattern.compile("(?i:use|add|introduce|install|adopt|(?:go|stick) with|(?:switch|migrate) to) " + NAME);

    private static final Cue ONE_TASK = new Cue(
            "while (?:you|doing|working)",
            "(?:for|during|in) (?:this|the following|that)(?! project| repo| repository| codebase)",
            "during the",
            "here(?! is| are|'s)",
            "this (?:task|session|conversation|run|review|one)");
    private static final Cue LOOKING_ONLY = new Cue(
            "review",
            "audit",
            "analy[sz]e",
            "investigate",
            "inspect",
            "explain",
            "summari[sz]e",
            "list",
            "look",
            "read",
            "check",
            "find",
            "search",
            "explore",
            "research",
            "compare",
            "evaluate",
            "assess",
            "translate",
            "proofread");
    private static final Cue REPORTED = new Cue(
            "says?",
            "said",
            "told",
            "claims?",
            "according to",
            "used to",
            "thought",
            "wrote",
            "(?:test|ensure|check|verify|assert)s? that");
    private static final Cue POINTS_OUTSIDE = new Cue(
            "^(?:this|that|it|these|those|they)",
            "(?:do|use|touch|change) (?:this|that|it|them|so)",
            "(?:this|that|it|them|these|those|one)\\W*$",
            "the (?:above|below|former|latter)",
            "like (?:this|that)",
            "(?:this|that) way");

    private Certainty() {}

    static boolean isWordedAsARule(String sentence) {
        return !StatedRules.isQuestion(StatedRules.PREAMBLE.skip(sentence))
                && (OPENS_A_RULE.opens(Stances.without(sentence)) || MAKES_A_RULE.isIn(sentence));
    }

    /** {@code message} is all that the person said with it. */
    static boolean isUnmistakable(DraftDecision finding, Decision.Reach reach, List<String> message) {
        String words = finding.words();
        String statement = finding.statement();
        boolean plain = reach == Decision.Reach.STANDING
                && finding.firm()
                && statement.length() <= LONGEST
                && !Subjects.of(statement).isEmpty()
                && !words.endsWith("?")
                && !StatedRules.HEDGE.isIn(words)
                && !POINTS_OUTSIDE.isIn(statement)
                && !ONE_TASK.isIn(words)
                && !REPORTED.isIn(words)
                && !isQuotedOrTakenBack(words, message);
        if (finding.status() != Decision.Status.STATED) {
            return plain
                    && !words.contains("but")
                    && (CHOICE.matcher(statement).lookingAt()
                            || NAMES_A_THING.matcher(statement).lookingAt()
                            || (finding.status() == Decision.Status.ACCEPTED
                                    ? isWordedAsARule(statement)
                                    : CHOICE.matcher(Stances.without(words)).lookingAt()));
        }
        boolean ordersOneLook = message.stream()
                        .filter(sentence -> !sentence.contains(words))
                        .limit(1)
                        .anyMatch(sentence -> LOOKING_ONLY.opens(StatedRules.request(sentence)))
                || message.stream().anyMatch(ONE_TASK::opens);
        boolean saysThatItLasts = words.matches("(?is).*\\b(?:from now on|going forward)\\b.*");
        return plain
                && (saysThatItLasts || !ordersOneLook)
                && (isWordedAsARule(words) || CHOICE.matcher(statement).lookingAt());
    }

    /** Words that follow "add this to the README:" are no rule, and nor are those that "scratch that" follows. */
    private static boolean isQuotedOrTakenBack(String words, List<String> message) {
        int at = message.stream()
                .takeWhile(sentence -> !sentence.contains(words))
                .toList()
                .size();
        return words.matches("(?s)[\"“'‘].*")
                || message.stream()
                        .limit(at)
                        .anyMatch(sentence -> sentence.endsWith(":")
                                && !sentence.matches("(?is).*\\b(?:rules?|conventions?|remember)\\b.*"))
                || message.stream()
                        .skip(at + 1L)
                        .anyMatch(sentence -> Stances.takesBack(sentence)
                                || sentence.matches("(?is).*\\b(?:just kidding|never ?mind|or not|second thought).*"));
    }
}
