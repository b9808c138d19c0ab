package dev.loci.ledger;

import dev.loci.clients.InjectedText;
import dev.loci.text.Word;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges a prompt by its words alone, before anything is searched. */
public final class Prompts {
    /** Words that move a conversation along. Any history is full of them, so they match well and mean nothing. */
    private static final Set<String> ROUTINE =
            Word.allIn("""
                    ok okay yes yep yeah sure nope thanks thank great good fine nice perfect cool looks sounds lgtm please hi hello hey right
                    continue go ahead proceed carry keep going next step again retry try resume stop wait undo revert done finish left now
                    commit push pull merge rebase amend stage branch main master origin pr draft open create make git diff status
                    run rerun test tests build lint format check fix review failing fail failed error errors issue issues problem ci
                    change changes everything rest remaining work works working file files code start implement plan apply update add
                    explain show tell summarise summarize happened happening think mean first second last one option latest current""").stream().map(Word::whole).collect(Collectors.toUnmodifiableSet());

    private static final int FEWEST_WORDS_OF_A_TASK = 3;

    private static final int SHORTEST_SENTENCE = 4;

    private Prompts() {}

    /** The person's own words, without what a client or an earlier injection put there; empty if there are none. */
    public static String typed(String prompt) {
        return InjectedText.typed(prompt).strip();
    }

    public static boolean hasSubject(String prompt) {
        return subjects(prompt) > 0;
    }

    /** A client's command says nothing by itself, whatever its name. */
    public static boolean saysWhatItIsAbout(String prompt) {
        String words = prompt.replaceFirst("^\\s*/[\\w:-]+(?=\\s|$)", "").strip();
        return hasSubject(words) || words.split("\\s+", SHORTEST_SENTENCE).length == SHORTEST_SENTENCE;
    }

    /** Whether it can be understood without the message that it answers. */
    public static boolean isSubstantial(String prompt) {
        return saysWhatItIsAbout(prompt) && subjects(prompt) >= FEWEST_WORDS_OF_A_TASK;
    }

    /** Whether it opens with a yes, and so takes up what the agent had said. */
    public static boolean agrees(String prompt) {
        return OwnWords.of(prompt).stream()
                .limit(1)
                .anyMatch(opening -> Stances.agrees(opening) || Stances.MILD_YES.opens(opening));
    }

    public static boolean isSubject(Word word) {
        return !ROUTINE.contains(word.whole()) && !word.whole().matches("\\d+|\\w");
    }

    private static long subjects(String prompt) {
        return Word.allIn(prompt).stream()
                .filter(Prompts::isSubject)
                .map(Word::whole)
                .distinct()
                .count();
    }

    /**
     * Whether it lays down a rule, or corrects the agent in something that may last.
     *
     * @param heard the agent's last message; empty if there is none
     */
    public static boolean isWorthRemembering(String prompt, String heard) {
        List<String> sentences = StatedRules.beforeSupposing(OwnWords.of(prompt, List.of(heard)));
        List<DraftDecision> findings = Reply.read(Proposal.in(heard), sentences);
        boolean corrects =
                !heard.isEmpty() && findings.stream().anyMatch(finding -> finding.status() != Decision.Status.ACCEPTED);
        return findings.stream()
                        .anyMatch(finding -> finding.status() == Decision.Status.STATED
                                && Certainty.isUnmistakable(finding, Reaches.of(finding), sentences))
                || (corrects
                        && (findings.stream().anyMatch(finding -> Reaches.of(finding) == Decision.Reach.STANDING)
                                || sentences.stream().anyMatch(Stances.REPEATING::isIn)
                                || Worth.of(Worth.Turn.of(prompt, heard, findings)) >= Worth.ENOUGH));
    }

    /** Whether the words say nothing without the question that they answer, as "yes, do that" does. */
    public static boolean isBareAnswer(String words) {
        return Subjects.of(words).isEmpty();
    }

    public static boolean shareASubject(String one, String other) {
        return Subjects.shared(one, other) > 0;
    }

    /** What of a message the person typed, without code blocks and quotations; nothing if it is another agent's brief. */
    public static String typedPartOf(String message) {
        List<String> lines = Prose.lines(message);
        return lines.isEmpty() || OwnWords.isBrief(message, lines) ? "" : String.join("\n", lines);
    }
}
