package dev.loci.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.Steps;
import dev.loci.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** A session as Markdown: what was said in full, and a line for each command and edit. */
final class SessionPage {
    private static final String NOTICE =
            "<!-- Derived by Loci from the stored original, with secrets redacted. Edits are overwritten. -->";

    private SessionPage() {}

    /** Whether a file is a page that we wrote, rather than something the user put among them. */
    static boolean isOurs(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(NOTICE.length()), UTF_8).equals(NOTICE);
        }
    }

    static String head(View view, Session session) {
        var head = new StringBuilder(NOTICE + "\n# " + session.title() + "\n\n");
        head.append("- Session: ")
                .append(code(session.id().id()))
                .append(" (")
                .append(session.id().client().title());
        head.append(session.automated() ? ", automated)\n" : ")\n");
        head.append("- Project: ").append(code(session.project()));
        head.append(session.branch() == null ? "" : ", branch " + code(session.branch()))
                .append('\n');
        for (int source : session.sources()) {
            head.append("- Original: ")
                    .append(code(view.catalog().sources().get(source).path()))
                    .append('\n');
        }
        return head.toString();
    }

    /** Writes the conversation's entries from that place on. */
    static void write(View view, Session session, int[] conversation, int from, OutputStream out) throws IOException {
        View.Loader loader = view.loader();
        boolean inList = endsInList(loader, conversation, from);
        for (int number : Arrays.copyOfRange(conversation, from, conversation.length)) {
            Entry entry = loader.load(number);
            if (entry.body() instanceof Body.Message message) {
                String speaker = message.role() == Role.USER
                        ? "You"
                        : entry.subagent() ? "Subagent" : session.id().client().title();
                String undone = view.entries().isUndone(number) ? " (undone)" : "";
                out.write(("\n## " + speaker + ", " + entry.time().truncatedTo(ChronoUnit.SECONDS) + undone + "\n\n")
                        .getBytes(UTF_8));
                out.write(message.text().getBytes(UTF_8));
                out.write('\n');
                inList = false;
            } else if (isShown(entry.body())) {
                out.write(((inList ? "- " : "\n- ") + Steps.describe(entry.body(), SessionPage::code) + "\n")
                        .getBytes(UTF_8));
                inList = true;
            }
        }
    }

    private static boolean endsInList(View.Loader loader, int[] conversation, int end) throws IOException {
        for (int at = end - 1; at >= 0; at--) {
            Body body = loader.load(conversation[at]).body();
            if (isShown(body)) {
                return !(body instanceof Body.Message);
            }
        }
        return false;
    }

    private static boolean isShown(Body body) {
        return !(body instanceof Body.Call call && call.outcome() == Body.Outcome.DONE);
    }

    private static String code(String text) {
        return "`" + Texts.oneLine(text, text.length() + 1).replace('`', '\'') + "`";
    }
}
