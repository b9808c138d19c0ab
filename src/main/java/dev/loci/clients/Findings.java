package dev.loci.clients;

import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import dev.loci.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link Summary} in the making. */
final class Findings {
    private static final int MOST_PROBLEMS = 10;
    private static final int MOST_UNKNOWN_KINDS = 50;
    private static final int MOST_PULL_REQUESTS = 200;
    private static final Pattern JSON_START = Pattern.compile("\\s*+\\[?\\s*+\\{\\s*+\"");
    private static final Pattern JSON_PROSE = Pattern.compile("\":\\s*+\"([^\"\\\\ ]{1,100}+ [^\"\\\\]{1,400}+)");
    private static final int OPENING_LENGTH = 80;

    Summary.Run run = Summary.Run.INTERACTIVE;

    @Nullable
    String title;

    boolean titleIsChosen;

    @Nullable
    String branch;

    @Nullable
    Long begunMillis;

    @Nullable
    Long latestMillis;

    /** From outside the file, for the first turn of one that has no times. */
    @Nullable
    Long listedMillis;

    Tokens tokens = Tokens.NONE;

    /** The part of them that belongs to the entries so far. */
    Tokens settled = Tokens.NONE;

    /** The hash of the latest message. */
    long lastSaid;

    int turns;
    int entries;
    int imported;

    @Nullable
    Long continuesAt;

    final List<Summary.Rewind> rewinds = new ArrayList<>();

    private final List<String> pullRequests = new ArrayList<>();
    private final Map<String, Integer> unknown = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();
    private @Nullable String opening;
    private int messages;
    private int prompts;
    private int badLines;
    private boolean inForgottenTurn;

    /** A client makes titles from the first turns. */
    private boolean titleMayTell;

    /** For a record that counts for nothing but what {@link #takeFrameOf} takes. */
    Findings scratch() {
        var scratch = new Findings();
        scratch.run = run;
        scratch.continuesAt = continuesAt;
        return scratch;
    }

    void takeFrameOf(Findings scratch) {
        run = scratch.run;
        continuesAt = scratch.continuesAt;
        rewinds.addAll(scratch.rewinds);
    }

    Instant timeOr(Instant fallback) {
        Long millis = latestMillis == null && turns <= 1 ? listedMillis : latestMillis;
        return millis == null ? fallback : Instant.ofEpochMilli(millis);
    }

    /** Whether the entry is a forgotten one, or follows one in its turn. */
    boolean hides(Entry entry, List<Long> formerKeys, Set<Long> forgotten) {
        inForgottenTurn = (!forgotten.isEmpty()
                        && (forgotten.contains(entry.key())
                                || formerKeys.stream().anyMatch(forgotten::contains)))
                || (inForgottenTurn && !entry.beginsTurn());
        titleMayTell |= inForgottenTurn;
        return inForgottenTurn;
    }

    /** Counts the entry and returns its number. */
    int count(Entry entry) {
        if (entry.body() instanceof Body.Message message) {
            messages++;
            prompts += message.role() == Role.USER ? 1 : 0;
            if (opening == null || (prompts == 1 && message.role() == Role.USER)) {
                opening = Texts.oneLine(inWords(message.text()), OPENING_LENGTH);
            }
        }
        return entries++;
    }

    /** Of a message that is JSON, such as a review's verdict, the first value that is prose. */
    private static String inWords(String message) {
        if (!JSON_START.matcher(message).lookingAt()) {
            return message;
        }
        return JSON_PROSE
                .matcher(message)
                .results()
                .findFirst()
                .map(value -> value.group(1))
                .orElse("(data without words)");
    }

    void problem(long line, String what) {
        if (++badLines <= MOST_PROBLEMS) {
            problems.add("line " + line + ": " + what);
        }
    }

    void unknown(String kind) {
        unknown.merge(
                unknown.size() < MOST_UNKNOWN_KINDS || unknown.containsKey(kind) ? kind : "(further kinds)",
                1,
                Integer::sum);
    }

    void pullRequest(String url) {
        if (!pullRequests.contains(url) && pullRequests.size() < MOST_PULL_REQUESTS) {
            pullRequests.add(url);
        }
    }

    Summary summary() {
        Instant begun = begunMillis == null ? null : Instant.ofEpochMilli(begunMillis);
        return new Summary(
                run,
                titleMayTell ? null : title,
                opening,
                branch,
                begun,
                entries,
                messages,
                prompts,
                imported,
                tokens,
                List.copyOf(pullRequests),
                List.copyOf(rewinds),
                continuesAt,
                new TreeMap<>(unknown),
                badLines,
                List.copyOf(problems));
    }
}
