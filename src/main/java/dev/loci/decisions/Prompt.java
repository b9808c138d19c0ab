package dev.loci.decisions;

import java.util.List;

/** Reads a prompt as it is typed, before it is in any ledger. */
public final class Prompt {
    private Prompt() {}

    /**
     * Whether it lays down a rule, or corrects the agent in something that may last.
     *
     * @param heard the agent's last message; empty if there is none
     */
    public static boolean isWorthRemembering(String prompt, String heard) {
        List<String> sentences = Rules.beforeSupposing(OwnWords.of(prompt, List.of(heard)));
        List<Finding> findings = Reply.read(Proposal.in(heard), sentences);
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
        return Terms.of(words).isEmpty();
    }

    public static boolean shareASubject(String one, String other) {
        return Terms.shared(one, other) > 0;
    }

    /** What of a message the person typed, without code blocks and quotations; nothing if it is another agent's brief. */
    public static String typedPartOf(String message) {
        List<String> lines = Prose.lines(message);
        return lines.isEmpty() || OwnWords.isBrief(message, lines) ? "" : String.join("\n", lines);
    }
}
