package dev.loci.ledger;

import dev.loci.ledger.Decision.Status;
import dev.loci.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the answers to a client's multiple-choice questions, which arrive as a line each. */
final class Answers {
    private static final Pattern RECOMMENDED = Pattern.compile(" ?\\(recommended\\)", Pattern.CASE_INSENSITIVE);

    private Answers() {}

    /** {@code questions} are blocks of a question and its options, one "- label: description" a line. */
    static List<DraftDecision> read(String questions, String answers) {
        List<String> blocks = List.of(questions.split("\n\n", -1));
        List<String> lines = answers.lines().toList();
        List<DraftDecision> findings = new ArrayList<>();
        int next = 0;
        for (int at = 0; at < lines.size(); at++) {
            String answer = lines.get(at);
            int block = IntStream.range(next, blocks.size())
                    .filter(number -> offers(blocks.get(number), answer))
                    .findFirst()
                    .orElse(-1);
            if (block >= 0) {
                next = block + 1;
                findings.add(finding(Status.ACCEPTED, blocks.get(block), answer));
            } else if (lines.size() == blocks.size()
                    && !OwnWords.of(answer).isEmpty()
                    && !StatedRules.isQuestion(answer)) {
                findings.add(finding(Status.STATED, blocks.get(at), answer));
            }
        }
        return findings;
    }

    /** Several options may have been ticked, so the answer need only start with one. */
    private static boolean offers(String block, String answer) {
        String first = answer.split(", ", 2)[0];
        return !answer.isBlank()
                && block.lines()
                        .anyMatch(line -> Stream.of(answer, first)
                                .anyMatch(label -> line.equals("- " + label) || line.startsWith("- " + label + ": ")));
    }

    private static DraftDecision finding(Status status, String block, String answer) {
        String question = block.lines().findFirst().orElse("");
        String asked = Prose.sentencesOfLine(question).stream()
                .filter(sentence -> sentence.endsWith("?"))
                .findFirst()
                .orElse(question);
        String chosen = RECOMMENDED.matcher(answer).replaceAll("");
        return new DraftDecision(
                status,
                Prose.statement(Texts.oneLine(asked, 130) + " → " + chosen),
                block,
                answer,
                status == Status.ACCEPTED);
    }
}
