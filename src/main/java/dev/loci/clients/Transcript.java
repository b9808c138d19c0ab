package dev.loci.clients;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import dev.loci.text.Texts;
import dev.loci.time.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where a reader reports what one record means. All text is redacted on the way in. */
public final class Transcript {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_COMMAND = 2_000;

    private static final int LONGEST_DIFF = 4_000;
    private static final Pattern COMMIT = Pattern.compile("^\\[[^\\]\\n]{1,200} ([0-9a-f]{7,40})] ", Pattern.MULTILINE);

    /**
     * Which entry this is.
     *
     * @param id the client's id for the record, or empty
     * @param key see {@link Entry#key}
     */
    public record Mark(String id, long key, boolean subagent) {
        /** For a client whose copies get new ids, but keep their times to the millisecond. Without a time, the id counts. */
        public static Mark byTime(String id, JsonNode time, String part, boolean subagent) {
            return new Mark(
                    id,
                    Hashes.key(
                            Times.instant(time)
                                    .filter(Times::isPlausible)
                                    .map(Instant::toString)
                                    .orElse(id),
                            part),
                    subagent);
        }

        /** For the person's answer to what this marks. They answer even when a subagent asks. */
        public Mark ofThePerson() {
            return new Mark(id, ~key, false);
        }
    }

    private final JsonRecord record;
    private final Findings findings;
    private final Instant fallbackTime;
    private final UnaryOperator<String> redactor;
    private final List<Entry> entries = new ArrayList<>(1);
    private final List<Long> formerKeys = new ArrayList<>(0);
    private long ordinal;
    private boolean timeIsExact;
    private boolean timeIsRounded;

    Transcript(JsonRecord record, Findings findings, Instant fallbackTime, UnaryOperator<String> redactor) {
        this.record = record;
        this.findings = findings;
        this.fallbackTime = fallbackTime;
        this.redactor = redactor;
        this.ordinal = record.line();
    }

    List<Entry> entries() {
        return entries;
    }

    List<Long> formerKeys() {
        return formerKeys;
    }

    /** A key that the last release gave something in this record. Notes of withheld and forgotten turns still hold such keys. */
    public void formerKey(long key) {
        formerKeys.add(key);
    }

    @Nullable
    Instant ownTime() {
        return timeIsExact && !timeIsRounded ? Instant.ofEpochMilli(requireNonNull(findings.latestMillis)) : null;
    }

    /** The record's line number, unless the client numbers records itself. */
    public long ordinal() {
        return ordinal;
    }

    public void ordinal(long ordinal) {
        this.ordinal = ordinal;
    }

    public void time(JsonNode timestamp) {
        Times.instant(timestamp)
                .filter(Times::isPlausible)
                .map(Instant::toEpochMilli)
                .ifPresent(millis -> {
                    timeIsExact = true;
                    findings.latestMillis = millis;
                    findings.begunMillis = requireNonNullElse(findings.begunMillis, millis);
                });
    }

    /** A time without seconds. It dates the entries, but cannot tell on which side of a pause they lie. */
    public void timeToTheMinute(Instant time) {
        if (Times.isPlausible(time)) {
            timeIsExact = true;
            timeIsRounded = true;
            findings.latestMillis = time.toEpochMilli();
        }
    }

    public String clean(String text) {
        return redactor.apply(text);
    }

    /** Redacts first, so that no cut can hide the start of a secret and leave its end. */
    String clip(String text, int length) {
        return Texts.withoutMiddle(clean(text), length);
    }

    public String name(String text) {
        return Texts.oneLine(clean(text), LONGEST_NAME);
    }

    public String commandLine(String line) {
        return clip(line, LONGEST_COMMAND);
    }

    public Body.Edit edit(List<String> paths, String diff) {
        return new Body.Edit(
                paths.stream().map(path -> clip(path, LONGEST_COMMAND)).toList(), clip(diff, LONGEST_DIFF));
    }

    /** Adds what was said, unless that is nothing once injected text is taken out. */
    public void message(Mark mark, Body.Form form, String text) {
        String said = switch (form) {
            case PROMPT, ASIDE, ANSWER, REFUSAL -> InjectedText.typed(text);
            case REPLY, REMARK, PLAN, QUESTION -> InjectedText.spoken(text);
        };
        if (!said.isBlank()) {
            findings.lastSaid = Hashes.key(said.strip());
            add(mark, new Body.Message(form, clean(said)));
        } else if (!text.isBlank()) {
            formerKey(mark.key());
        }
    }

    /** Adds the result that an agent hands in through a tool, unless it has just said the same. */
    public void result(Mark mark, String text) {
        if (Hashes.key(text.strip()) != findings.lastSaid) {
            message(mark, Body.Form.REPLY, text);
        }
    }

    /** Adds a command whose line came from {@link #commandLine}. Without a recorded commit, git's own output tells it. */
    public void command(Mark mark, String line, @Nullable Integer exitCode, String output, String recordedCommit) {
        String commit = recordedCommit.isEmpty() ? null : name(recordedCommit);
        if (commit == null && line.contains("git")) {
            Matcher made = COMMIT.matcher(output);
            commit = line.contains(" commit") && made.find() ? made.group(1) : null;
        }
        add(mark, new Body.Command(line, exitCode, Outputs.shorten(clean(output), line, exitCode), commit));
    }

    /** Adds a body whose texts came from this object's methods. */
    public void add(Mark mark, Body body) {
        if (body instanceof Body.Message said && said.form() == Body.Form.PROMPT) {
            turnBegins();
        }
        Instant time = findings.timeOr(fallbackTime);
        String id = mark.id().isEmpty() ? null : Texts.withoutMiddle(mark.id(), LONGEST_NAME);
        entries.add(new Entry(
                record.span(),
                ordinal,
                time,
                timeIsExact,
                id,
                mark.key(),
                findings.branch,
                mark.subagent(),
                findings.settled,
                body));
        findings.settled = findings.tokens;
    }

    /** The tokens so far belong to earlier entries. A prompt says so by itself. */
    public void turnBegins() {
        findings.settled = findings.tokens;
        findings.turns++;
    }

    /** All entries so far were taken over from another conversation, perhaps under other ids. */
    public void importedSoFar() {
        findings.imported = findings.entries + entries.size();
    }

    public void run(Summary.Run run) {
        findings.run = run;
    }

    /** Clients record git's word for no branch as if it were one. */
    public void branch(String branch) {
        if (!branch.isEmpty() && !branch.equals("HEAD") && !branch.equals(findings.branch)) {
            findings.branch = name(branch);
        }
    }

    /** A title that the person chose outranks later ones that the client made up. */
    public void title(String title, boolean chosen) {
        String usable = chosen ? title : Titles.usable(title);
        if (usable != null && !usable.isBlank() && (chosen || !findings.titleIsChosen)) {
            findings.title = name(usable);
            findings.titleIsChosen = chosen;
        }
    }

    /** They count with the turn's next entry or, if there is none, its last. So a copy's are left out with it. */
    public void tokens(Tokens used) {
        findings.tokens = findings.tokens.plus(used);
    }

    public void pullRequest(String url) {
        if (!url.isEmpty()) {
            findings.pullRequest(name(url));
        }
    }

    /** Everything from that ordinal up to this record was taken back. */
    public void rewind(long from) {
        findings.rewinds.add(new Summary.Rewind(from, ordinal));
    }

    public void continuesAt(long earlierOrdinal) {
        findings.continuesAt = earlierOrdinal;
    }

    /** The record is of a kind that the reader does not know. That is noted only if something may be said in it. */
    public void unknown(String kind) {
        unknown(kind, record.json());
    }

    /** The same for a part of the record. */
    public void unknown(String kind, JsonNode part) {
        if (Speech.mayBeIn(part)) {
            findings.unknown(kind.isEmpty() ? "(no type)" : name(kind));
        }
    }

    /** The field in which a message has its words. If it is gone or has changed shape, the format has. */
    public JsonNode words(JsonNode message, String field) {
        JsonNode words = message.path(field);
        if (words.isMissingNode() || words.isObject()) {
            unknown("message without " + field, message);
        }
        return words;
    }

    /** A known kind of record whose content is not what that kind holds. */
    public void malformed(String what) {
        findings.problem(record.line(), what);
    }
}
