package dev.loci.ledger;

import dev.loci.text.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the person's own sentences from what else arrives in their role: pasted logs and reviews, and other agents' briefs. */
public final class OwnWords {
    private static final int MOST_SENTENCES = 8;
    private static final int SHORTEST_ECHO = 60;
    private static final int BRIEF_LENGTH = 500;
    private static final int BRIEF_ITEMS = 6;
    /** People type less than this. A longer message is a few words of theirs and then something pasted. */
    private static final int LONGEST_TYPED = 1_500;

    private static final int LONGEST_READ = 10_000;

    private static final Cue CASTING = new Cue(
            "you(?: are|'re) (?:an?|the|now|working|taking|acting|implementing|reviewing|running)",
            "your (?:task|job|role|goal) is",
            "act as");
    private static final Cue THIRD_PERSON = new Cue("the user (?:wants|asked|has asked|said|requested|prefers)");
    private static final Cue FIRST_PERSON =
            new Cue("i", "i'm", "i'd", "i've", "we", "let's", "my", "our", "please", "yes", "ok");
    private static final Cue FINDING =
            new Cue("\\[?(?:critical|high|medium|low|major|minor|nit|p[0-3])(?:]|:| severity| priority)");
    private static final Cue HANDOVER = new Cue(
            "(?:look(?: at)?|check|feedback|comments?|review|errors?|output|logs?|says?|said|wrote|findings?|issues?|fix|message|question|this|these|below|following|got|from \\w+) ?:(?!//)",
            "(?:message|feedback|comments?|review|reply|notes?) from(?! me)");
    private static final Pattern MACHINE_LINE = Pattern.compile(
            "^(?:[❯$%<{\\[+@#]\\s|[<{\\[]|\\d\\d:\\d\\d|\\d{4}-\\d\\d|---|===|at \\S+\\(|(?i:error|fatal|warning|panic|traceback)\\b ?[:(]|\\S+:\\d+:|\\w+=\\S+ )");

    private OwnWords() {}

    /** The sentences at the start of the message, up to where something pasted begins. */
    public static List<String> of(String whole) {
        String message = Texts.start(whole, LONGEST_READ);
        List<String> lines = Prose.lines(message);
        if (lines.isEmpty() || message.startsWith("/") || isBrief(message, lines)) {
            return List.of();
        }
        List<String> sentences = new ArrayList<>();
        for (String line : message.length() > LONGEST_TYPED ? lines.subList(0, 1) : lines) {
            if (MACHINE_LINE.matcher(line).lookingAt() || FINDING.opens(Prose.plain(Prose.withoutMarker(line)))) {
                break;
            }
            for (String sentence : Prose.sentencesOfLine(line)) {
                String own = HANDOVER.before(sentence);
                if (!own.isEmpty()) {
                    sentences.add(own);
                }
                if (own.length() < sentence.length() || sentences.size() == MOST_SENTENCES) {
                    return sentences;
                }
            }
        }
        return sentences;
    }

    /** The same without those that repeat what the agent said, as people do to ask about them. */
    static List<String> of(String message, Collection<String> heard) {
        List<String> sentences = of(message);
        if (sentences.stream().noneMatch(sentence -> sentence.length() >= SHORTEST_ECHO)) {
            return sentences;
        }
        String said = letters(String.join("", heard));
        return sentences.stream()
                .filter(sentence -> sentence.length() < SHORTEST_ECHO
                        || !said.contains(Texts.start(letters(sentence), SHORTEST_ECHO)))
                .toList();
    }

    /** Copying from a terminal loses marks and adds line ends. */
    private static String letters(String text) {
        var letters = new StringBuilder();
        text.codePoints().filter(Character::isLetterOrDigit).forEach(letters::appendCodePoint);
        return letters.toString();
    }

    /** An agent's brief casts its reader in a role, speaks of "the user", or is a long impersonal list. */
    static boolean isBrief(String message, List<String> lines) {
        return message.length() > BRIEF_LENGTH
                && (CASTING.opens(lines.getFirst())
                        || THIRD_PERSON.isIn(message)
                        || (lines.stream().filter(Prose::isListed).count() >= BRIEF_ITEMS
                                && !FIRST_PERSON.isIn(lines.getFirst())));
    }
}
