package dev.loci.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a shell line into its simple commands. It knows quotes, substitutions and here-documents, and no more of the grammar. */
final class ShellLine {
    /**
     * One simple command, with its words as they were typed.
     *
     * @param next the operator after it; empty at the end
     */
    record Part(List<String> words, String next) {}

    private static final List<String> OPERATORS = List.of("&&", "||", "|&", "|", ";", "\n");
    private static final Pattern HERE_DOCUMENT =
            Pattern.compile("<<-? ?['\"]?(\\w+)['\"]?[^\\n]*(\\n[\\s\\S]*?(?:\\n\\s*\\1\\b|\\z))");

    private final List<Part> parts = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final StringBuilder word = new StringBuilder();

    private ShellLine() {}

    static List<Part> split(String line) {
        String text = HERE_DOCUMENT
                .matcher(line.strip().replace("\\\n", " "))
                .replaceAll(here -> Matcher.quoteReplacement(here.group().substring(0, here.start(2) - here.start())));
        var shell = new ShellLine();
        for (int at = 0; at < text.length(); ) {
            at = shell.read(text, at);
        }
        shell.endPart("");
        return shell.parts;
    }

    /** Takes in whatever starts at that place, and returns the place after it. */
    private int read(String text, int at) {
        for (String operator : OPERATORS) {
            if (text.startsWith(operator, at)) {
                endPart(operator);
                return at + operator.length();
            }
        }
        char character = text.charAt(at);
        if (Character.isWhitespace(character) || character == '(' || character == ')') {
            endWord();
            return at + 1;
        }
        int end = switch (character) {
            case '\'', '"', '`' -> closing(text, at + 1, character);
            case '$' -> text.startsWith("$(", at) ? closing(text, at + 2, ')') : at + 1;
            case '\\' -> Math.min(text.length(), at + 2);
            default -> at + 1;
        };
        word.append(text, at, end);
        return end;
    }

    private static int closing(String text, int from, char mark) {
        int depth = 0;
        int at = from;
        while (at < text.length()) {
            char character = text.charAt(at);
            if (character == mark && depth-- == 0) {
                return at + 1;
            }
            depth += mark == ')' && character == '(' ? 1 : 0;
            at += character == '\\' && mark != '\'' ? 2 : 1;
        }
        return text.length();
    }

    private void endWord() {
        if (!word.isEmpty()) {
            words.add(word.toString());
            word.setLength(0);
        }
    }

    private void endPart(String operator) {
        endWord();
        if (!words.isEmpty()) {
            parts.add(new Part(List.copyOf(words), operator));
            words.clear();
        }
    }
}
