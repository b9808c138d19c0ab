package dev.loci.decisions;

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
            "(?:please |let's |just )*doe? (?:it|that|this|so)",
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
            "go with (?:that|your)",
            "you can (?:delete|remove|merge) (?:it|them)");
    static final Cue NO = new Cue(
            "no(?=\\s*[,.!;:—–-]|\\s*$| (?:thanks?|don't|do|i|we|let's|just|keep|leave|use|not|please|that|it|need)\\b)",
            "nope",
            "nah?",
            "not (?:now|yet|really|needed|necessary)",
            "never ?mind",
            "(?:i'd )?rather not",
            "(?:let's|please do) not(?: do (?:that|this|it))?(?=\\W*$)",
            "(?:don't|do not) (?:do (?:that|this|it)|bother)",
            "(?:leave|skip) (?:it|that|this)",
            "bad idea");
    static final Cue TAKING_BACK = new Cue(
            "(?:revert|undo|roll back|scratch|scrap) (?:that|this|it|those|these|your|the last)",
            "(?:put|change|switch|roll) (?:it|that|this|them) back",
            "(?:that's|this is|that is) not what i (?:asked|wanted|meant)",
            "i don't like (?:it|that|this)",
            "go back to",
            "i changed my mind");
    static final Cue DECLINING = new Cue(
            "(?:i|we) (?:wouldn't|would not|don't (?:really |quite )?(?:want|need|like)|do not (?:want|need)|didn't (?:want|like|find|ask for))(?: to)?",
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
    static final Cue POINT = new Cue("#\\d{1,2}:?(?= yes| no| ok)", "\\d{1,2}[:)](?= )");

    static final Cue CONTENT =
            new Cue("(?:is|are|seems?|sounds?|would be) (?:fine|ok|okay|good|great|better|enough|the way to go)");
    static final Cue DO_THAT = new Cue("do (?:it|that|this)(?=\\W*$|,| and )");
    static final Cue PLEASANTRY = new Cue(
            "thanks?(?: you)?", "interesting", "got it", "i see", "awesome", "excellent", "wow", "hm+", "oh", "ah");
    static final Cue OBJECTION = new Cue(
            "(?:that's|this is|it's|that is|seems|feels) (?:a bit |way )?(?:wrong|overkill|unnecessary|over-?engineer\\w+|too (?:complex|complicated|much|hacky|verbose))");

    private Stances() {}

    /** Whether the message opens by undoing whatever was last agreed or done. */
    static boolean takesBack(String opening) {
        return TAKING_BACK.opens(Rules.request(NO.skip(Rules.PREAMBLE.skip(opening))));
    }

    static boolean agrees(String opening) {
        return YES.opens(MILD_YES.skip(POINT.skip(opening))) || LATE_YES.isIn(opening);
    }

    /** Whether it says no to something, or asks for something else. */
    static boolean objects(String opening) {
        String point = Rules.PREAMBLE.skip(opening);
        return NO.opens(point) || DECLINING.isIn(point) || opening.contains("instead");
    }

    /** The sentence without its opening yes or no. */
    static String without(String sentence) {
        String rest = sentence;
        for (int length = -1; length != rest.length(); ) {
            length = rest.length();
            rest = Rules.PREAMBLE.skip(YES.skip(MILD_YES.skip(POINT.skip(rest))));
        }
        return NO.opens(rest) && !rest.toLowerCase(Locale.ROOT).startsWith("no need") ? NO.skip(rest) : rest;
    }
}
