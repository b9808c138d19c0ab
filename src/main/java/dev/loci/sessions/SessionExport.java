package dev.loci.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.markup.Diff;
import dev.loci.markup.Highlighter;
import dev.loci.markup.Html;
import dev.loci.markup.Markdown;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.Steps;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A conversation as one document to pass on. It is made from the index, so secrets are redacted, and it is written as it is read. */
public abstract sealed class SessionExport {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    /** The forms of the document. */
    public enum Format {
        MARKDOWN,
        HTML;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** With {@code tools}, commands come with their output and edits with their diff; without, each is one line. */
    public static void write(Conversation conversation, Format format, boolean tools, OutputStream out)
            throws IOException {
        SessionExport form = format == Format.HTML ? new AsHtml() : new AsMarkdown();
        SessionInfo info = conversation.info();

        write(
                out,
                form.head(
                        Redactor.redact(info.title()),
                        Redactor.redact(
                                "%s · %s%s · session %s · exported by Loci, with known kinds of secrets redacted"
                                        .formatted(
                                                info.client().title(),
                                                info.project(),
                                                info.branch() == null ? "" : " · branch " + info.branch(),
                                                info.id()))));
        conversation.read(1, Integer.MAX_VALUE, true, true, item -> {
            Entry entry = item.entry();
            if (entry.body() instanceof Body.Message message) {
                String speaker = message.role() == Role.USER
                        ? "User"
                        : entry.subagent() ? "Subagent" : info.client().title();
                write(
                        out,
                        form.message(
                                item.number(),
                                speaker + ", " + entry.time().truncatedTo(ChronoUnit.SECONDS)
                                        + (item.undone() ? " (undone)" : ""),
                                message));
            } else if (tools || !(entry.body() instanceof Body.Call call && call.outcome() == Body.Outcome.DONE)) {
                write(out, form.step(entry.body(), tools ? details(entry.body()) : ""));
            }
        });
        write(out, form.end());
    }

    /** An export may be printed, and a transcript's escape sequences must not reach a terminal. */
    private static void write(OutputStream out, String text) throws IOException {
        out.write(
                CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD").getBytes(UTF_8));
    }

    private static String details(Body body) {
        return switch (body) {
            case Body.Command command -> ("$ " + command.line() + "\n" + command.output()).strip();
            case Body.Edit edit -> edit.diff().stripTrailing();
            default -> "";
        };
    }

    abstract String head(String title, String facts);

    abstract String message(int number, String heading, Body.Message message);

    abstract String step(Body body, String details);

    abstract String end();

    private static final class AsMarkdown extends SessionExport {
        private static final Pattern TICKS = Pattern.compile("`+");
        private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>&]");

        @Override
        public String head(String title, String facts) {
            return "# " + literal(title) + "\n\n" + literal(facts) + "\n";
        }

        /** Inside a quotation, a heading cannot pass for another speaker, and a fence that was left open ends with its message. */
        @Override
        public String message(int number, String heading, Body.Message message) {
            return "\n## " + heading + "\n\n"
                    + message.text()
                            .lines()
                            .map(line -> line.isEmpty() ? ">\n" : "> " + line + "\n")
                            .collect(Collectors.joining());
        }

        @Override
        public String step(Body body, String details) {
            String fence = ticks(details, 3);
            return "\n"
                    + Steps.describe(
                            body,
                            text -> text.contains("`")
                                    ? ticks(text, 1) + " " + text + " " + ticks(text, 1)
                                    : "`" + text + "`")
                    + "\n"
                    + (details.isEmpty()
                            ? ""
                            : "\n" + fence + (body instanceof Body.Edit ? "diff" : "console") + "\n" + details + "\n"
                                    + fence + "\n");
        }

        @Override
        public String end() {
            return "";
        }

        private static String literal(String text) {
            return MARKUP.matcher(text).replaceAll("\\\\$0");
        }

        private static String ticks(String around, int fewest) {
            return "`"
                    .repeat(TICKS.matcher(around)
                            .results()
                            .mapToInt(run -> run.group().length() + 1)
                            .reduce(fewest, Math::max));
        }
    }

    private static final class AsHtml extends SessionExport {
        @Override
        public String head(String title, String facts) {
            return """
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="referrer" content="no-referrer">
                <title>%1$s</title>
                <style>
                %3$s
                :root { color-scheme: light dark; }
                body { font: 16px/1.55 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
                article { margin: 1rem 0; padding: .25rem 1rem; border-left: 3px solid #8886; }
                article.user { border-color: #3b82c4; background: #3b82c414; }
                article > h2, .step, .facts { font-size: .85rem; opacity: .8; }
                article > h2 a { color: inherit; text-decoration: none; }
                .step { margin: .25rem 0 .25rem 1.2rem; }
                summary { cursor: pointer; }
                </style>
                <main>
                <h1>%1$s</h1>
                <p class="facts">%2$s</p>
                """.formatted(Html.escape(title), Html.escape(facts), Html.stylesheet());
        }

        @Override
        public String message(int number, String heading, Body.Message message) {
            return "<article id=\"m%1$s\" class=\"%2$s\"><h2><a href=\"#m%1$s\">%3$s</a></h2>\n<div class=\"prose\">%4$s</div></article>\n"
                    .formatted(number, message.role(), Html.escape(heading), Markdown.toHtml(message.text()));
        }

        @Override
        public String step(Body body, String details) {
            String line = Html.escape(Steps.describe(body, UnaryOperator.identity()));
            return details.isEmpty()
                    ? "<p class=\"step\">" + line + "</p>\n"
                    : "<details class=\"step\"><summary>" + line + "</summary>"
                            + (body instanceof Body.Edit ? Diff.toHtml(details) : Highlighter.toHtml(details, ""))
                            + "</details>\n";
        }

        @Override
        public String end() {
            return "</main>\n</html>\n";
        }
    }
}
