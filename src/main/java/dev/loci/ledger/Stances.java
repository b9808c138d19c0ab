package dev.loci.ledger;

import java.util.Locale;

/** The ways in which people say yes and no. */
final class Stances {
    static final Cue YES = new Cue(
            "yes",
            "yeah?",
            "yep",
            "yup",
            "y(?=\\W*$)",
            "sure",
            "absolutely",
            "definitely",
            "agreed?",
            "i agree(?: with)?",
            "approved?",
            "lgtm",
            "go ahead(?: and| with)?",
            "go for it",
            "(?:that |this )?(?:sounds|looks|seems) (?:good|great|fine|right|reasonable|like a plan)(?: to me)?",
            "(?:that )?(?:makes sense|works for me)",
            "that works",
            "(?:good|great) (?:idea|plan|call|point)",
            "accept(?:ed)?(?=\\W*$)",
            "(?:please |let's |just )*do (?:it|that|this|so)",
            "please do(?=\\W*$)",
            "proceed(?: with)?",
            "make it so",
            "👍");
    static final Cue MILD_YES = new Cue(
            "ok", "okay", "k", "alright", "all right", "fine", "cool", "great", "perfect", "good", "nice", "right");
    static final Cue LATE_YES = new Cue(
            "sounds good",
            "i agree with",
            "yes,? (?:do it|let's|please)",
            "let's do (?:that|it|this)",
            "proceed with (?:this|that|the|your)",
            "go with (?:that|your)");
    static final Cue NO = new Cue(
            "no(?=\\s*[,.!;:—–-]|\\s*$| (?:thanks?|don't|do|i|we|let's|just|keep|leave|use|not|please|that|it|need)\\b)",
            "nope",
            "nah?",
            "not (?:now|yet|really|needed|necessary)",
            "never ?mind",
            "(?:i'd )?rather not",
            "(?:let's|please do) not(?: (?:do|go with) (?:that|this|it))?(?=\\W*$)",
            "(?:don't|do not) (?:do (?:that|this|it)|bother)",
            "(?:leave|skip) (?:it|that|this)",
            "bad idea");
    static final Cue TAKING_BACK = new Cue(
            "(?:revert|undo|roll back|scratch|scrap|forget|ignore|disregard) (?:that|this|it|those|these|your|the last)",
            "(?:put|change|switch|roll) (?:it|that|this|them) back",
            "(?:that's|this is|that is) not what i (?:asked|wanted|meant)",
            "i don't like (?:it|that|this)",
            "go back to",
            "i changed my mind");
    static final Cue DECLINING = new Cue(
            "(?:i|we) (?:wouldn't|would not|don't (?:really |quite )?(?:want|need|like)|do not (?:want|need)|didn't (?:want|like|ask for))(?: to)?",
            "i don't think we (?:need|should|want)(?: to)?",
            "(?:we shouldn't|we should not|let's not|i'd rather not)",
            "don't(?! know| see| think| understand| forget| worry)",
            "do not",
            "no need (?:to|for)",
            "skip",
            "not(?= the)",
            "no(?= \\w)");

    /** A go-ahead that needs no yes. */
    static final Cue GO = new Cue(
            "(?:implement|apply|address|make|fix|add|try) (?:it|that|this|them|those|these|all(?: of them)?|the (?:change|fix|plan)e?s?)(?: all| now| please| then)?(?=\\W*$)");
    /** The number of the point that a line answers. */
    static final Cue POINT = new Cue("\\d{1,2}[:)](?= )");

    static final Cue CONTENT =
            new Cue("(?:is|are|seems?|sounds?|would be) (?:fine|ok|okay|good|great|better|enough|the way to go)");
    static final Cue DO_THAT = new Cue("do (?:it|that|this)(?=\\W*$|,| and )");
    static final Cue PLEASANTRY = new Cue(
            "thanks?(?: you)?", "interesting", "got it", "i see", "awesome", "excellent", "wow", "hm+", "oh", "ah");
    static final Cue OBJECTION = new Cue(
            "(?:that's|this is|it's|that is|seems|feels) (?:a bit |way )?(?:wrong|overkill|unnecessary|over-?engineer\\w+|too (?:complex|complicated|much|hacky|verbose))");

    /** After a word that would be a yes by itself, as in "absolutely not". */
    private static final Cue REVERSING = new Cue(
            "(?:no|not|nope|nah|never|don't|do not)(?=\\W*$|\\s*[,.!;:—–])",
            "no way",
            "not (?:now|yet|that|this|going|at all)",
            "let's not");

    private static final Cue EMPHASIS = new Cue(
            "of course", "certainly", "obviously", "probably", "hell", "god", "please", "i think", "i guess", "but");
    private static final Cue NEGATION = new Cue(
            "not", "never", "don't", "doesn't", "won't", "can't", "cannot", "wouldn't", "if", "before", "unless");

    /** It says that the agent has got something wrong. */
    static final Cue CORRECTING = new Cue(
            "i (?:already )?(?:said|told you|asked (?:you|for)|meant?|changed my mind|undid|reverted)",
            "i (?:wasn't|was not) clear",
            "you(?:'re| are) (?:not|wrong|incorrect|mistaken)",
            "you (?:aren't|didn't|did not|forgot|missed|misunderstood|broke|keep \\w+ing)",
            "(?:that|this|it)(?:'s| is) (?:not|wrong)",
            "(?:is|are) not (?:good|right|correct)",
            "too (?:big|small|long|short|tall|wide|complex|complicated|verbose)");

    /** A complaint in the form of a question. */
    static final Cue REPROACH = new Cue("why (?:\\w+ )?(?:did|didn't|are|would|do) you(?! think| say)", "^why you");

    /** The person has had to say it before. */
    static final Cue REPEATING =
            new Cue("i (?:already )?(?:said|told you)", "you keep", "how many times", "once again", "stop \\w+ing");

    private Stances() {}

    /** A no that opens like a yes, or with emphasis. */
    static boolean isEmphaticNo(String opening) {
        String rest = EMPHASIS.skip(StatedRules.PREAMBLE.skip(YES.skip(MILD_YES.skip(EMPHASIS.skip(opening)))));
        return rest.length() < opening.length() && REVERSING.opens(rest);
    }

    /** A yes in the middle of a sentence, unless something before it turns it round. */
    static boolean agreesLate(String sentence) {
        return LATE_YES.isIn(sentence)
                && !NO.opens(sentence)
                && !NEGATION.isIn(LATE_YES.before(sentence))
                && !isEmphaticNo(sentence);
    }

    /** Whether the message opens by undoing whatever was last agreed or done. */
    static boolean takesBack(String opening) {
        return TAKING_BACK.opens(StatedRules.request(NO.skip(StatedRules.PREAMBLE.skip(opening))));
    }

    static boolean agrees(String opening) {
        return (YES.opens(MILD_YES.skip(POINT.skip(opening))) && !isEmphaticNo(opening)) || agreesLate(opening);
    }

    /** Whether it says no to something, or asks for something else. */
    static boolean objects(String opening) {
        String point = StatedRules.PREAMBLE.skip(opening);
        return NO.opens(point) || isEmphaticNo(opening) || DECLINING.isIn(point) || opening.contains("instead");
    }

    /** The sentence without its opening yes or no. */
    static String without(String sentence) {
        String rest = sentence;
        for (int length = -1; length != rest.length(); ) {
            length = rest.length();
            rest = StatedRules.PREAMBLE.skip(YES.skip(MILD_YES.skip(POINT.skip(rest))));
        }
        return NO.opens(rest) && !rest.toLowerCase(Locale.ROOT).startsWith("no need") ? NO.skip(rest) : rest;
    }
}
