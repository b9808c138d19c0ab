package dev.loci.ledger;

import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a message into sentences, and tidies one into a statement. A sentence is always a literal part of its message. */
final class Prose {
    /** Anything longer is data, and would only slow the patterns down. */
    private static final int LONGEST_SENTENCE = 700;

    private static final int LONGEST_STATEMENT = 220;
    /** People who think aloud part their thoughts with dots. */
    private static final Pattern DOTS = Pattern.compile("\\.{2,3} ?(?=\\p{L})");

    private static final Pattern MARKER = Pattern.compile("^(?:#{1,6} |[-*•] |\\d{1,2}[.)] ){1,3}");
    private static final Pattern LINK = Pattern.compile("\\[([^\\]\\[]{1,200})]\\([^)\\s]{1,400}\\)");
    private static final String LOOSE_ENDS = " ,;:.!?—–-";

    private Prose() {}

    /** The lines outside code blocks, tables and quotations, without blank ones. */
    static List<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        boolean fenced = false;
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.startsWith("```") || line.startsWith("\"\"\"")) {
                fenced ^= line.indexOf(line.substring(0, 3), 3) < 0;
            } else if (!fenced && !line.isEmpty() && !line.startsWith(">") && !line.startsWith("|")) {
                lines.add(line);
            }
        }
        return lines;
    }

    static List<String> sentences(String text) {
        return lines(text).stream()
                .flatMap(line -> sentencesOfLine(line).stream())
                .toList();
    }

    static List<String> sentencesOfLine(String line) {
        return DOTS.splitAsStream(withoutMarker(line))
                .flatMap(thought -> Sentences.of(thought).stream())
                .filter(sentence -> sentence.length() <= LONGEST_SENTENCE)
                .toList();
    }

    /** A sentence that ends in a colon, together with the start of the list that it announces in its message. */
    static String completed(String sentence, String message) {
        int at = plain(sentence).endsWith(":") ? message.indexOf(sentence) : -1;
        return at < 0
                ? sentence
                : sentence + " "
                        + message.substring(at + sentence.length())
                                .lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty())
                                .takeWhile(Prose::isListed)
                                .limit(3)
                                .map(Prose::withoutMarker)
                                .collect(Collectors.joining("; "));
    }

    static boolean isListed(String line) {
        return MARKER.matcher(line).lookingAt();
    }

    static String withoutMarker(String line) {
        Matcher marker = MARKER.matcher(line);
        return marker.lookingAt() ? line.substring(marker.end()) : line;
    }

    /** Without emphasis and link targets. */
    static String plain(String text) {
        return (text.contains("](") ? LINK.matcher(text).replaceAll("$1") : text).replace("**", "");
    }

    /** One line that starts with a capital, unless its first word is a name from the code. */
    static String statement(String words) {
        String line = Texts.oneLine(plain(words), LONGEST_STATEMENT);
        int end = line.length();
        while (end > 0 && LOOSE_ENDS.indexOf(line.charAt(end - 1)) >= 0) {
            end--;
        }
        line = line.substring(0, end);
        boolean plainWord =
                !line.isEmpty() && line.split("[ ,'’]", 2)[0].chars().allMatch(Character::isLowerCase);
        return plainWord ? Character.toUpperCase(line.charAt(0)) + line.substring(1) : line;
    }
}
