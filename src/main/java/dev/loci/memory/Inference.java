package dev.loci.memory;

import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import dev.loci.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Loci works out from a text when the person does not say: its title, kind and tags. */
public final class Inference {
    private static final int TITLE_LENGTH = 80;
    private static final int MOST_TAGS = 6;

    /** The first that matches wins. */
    private static final List<Map.Entry<Kind, Pattern>> CUES = List.of(
            cue(Kind.HANDOFF, "^hand-?off|left off|next session|picks? up from"),
            cue(Kind.DEAD_END, "dead[- ]end|tried\\b[^\\n]{3,200}\\b(?:but|failed|did(?: not|n't) (?:work|help))"),
            cue(
                    Kind.DECISION,
                    "chose|chosen|decided?|decision|selected|picked|went with|going with|settled on|agreed|switch(?:ed)? to|adopt(?:ed)?|we(?: will|'ll)? use|^use"),
            cue(Kind.RUNBOOK, "runbook|^how to|steps? to|^to [^.\\n]{3,60}[,:] (?:first|run)|^1[.)] [^\\n]*\\n+2"),
            cue(Kind.PREFERENCE, "prefers?|preferred|preference|i like|i dislike|i hate"),
            cue(Kind.ERROR, "\\w*error|\\w*exception|bug|fixed|fix|resolved|crash(?:e[sd])?|failed|outage|root cause"),
            cue(
                    Kind.CONSTRAINT,
                    "must|requires?|required|requirement|constraint|limit(?:s|ed)?|cannot|can't|never|not allowed|at most|forbidden|^do not|^don't"),
            cue(Kind.PATTERN, "pattern|always|convention|whenever"));

    private static final Pattern HASHTAG = Pattern.compile("(?<=^|\\s)#(\\p{L}[\\p{L}\\p{N}/-]{1,40})");
    /** Product names and acronyms: PostgreSQL, gRPC, JWT, or a capital in mid-sentence. */
    private static final Pattern NAME =
            Pattern.compile("\\b[A-Za-z][a-z]{0,15}[A-Z][A-Za-z0-9]{0,15}\\b|(?<=[a-z,] )[A-Z][a-z0-9]{2,20}\\b");

    private Inference() {}

    public static String title(String text) {
        String firstLine = text.strip().lines().findFirst().orElse("");
        if (firstLine.matches("#{1,6} .*")) {
            return Texts.oneLine(firstLine.replaceFirst("#+ ", ""), 200);
        }
        String sentence =
                Sentences.ofMarkdown(start(text)).stream().findFirst().orElse(text.replaceAll("(?m)^```.*", ""));
        String title = Texts.oneLine(sentence.replaceFirst("[.。:]$", ""), TITLE_LENGTH);
        return title.isEmpty() ? Texts.oneLine(text, TITLE_LENGTH) : title;
    }

    public static Kind kind(String text) {
        String start = start(text);
        return CUES.stream()
                .filter(cue -> cue.getValue().matcher(start).find())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Kind.DISCOVERY);
    }

    public static List<String> tags(String text, Rooms rooms) {
        String prose =
                String.join("\n", Sentences.outsideFences(start(text))).replaceAll("\\[(?i:redacted)[^\\]]*]", "");
        return Stream.of(
                        HASHTAG.matcher(prose).results().map(hashtag -> hashtag.group(1)),
                        rooms.keywordsIn(prose).stream(),
                        NAME.matcher(prose).results().map(name -> name.group()))
                .flatMap(found -> found)
                .map(Inference::tag)
                .filter(Words::carriesMeaning)
                .distinct()
                .limit(MOST_TAGS)
                .toList();
    }

    /** A tag as it is stored: lower case, with hyphens for spaces. */
    public static String tag(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT).replaceFirst("^#", "").replaceAll("\\s+", "-");
    }

    private static String start(String text) {
        return Texts.start(text, 4000);
    }

    private static Map.Entry<Kind, Pattern> cue(Kind kind, String words) {
        return Map.entry(
                kind, Pattern.compile("\\b(?:" + words + ")\\b", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE));
    }
}
