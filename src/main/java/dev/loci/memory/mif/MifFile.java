package dev.loci.memory.mif;

import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Sentences;
import dev.loci.yaml.Trees;
import dev.loci.yaml.Yaml;
import dev.loci.yaml.YamlEditor;
import dev.loci.yaml.YamlWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A memory file as it was written. Changing it keeps its comments, its unknown keys and its line ends. */
public final class MifFile {
    private static final Pattern FRONT_MATTER =
            Pattern.compile("\\A(\\s*)---[ \\t]*\\n(.*?)(?<=\\n)(?:---|\\.\\.\\.)[ \\t]*(?:\\n|\\z)", Pattern.DOTALL);
    private static final Pattern COMMENT = Pattern.compile("(?<=^|\\s)#.*", Pattern.MULTILINE);

    private final @Nullable Yaml written;
    private final ObjectNode front;
    private final String body;
    private final boolean crlf;

    private MifFile(@Nullable Yaml written, ObjectNode front, String body, boolean crlf) {
        this.written = written;
        this.front = front;
        this.body = body;
        this.crlf = crlf;
    }

    public static MifFile of(ObjectNode front, String body) {
        return new MifFile(null, front, "", false).withBody(MirroredLinks.takenFrom(body));
    }

    public static MifFile parse(byte[] bytes) throws Malformed {
        SavedText saved = SavedText.decode(bytes);
        String text = saved.text();
        refuseConflictMarkers(text);
        Matcher parts = FRONT_MATTER.matcher(text);
        if (!parts.lookingAt()) {
            throw new Malformed(
                    1,
                    text.isBlank()
                            ? "the file is empty"
                            : text.stripLeading().startsWith("---")
                                    ? "the front matter is never closed by a line of ---"
                                    : "there is no front matter: a memory starts with id, type and created between lines of ---");
        }
        int blankLines = (int) parts.group(1).chars().filter(c -> c == '\n').count();
        var yaml = new Yaml(parts.group(2), blankLines + 2);
        return new MifFile(yaml, yaml.tree(), MirroredLinks.takenFrom(text.substring(parts.end())), saved.crlf());
    }

    /** Whether a Markdown file means to be a memory, judged without parsing it, so that a broken one is still noticed. */
    public static boolean looksLikeOne(byte[] bytes) {
        Matcher parts = FRONT_MATTER.matcher(SavedText.glance(bytes));
        return parts.lookingAt()
                && hasKey(parts.group(2), "@?id")
                && hasKey(parts.group(2), "type|concept_?type|memory_?type");
    }

    /** The front matter in its own spelling. The caller must not change it. */
    public ObjectNode front() {
        return front;
    }

    /** Everything after the front matter, without the blank lines around it and without {@link MirroredLinks}. */
    public String body() {
        return trimmed(body);
    }

    /** The body without an opening heading that only repeats the title. */
    public String text() {
        String whole = body();
        int lineEnd = whole.indexOf('\n');
        return titleHeading().isPresent() && lineEnd > 0 ? trimmed(whole.substring(lineEnd)) : whole;
    }

    public Optional<String> heading() {
        return body().lines()
                .findFirst()
                .filter(line -> line.startsWith("# "))
                .map(line -> line.substring(2).strip());
    }

    /** The opening heading if it is the title too, as it is in a file that states none. */
    public Optional<String> titleHeading() {
        String title = Trees.text(front.path(Keys.spelling(front, "title")));
        return heading().filter(heading -> title.isEmpty() || heading.equalsIgnoreCase(title));
    }

    public int lineOf(String key) {
        return written == null ? 1 : written.lineOf(key);
    }

    public MifFile withFront(ObjectNode changed) {
        return new MifFile(written, changed, body, crlf);
    }

    public MifFile editFront(Consumer<ObjectNode> edit) {
        ObjectNode copy = front.deepCopy();
        edit.accept(copy);
        return withFront(copy);
    }

    public MifFile withBody(String changed) {
        return new MifFile(written, front, "\n" + trimmed(SavedText.withUnixLineEnds(changed)) + "\n", crlf);
    }

    /** Replaces what {@link #text} gives. */
    public MifFile withText(String text) {
        return withBody(titleHeading()
                        .filter(_ -> !text.startsWith("# "))
                        .map(title -> "# " + title + "\n\n")
                        .orElse("")
                + text);
    }

    /** The file with secrets taken out of its values, comments and body. */
    public MifFile redacted() throws Malformed {
        var cleanFront = (ObjectNode) Trees.mapStrings("", front, MifFile::redactValue);
        Yaml cleanSource = written;
        if (written != null) {
            String source = COMMENT.matcher(written.source())
                    .replaceAll(comment -> Matcher.quoteReplacement(Redactor.redact(comment.group())));
            cleanSource = source.equals(written.source()) ? written : new Yaml(source, 2);
        }
        return new MifFile(cleanSource, cleanFront, Redactor.redact(body), crlf);
    }

    /** A password is known by the key in front of it. */
    public static String redactValue(String key, String value) {
        String label = key + ": ";
        String clean = Redactor.redact(label + value);
        return clean.startsWith(label) ? clean.substring(label.length()) : Redactor.redact(value);
    }

    public byte[] bytes() {
        String yaml = written == null ? YamlWriter.write(front) : YamlEditor.rewrite(written, front);
        return new SavedText("---\n" + yaml + "---\n" + MirroredLinks.addedTo(body, front), crlf).encode();
    }

    private static String trimmed(String text) {
        int firstWord = text.length() - text.stripLeading().length();
        return text.substring(text.lastIndexOf('\n', firstWord) + 1).stripTrailing();
    }

    private static boolean hasKey(String yaml, String names) {
        return Pattern.compile("^['\"]?(?:" + names + ")['\"]? *:", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE)
                .matcher(yaml)
                .find();
    }

    private static void refuseConflictMarkers(String text) throws Malformed {
        if (text.contains("\n>>>>>>> ")) {
            List<String> lines = Sentences.outsideFences(text);
            for (int at = 0; at < lines.size(); at++) {
                if (lines.get(at).startsWith("<<<<<<< ")) {
                    throw new Malformed(
                            at + 1,
                            "there are git conflict markers here. Finish the merge, or put them in a code fence");
                }
            }
        }
    }
}
