package dev.loci.ledger;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the sentences in which a person lays something down, as opposed to asking a question or setting a task. */
final class StatedRules {
    /** What people say before they come to the point. */
    static final Cue PREAMBLE = new Cue(
            "also",
            "and",
            "but",
            "so",
            "then",
            "now",
            "oh(?: no)?",
            "ah",
            "hm+",
            "well",
            "actually",
            "basically",
            "please",
            "btw",
            "by the way",
            "sorry",
            "wait",
            "ok",
            "okay",
            "note(?: that)?",
            "remember(?: that| to)?",
            "important",
            "in that case",
            "i (?:think|guess|believe|feel)(?: that)?",
            "i(?:'d| would)? (?:suggest|propose)(?: that)?(?: we)?");

    private static final Cue QUESTION = new Cue(
            "what\\w*",
            "what's",
            "why",
            "how",
            "where",
            "which",
            "who",
            "(?:do|did|have) (?:you|we|i|they)",
            "did",
            "when (?:does|do|is|did|will)",
            "does",
            "doesn't",
            "is",
            "isn't",
            "are",
            "aren't",
            "was",
            "would",
            "wouldn't",
            "will",
            "should",
            "shouldn't",
            "shall",
            "can",
            "could",
            "any",
            "i wonder",
            "i'm not sure",
            "not sure");
    private static final Cue COMMANDMENT = new Cue(
            "always",
            "never(?! mind)",
            "don't(?! know| see| think| understand| get| have)",
            "do not",
            "avoid",
            "stop \\w+ing",
            "prefer",
            "only (?:use|ever)",
            "use",
            "no more",
            "no need",
            "from now on",
            "going forward",
            "in (?:the )?future",
            "as a rule",
            "stick (?:with|to)",
            "(?:rule|decision|convention):");
    private static final Cue RESOLVE = new Cue(
            "(?:we|you) (?:always|never|must|only use|(?:really |also |probably |just )?should|shouldn't|mustn't)",
            "we (?:don't|do not|no longer|won't|will not) (?:need|want|use|support|allow|care)",
            "we(?:'re| are) (?:(?:going|moving|switching|sticking) with|(?:moving|switching) to|going to (?:use|adopt|drop|keep|get rid|replace|move|switch|stop))",
            "we(?:'ll| will) (?:use|go with|keep|stick|adopt)",
            "(?:we|i)(?:'ve| have)? (?:decided|agreed|settled)",
            "we (?:want|prefer)",
            "we (?:need|have) to (?:use|keep|support|stay)",
            "we can (?:just )?(?:remove|drop)",
            "i(?:'d| would)? (?:prefer|rather|suggest|propose)",
            "(?:i |(?<=, ))(?:don't|do not|never) (?:really |quite )?(?:want|like)",
            "(?:i|we) (?:don't|do not) (?:need|care)",
            "there's no need",
            "it's (?:ok|okay|fine) to",
            "(?:needs?|has|have) to (?:be|stay|remain)",
            "(?:it would|it'd) be better",
            "i don't think we (?:need|should|want)",
            "i (?:do|just|only|really|still) want(?!ed| to (?:know|see|understand))",
            "i want (?!to |you )(?:\\S+ ){1,4}to",
            "i(?:'d like| want) to (?:still )?(?:use|keep|switch|stay|avoid|stick|match)",
            "let's (?:not|never|always|(?:just |also )?(?:use|keep|go with|stick|switch|stay|adopt|call|name|rename|drop|migrate|standardi[sz]e))",
            "(?:should|must)(?:n't| not| never| always| only)",
            "must",
            "should (?:also |just |still )?(?:be|use|have an?|go|live|stay|return|default|show|support|keep|match|follow|include|fail)",
            "from now on",
            "going forward",
            "we use");
    /** A report of what happens or a guess at it, whatever modal verbs it has. */
    private static final Cue OBSERVATION = new Cue(
            "should (?:be able|be (?:fine|ok|working|there|done|fixed|enough|ready|possible|easy)|work|have been|now|already|see)",
            "must (?:be|have) (?:a|an|some\\w*|been)",
            "you should have",
            "(?:whether|if|what|where|which|how|why|that) (?:\\S+ ){0,4}(?:should|must)(?:n't)?",
            "says?",
            "said",
            "i thought");

    private static final Cue EMBEDDED_QUESTION =
            new Cue("do you think", "(?:does|would|will) (?:that|this|it)", "right\\W*$");
    private static final Cue OPINION = new Cue("i think we should");
    private static final Cue WISH = new Cue("(?:i |(?<=, ))don't want");
    private static final Cue CONTRAST = new Cue("instead", "rather than");
    private static final Cue SUGGESTING = new Cue(
            "(?:can|could) (?:we|you)(?: please| just| maybe| also)*",
            "let's(?: also| just| maybe| try)*",
            "maybe",
            "just");
    static final Cue HEDGE =
            new Cue("maybe", "perhaps", "probably", "might", "i guess", "not sure", "eventually", "if");
    private static final Cue PERMITTING = new Cue(
            "(?:push|commit|merge) (?:\\w+ )?(?:directly|straight)",
            "force[- ]push",
            "you (?:can|may) (?:\\w+ )?(?:push|merge|delete|skip)",
            "feel free to",
            "skip the");
    private static final Cue ACTION = new Cue(
            "add",
            "do",
            "implement",
            "apply",
            "make",
            "use",
            "remove",
            "delete",
            "drop",
            "keep",
            "switch",
            "migrate",
            "rename",
            "move",
            "fix",
            "start",
            "go",
            "change",
            "replace",
            "split",
            "extract",
            "refactor",
            "put",
            "write",
            "create",
            "update",
            "set",
            "leave",
            "call",
            "return",
            "print",
            "store",
            "only",
            "build",
            "bump",
            "inline",
            "wrap",
            "enable",
            "disable");
    /** It says which of the agent's own tools to take for this task. */
    private static final Cue TOOL_CHOICE = new Cue("use (?:\\S+ ){0,4}(?:skills?|sub-?agents?|mcp)");

    private static final Cue SUPPOSING = new Cue(
            "suppos(?:e|ing)",
            "imagine",
            "pretend",
            "assum(?:e|ing) (?:that|we|you)",
            "what if",
            "(?:let's|^) ?say (?:that|we|i|you)",
            "hypothetical(?:ly)?",
            "in theory",
            "thought experiment",
            "thinking (?:aloud|out loud)",
            "if (?:we|i|you) (?:had|were|made|said)",
            "if(?=\\s*:$)",
            "playing devil's advocate");

    private static final int LONGEST_RULE = 320;

    private StatedRules() {}

    static Optional<DraftDecision> in(String sentence) {
        String point = PREAMBLE.skip(sentence);
        String request = SUGGESTING.skip(point);
        boolean rule = isQuestion(point)
                ? OPINION.opens(sentence)
                        || (request.length() < point.length()
                                && (CONTRAST.isIn(request) || WISH.isIn(request))
                                && !isQuestion(request.replace("?", "")))
                : COMMANDMENT.opens(request)
                        || (CONTRAST.isIn(point) && request.length() < point.length())
                        || (RESOLVE.isIn(sentence) && !OBSERVATION.isIn(point))
                        || (PERMITTING.isIn(point) && Reaches.permits(point))
                        || Certainty.isWordedAsARule(sentence);
        if (!rule
                || TOOL_CHOICE.opens(request)
                || (!isQuestion(point) && EMBEDDED_QUESTION.isIn(point))
                || Subjects.of(point).size() < (COMMANDMENT.opens(request) ? 1 : 2)
                || sentence.endsWith(":")
                || point.length() > LONGEST_RULE) {
            return Optional.empty();
        }
        String statement = Prose.statement(
                isQuestion(point) || point.toLowerCase(Locale.ROOT).startsWith("let") ? request : point);
        return Optional.of(new DraftDecision(
                Decision.Status.STATED, statement, null, sentence, !HEDGE.isIn(sentence) && !isQuestion(point)));
    }

    /** The sentences before the person begins to suppose things. */
    static List<String> beforeSupposing(List<String> sentences) {
        return sentences.stream()
                .takeWhile(sentence -> !SUPPOSING.isIn(sentence))
                .toList();
    }

    static boolean isImperative(String words) {
        return ACTION.opens(words) && !QUESTION.opens(words);
    }

    /** Many people leave the question mark out. */
    static boolean isQuestion(String sentence) {
        return sentence.endsWith("?") || QUESTION.opens(sentence);
    }

    /** The action that "can we …" or "let's …" asks for. */
    static String request(String sentence) {
        return PREAMBLE.skip(SUGGESTING.skip(PREAMBLE.skip(sentence)));
    }
}
