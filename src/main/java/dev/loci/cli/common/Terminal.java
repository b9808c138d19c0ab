package dev.loci.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A command's streams. Results go to {@link #print}; progress, warnings and questions go to the error stream. */
public final class Terminal {
    /** Transcripts can hold escape sequences, which must not reach a terminal as commands. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    /** How text can look. */
    public enum Style {
        BOLD("1"),
        FAINT("2"),
        GOOD("32"),
        BAD("31"),
        PERSON("1;36"),
        AGENT("1;35"),
        HIGHLIGHT("1;33");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;
    private final boolean colour;

    /** {@code interactive} says whether {@code out} is a terminal. */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive, Environment environment) {
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
        this.colour = environment.variable("NO_COLOR").isEmpty()
                && (environment
                                .variable("CLICOLOR_FORCE")
                                .filter(value -> !value.equals("0"))
                                .isPresent()
                        || (interactive
                                && !environment.variable("TERM").orElse("").equals("dumb")));
    }

    @SuppressWarnings("SystemConsoleNull") // Java 25 went back to returning null without a terminal.
    public static boolean outputIsTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    public boolean isInteractive() {
        return interactive;
    }

    /** Stored text, made harmless. */
    public static String plain(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    /** Stored text, made harmless and styled. */
    public String styled(Style style, String text) {
        return colour && !text.isEmpty() ? "\u001B[" + style.code + "m" + plain(text) + "\u001B[0m" : plain(text);
    }

    /** Prints a line of the result. Stored text in it must have been through {@link #plain} or {@link #styled}. */
    public void print(String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
    }

    /** Makes the cells harmless itself. */
    public void printTable(List<List<String>> rows) throws IOException {
        for (String line : Wording.table(rows)) {
            print(line);
        }
    }

    public void printJson(Object value) throws IOException {
        out.write(Json.pretty(value).getBytes(UTF_8));
    }

    /** For a result that is not text. */
    public OutputStream out() {
        return out;
    }

    public InputStream in() {
        return in;
    }

    /** Says something that is not the result. */
    public void tell(String message) {
        try {
            // Both streams often share a screen, where a note about a list belongs after it.
            out.flush();
        } catch (IOException outputIsGone) {
            // The command's last flush meets this again, and reports it.
        }
        err.println(plain(message));
    }

    public void warn(String message) {
        tell("loci: " + LociException.brief(message));
    }

    /** Shows a line that the next one replaces, where the terminal can do that; an empty one clears it. */
    void status(String line) {
        if (interactive) {
            err.print("\r\u001B[K" + line);
            err.flush();
        } else if (!line.isEmpty()) {
            err.println(line);
        }
    }

    /**
     * Asks a question whose default is no.
     *
     * @throws LociException if there is no one to answer
     */
    public boolean confirm(String question) throws IOException {
        String answer = ask(question + " [y/N]")
                .orElseThrow(() -> LociException.usage(
                        "There was no answer, so nothing was changed. Add --yes to go ahead without being asked."));
        return List.of("y", "yes").contains(answer.toLowerCase(Locale.ROOT));
    }

    /** The line that the person answers with; nothing if the input has ended. */
    public Optional<String> ask(String question) throws IOException {
        out.flush();
        err.print(question + " ");
        err.flush();
        var answer = new ByteArrayOutputStream();
        // Unbuffered, so that the answer to the next question stays in the stream.
        int c = in.read();
        for (; c >= 0 && c != '\n'; c = in.read()) {
            answer.write(c);
        }
        if (c < 0 && answer.size() == 0) {
            err.println();
            return Optional.empty();
        }
        return Optional.of(answer.toString(UTF_8).strip());
    }
}
