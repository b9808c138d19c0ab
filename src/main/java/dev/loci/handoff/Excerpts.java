package dev.loci.handoff;

import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The start of a message as one line of plain text. */
final class Excerpts {
    private static final int LONGEST_REQUEST = 240;
    private static final int LONGEST_READ = 4_000;
    private static final Pattern LAYOUT = Pattern.compile("(?m)^ *(?:```.*|[-=*_]{3,}|\\|[-:| ]+\\|) *$|\\*\\*|\\\\$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.*?):?$");
    private static final Pattern TITLE = Pattern.compile("# +(\\S+ \\S+ .+)");
    private static final Pattern FILE_LINK =
            Pattern.compile("\\[([^\\]\\[\\n]{1,200})]\\((?!https?:)[^)\\s]{1,400}\\)");

    private Excerpts() {}

    /** It never ends on a heading, or on a line that only announces what was cut. */
    static String of(String message, int length) {
        String text = HEADING.matcher(
                        LAYOUT.matcher(Texts.start(message, LONGEST_READ)).replaceAll(""))
                .replaceAll("$1:");
        text = FILE_LINK.matcher(text).replaceAll("$1");
        String start = Sentences.first(text, length);
        while (start.length() > 1 && start.endsWith(":")) {
            String shorter = Sentences.first(start, start.length() - 1);
            if (shorter.isEmpty() || !start.startsWith(shorter)) {
                break;
            }
            start = shorter;
        }
        return start.replaceAll("\\s+", " ");
    }

    /** A pasted plan goes by its title, unless that is a bare heading such as "Context". */
    static String ofRequest(String message) {
        Matcher title = TITLE.matcher(message.strip());
        return of(title.lookingAt() ? title.group(1) : message, LONGEST_REQUEST);
    }

    /** A reply's last line, if that is a short question. */
    static Optional<String> closingQuestion(String reply) {
        String text = reply.strip();
        return Optional.of(of(text.substring(text.lastIndexOf('\n') + 1), LONGEST_READ))
                .filter(line -> line.endsWith("?") && line.length() <= LONGEST_REQUEST);
    }
}
