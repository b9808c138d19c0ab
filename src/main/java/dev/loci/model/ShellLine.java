package dev.loci.model;

import dev.loci.text.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a shell line into its simple commands. It knows quotes, comments, redirections, subshells, substitutions and
 * here-documents, and expands nothing. Keywords such as {@code if} are words like any other. No text makes it fail.
 */
public final class ShellLine {
    /**
     * One simple command.
     *
     * @param words as they were typed, with the redirections and without the text of here-documents
     * @param arguments what the program gets: without quotes and redirections
     * @param outputs the files that it is redirected to
     * @param input its here-documents and here-strings
     * @param substitutions the lines that run to fill in its words or its input
     * @param subshells where each pair of parentheses around it opens, the outermost first
     * @param next the operator after it; empty at the end
     */
    public record Part(
            List<String> words,
            List<String> arguments,
            List<String> outputs,
            List<String> input,
            List<List<Part>> substitutions,
            List<Integer> subshells,
            String next) {}

    /** It begins after the next line end, by when its command has been read. */
    private record HereDocument(
            String delimiter, boolean expands, List<String> input, List<List<Part>> substitutions) {}

    private static final List<String> OPERATORS = List.of("&&", "||", "|&", "|", ";", "&", "\n");
    private static final List<String> REDIRECTIONS =
            List.of("&>>", "&>", ">>", ">|", ">&", ">", "<<<", "<<-", "<<", "<&", "<>", "<");
    private static final int DEEPEST = 50;

    private final String text;
    private final int depth;
    private final List<Part> parts = new ArrayList<>();
    private final List<Integer> open = new ArrayList<>();
    private final List<HereDocument> awaited = new ArrayList<>();
    private final List<Span> documents = new ArrayList<>();
    private final StringBuilder value = new StringBuilder();
    private Part part = emptyPart();
    private String redirection = "";
    private int at;
    private int wordStart = -1;
    private boolean quoted;

    private ShellLine(String text, int from, int depth) {
        this.text = text;
        this.at = depth > DEEPEST ? text.length() : from;
        this.depth = depth;
    }

    public static List<Part> split(String line) {
        return new ShellLine(line.strip(), 0, 0).read(false);
    }

    /** A substitution ends at its closing parenthesis, and anything else with the text. */
    private List<Part> read(boolean substitution) {
        while (at < text.length() && !(substitution && open.isEmpty() && text.charAt(at) == ')')) {
            step();
        }
        endPart("");
        return parts;
    }

    private void step() {
        char character = text.charAt(at);
        // Most characters are plain, and a hook reads them before anything is compiled.
        if (character >= '*' && "\\`;<>|".indexOf(character) < 0) {
            wordStart = wordStart < 0 ? at : wordStart;
            value.append(text.charAt(at++));
            return;
        }
        String redirecting = text.startsWith("<(", at) || text.startsWith(">(", at) ? "" : ahead(REDIRECTIONS);
        String operator = ahead(OPERATORS);
        if (!redirecting.isEmpty()) {
            redirect(redirecting);
        } else if (!operator.isEmpty()) {
            endPart(operator);
            at += operator.length();
            if (character == '\n') {
                readHereDocuments();
            }
        } else if (Character.isWhitespace(character) || text.startsWith("\\\n", at)) {
            endWord();
            at += character == '\\' ? 2 : 1;
        } else if (character == '#' && wordStart < 0) {
            at = find('\n', at);
        } else if (character == '(' && !text.startsWith("((", at) && !(wordStart >= 0 && text.charAt(at - 1) == '=')) {
            endPart(";");
            open.add(at++);
        } else if (character == ')') {
            closeSubshell();
        } else {
            wordStart = wordStart < 0 ? at : wordStart;
            readPiece(character);
        }
    }

    /** The part goes on, for what redirects or follows the subshell. With none open, a pattern of {@code case} ends. */
    private void closeSubshell() {
        if (open.isEmpty()) {
            endPart(";");
        } else {
            endWord();
            open.removeLast();
        }
        at++;
    }

    private void redirect(String operator) {
        if (!quoted && value.length() == 1 && Character.isDigit(value.charAt(0))) {
            value.setLength(0);
        }
        endValue();
        wordStart = wordStart < 0 ? at : wordStart;
        redirection = operator;
        at += operator.length();
    }

    private void readPiece(char character) {
        if (character == '\'') {
            quoted = true;
            int end = find('\'', at + 1);
            value.append(text, at + 1, end);
            moveTo(end + 1);
        } else if (character == '"') {
            quoted = true;
            at++;
            while (at < text.length() && text.charAt(at) != '"') {
                readExpanding("$`\"\\");
            }
            moveTo(at + 1);
        } else if (text.startsWith("$'", at)) {
            quoted = true;
            value.append(escapedUntil('\'', at + 2));
        } else if (character == '\\') {
            quoted = true;
            value.append(text, at + 1, Math.min(text.length(), at + 2));
            moveTo(at + 2);
        } else if (character == '(') {
            readArithmeticOrList();
        } else if (character == '<' || character == '>') {
            substitute();
        } else {
            readExpanding("");
        }
    }

    /** One character, or one substitution, where a backslash escapes only those characters. */
    private void readExpanding(String escapable) {
        char character = text.charAt(at);
        if (character == '\\' && at + 1 < text.length() && escapable.indexOf(text.charAt(at + 1)) >= 0) {
            value.append(text.charAt(at + 1));
            at += 2;
        } else if (text.startsWith("$((", at)) {
            value.append(text.charAt(at++));
            readArithmeticOrList();
        } else if (text.startsWith("$(", at)) {
            substitute();
        } else if (character == '`') {
            String inner = escapedUntil('`', at + 1);
            part.substitutions.add(new ShellLine(inner, 0, depth + 1).read(false));
            value.append('`').append(inner).append('`');
        } else {
            value.append(text.charAt(at++));
        }
    }

    private void substitute() {
        int start = at;
        var inner = new ShellLine(text, at + 2, depth + 1);
        part.substitutions.add(inner.read(true));
        documents.addAll(inner.documents);
        moveTo(inner.at + 1);
        value.append(text, start, at);
    }

    /** In {@code ((a > b))} and {@code list=(git push)} nothing is redirected or run. */
    private void readArithmeticOrList() {
        int level = 0;
        do {
            level += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
            if (text.startsWith("$((", at)) {
                value.append(text.charAt(at++));
            } else {
                readExpanding("$`\\");
            }
        } while (level > 0 && at < text.length());
    }

    private String escapedUntil(char mark, int from) {
        var inner = new StringBuilder();
        for (at = from; at < text.length() && text.charAt(at) != mark; at++) {
            at += text.charAt(at) == '\\' && at + 1 < text.length() && text.charAt(at + 1) == mark ? 1 : 0;
            inner.append(text.charAt(at));
        }
        moveTo(at + 1);
        return inner.toString();
    }

    private void readHereDocuments() {
        for (HereDocument here : awaited) {
            int start = at;
            while (at < text.length() && !isEndOf(here)) {
                moveTo(find('\n', at) + 1);
            }
            var body = new ShellLine(text.substring(start, at), 0, depth + 1);
            while (here.expands && body.at < body.text.length()) {
                body.readExpanding("$`\\");
            }
            here.input.add(body.text);
            here.substitutions.addAll(body.part.substitutions);
            moveTo(Math.min(find('\n', at), at + lineAhead().indexOf(here.delimiter) + here.delimiter.length()));
            documents.add(new Span(start, at));
        }
        awaited.clear();
    }

    /** Within a substitution, shells let its closing parenthesis follow on the same line. */
    private boolean isEndOf(HereDocument here) {
        String line = lineAhead().strip();
        return line.equals(here.delimiter) || (depth > 0 && line.startsWith(here.delimiter + ")"));
    }

    private String lineAhead() {
        return text.substring(at, find('\n', at));
    }

    private void endValue() {
        if (value.isEmpty() && !quoted) {
            return;
        }
        String word = value.toString();
        switch (redirection) {
            case "" -> part.arguments.add(word);
            case "<<", "<<-" -> awaited.add(new HereDocument(word, !quoted, part.input, part.substitutions));
            case "<<<" -> part.input.add(word);
            case "<", "<&" -> {}
            default -> {
                boolean descriptor =
                        redirection.equals(">&") && word.length() == 1 && !Character.isLetter(word.charAt(0));
                if (!descriptor) {
                    part.outputs.add(word);
                }
            }
        }
        value.setLength(0);
        quoted = false;
        redirection = "";
    }

    private void endWord() {
        endValue();
        if (wordStart >= 0) {
            if (part.words.isEmpty()) {
                part.subshells.addAll(open.subList(0, Math.min(open.size(), DEEPEST)));
            }
            var word = new StringBuilder(text.substring(wordStart, at));
            for (Span document : documents.reversed()) {
                if (document.start() < wordStart) {
                    break;
                }
                word.delete(
                        document.start() - wordStart,
                        document.end() - wordStart + (text.startsWith("\n", document.end()) ? 1 : 0));
            }
            part.words.add(word.toString());
            wordStart = -1;
        }
    }

    private void endPart(String operator) {
        endWord();
        redirection = "";
        if (!part.words.isEmpty()) {
            parts.add(new Part(
                    part.words,
                    part.arguments,
                    part.outputs,
                    part.input,
                    part.substitutions,
                    part.subshells,
                    operator));
            part = emptyPart();
        }
    }

    private static Part emptyPart() {
        return new Part(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                "");
    }

    private String ahead(List<String> operators) {
        for (String operator : operators) {
            if (text.startsWith(operator, at)) {
                return operator;
            }
        }
        return "";
    }

    /** The text's end if it is not there. */
    private int find(char character, int from) {
        int found = text.indexOf(character, from);
        return found < 0 ? text.length() : found;
    }

    private void moveTo(int place) {
        at = Math.min(text.length(), Math.max(at, place));
    }
}
