package dev.loci.capture;

import dev.loci.clients.Blanks;
import dev.loci.clients.Bundle;
import dev.loci.clients.Client;
import dev.loci.clients.JsonRecord;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Reading;
import dev.loci.model.Entry;
import dev.loci.model.FileId;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Manifest;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a transcript and finds the records that must not be stored. A turn goes whole: if its prompt is withheld, so is all up to
 * the next prompt, whenever that was written.
 */
final class RecordFilter implements Reading.Sink {
    /** A client writes a prompt's copies and settings just before the prompt. */
    private static final Duration LEAD_IN = Duration.ofSeconds(2);

    /**
     * What is withheld.
     *
     * @param timesIfNoted stands in for {@code times} in a file that has one of the turns
     * @param turns keys of messages, for forks and for clients that record no times
     * @param forgottenTurns the same, but withheld even where they are stored
     */
    record Rule(Predicate<Instant> times, Predicate<Instant> timesIfNoted, Set<Long> turns, Set<Long> forgottenTurns) {}

    /** What the vault has of the file already. The person agreed to that, so it stays. */
    record Stored(Set<String> records, Set<Long> entries) {
        static final Stored NOTHING = new Stored(Set.of(), Set.of());

        static Stored of(Vault vault, Client client, Manifest manifest) throws IOException {
            var stored = new Stored(new HashSet<>(), new HashSet<>());
            Revision revision = manifest.current();
            try (InputStream in = vault.open(revision, 0)) {
                Reading.begin(client, manifest.file())
                        .hiding(revision.altered(), Set.of())
                        .read(in, Long.MAX_VALUE, revision.modified(), UnaryOperator.identity(), new Reading.Sink() {
                            @Override
                            public void accept(int number, Entry entry) {
                                stored.entries.add(entry.key());
                            }

                            @Override
                            public void endOf(JsonRecord record, @Nullable Instant time, List<Long> formerKeys) {
                                stored.records.add(record.span().sha256());
                            }
                        });
            } catch (DamagedSegment e) {
                // The rest is judged as if it were new.
            }
            return stored;
        }
    }

    /**
     * @param withheldTurns the keys by which the withheld turns are known again
     * @param keepsNews whether anything was said that is neither withheld nor stored
     */
    record Result(Blanks blanks, Set<Long> withheldTurns, boolean keepsNews) {
        boolean withholds() {
            return !blanks.ranges().isEmpty();
        }
    }

    private static final class Judged {
        private final Entry.Span span;
        private final @Nullable Instant time;
        private final List<Long> prompts;
        private final List<Long> keys;
        private final List<Long> formerKeys;
        private boolean withheld;

        Judged(Entry.Span span, @Nullable Instant time, List<Entry> entries, List<Long> formerKeys) {
            this.span = span;
            this.formerKeys = formerKeys;
            this.time = time;
            this.prompts =
                    entries.stream().filter(Entry::beginsTurn).map(Entry::key).toList();
            this.keys = entries.stream().map(Entry::key).toList();
        }

        boolean isAmong(Set<Long> turns) {
            return keys.stream().anyMatch(turns::contains)
                    || formerKeys.stream().anyMatch(turns::contains);
        }
    }

    private final Rule rule;
    private final Stored stored;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Judged> records = new ArrayList<>();

    private RecordFilter(Rule rule, Stored stored) {
        this.rule = rule;
        this.stored = stored;
    }

    /** @param writtenInAGap decides if the file has no times, or none that agrees with it */
    static Result of(
            Client client, FileId file, Bundle.Content content, Rule rule, Stored stored, boolean writtenInAGap)
            throws IOException {
        var screen = new RecordFilter(rule, stored);
        Reading reading = Reading.begin(client, file);
        long length;
        try (InputStream in = content.open()) {
            reading.read(in, Long.MAX_VALUE, Instant.EPOCH, UnaryOperator.identity(), screen);
            length = reading.offset();
        } catch (OriginalFile.BrokenCompression | DamagedSegment e) {
            length = reading.offset();
        }
        boolean timeless = screen.records.stream().allMatch(record -> record.time == null);
        screen.judge(
                timeless,
                writtenInAGap
                        && screen.records.stream()
                                .noneMatch(record ->
                                        record.time != null && rule.times().test(record.time)));
        boolean prompted = screen.records.stream().anyMatch(record -> record.withheld && !record.prompts.isEmpty());
        boolean document = client.rewritesAtEveryTurn(file) && file.name().endsWith(".json");
        var blanks = new Blanks(
                screen.ranges(document, length),
                document ? Long.MAX_VALUE : length,
                reading.charset(),
                file.name().endsWith(".md"));
        return new Result(
                blanks,
                screen.records.stream()
                        .filter(record -> record.withheld)
                        .flatMap(record -> (timeless || !prompted ? record.keys : record.prompts).stream())
                        .collect(Collectors.toSet()),
                screen.records.stream()
                        .anyMatch(record -> !record.withheld && !record.keys.isEmpty() && !screen.isStored(record)));
    }

    @Override
    public void accept(int number, Entry entry) {
        entries.add(entry);
    }

    @Override
    public void endOf(JsonRecord record, @Nullable Instant time, List<Long> formerKeys) {
        records.add(new Judged(record.span(), time, entries, formerKeys));
        entries.clear();
    }

    private void judge(boolean timeless, boolean allNewIsLate) {
        Predicate<Instant> times =
                records.stream().anyMatch(record -> record.isAmong(rule.turns())) ? rule.timesIfNoted() : rule.times();
        boolean inTurn = false;
        boolean inForgottenTurn = false;
        boolean any = false;
        int afterLastEntry = 0;
        for (int at = 0; at < records.size(); at++) {
            Judged record = records.get(at);
            boolean goesOn = record.prompts.isEmpty();
            boolean forgotten = record.isAmong(rule.forgottenTurns());
            boolean noted = !isStored(record) && record.isAmong(rule.turns());
            boolean late = !isStored(record) && (allNewIsLate || (record.time != null && times.test(record.time)));
            inForgottenTurn = forgotten || (inForgottenTurn && goesOn);
            // What a program sent in the person's place was a prompt when it was noted.
            inTurn = goesOn ? inTurn || (noted && record.keys.isEmpty()) : noted || late;
            // Titles and the client's other notes have no time, and repeat what was said before them.
            boolean note = any && !timeless && record.time == null && record.keys.isEmpty();
            record.withheld = inForgottenTurn || (!isStored(record) && (inTurn || noted || late || note));
            any |= record.withheld;
            if (!record.keys.isEmpty()) {
                for (Judged before : records.subList(afterLastEntry, at)) {
                    if (forgotten || noted) {
                        before.withheld |= forgotten || !isStored(before);
                    } else if (!goesOn && !record.withheld && leadsIn(before, record, times)) {
                        before.withheld = false;
                    }
                }
                afterLastEntry = at + 1;
            }
        }
    }

    private static boolean leadsIn(Judged before, Judged prompt, Predicate<Instant> times) {
        return before.time != null
                && prompt.time != null
                && !times.test(before.time)
                && !before.time.isBefore(prompt.time.minus(LEAD_IN));
    }

    private boolean isStored(Judged record) {
        return stored.records().contains(record.span.sha256())
                || (!record.keys.isEmpty() && stored.entries().containsAll(record.keys));
    }

    /** In a file of lines, the lines that could not be read go with a withheld neighbour. */
    private List<Blanks.Range> ranges(boolean document, long length) {
        List<Blanks.Range> ranges = new ArrayList<>();
        for (int at = 0; at < records.size(); at++) {
            Entry.Span span = records.get(at).span;
            boolean last = at + 1 == records.size();
            long next = last ? length : records.get(at + 1).span.start();
            if (records.get(at).withheld) {
                ranges.add(new Blanks.Range(span.start(), span.end(), span.sha256()));
            }
            if (!document
                    && next > span.end() + 1
                    && (records.get(at).withheld || (!last && records.get(at + 1).withheld))) {
                ranges.add(new Blanks.Range(span.end(), next, null));
            }
        }
        return ranges;
    }
}
