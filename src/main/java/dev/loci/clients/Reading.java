package dev.loci.clients;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import dev.loci.model.Entry;
import dev.loci.model.FileId;
import dev.loci.model.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** A transcript being read, which can be saved and taken up again where it stopped. */
public final class Reading {
    private static final JsonMapper BY_FIELDS = JsonMapper.builder()
            .changeDefaultVisibility(visibility -> visibility
                    .with(Visibility.NONE)
                    .withFieldVisibility(Visibility.ANY)
                    .withCreatorVisibility(Visibility.ANY))
            .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
            .build();

    /** Receives each entry, with its number in the file. */
    @FunctionalInterface
    public interface Sink {
        void accept(int number, Entry entry) throws IOException;

        /**
         * Follows each record's entries.
         *
         * @param time null unless the record has one of its own
         * @param formerKeys see {@link Transcript#formerKey}
         */
        default void endOf(JsonRecord record, @Nullable Instant time, List<Long> formerKeys) {}
    }

    private final Client client;
    private final FileId file;
    private final RecordReader reader;
    private final Findings findings;
    private Splitter.Position position;
    private boolean hasBlanks;
    private Set<Long> forgotten = Set.of();

    private Reading(Client client, FileId file, RecordReader reader, Findings findings, Splitter.Position position) {
        this.client = client;
        this.file = file;
        this.reader = reader;
        this.findings = findings;
        this.position = position;
    }

    public static Reading begin(Client client, FileId file) {
        return new Reading(client, file, client.newReader(file), new Findings(), Splitter.Position.START);
    }

    public static Reading resume(Client client, FileId file, byte[] saved) {
        JsonNode parts = BY_FIELDS.readTree(saved);
        return new Reading(
                client,
                file,
                BY_FIELDS.readerForUpdating(client.newReader(file)).readValue(parts.path(0)),
                BY_FIELDS.treeToValue(parts.path(1), Findings.class),
                BY_FIELDS.treeToValue(parts.path(2), Splitter.Position.class));
    }

    /**
     * Has it pass over what must not be found.
     *
     * @param altered whether the file may have {@link Blanks}
     * @param forgottenTurns the keys of a forgotten session's messages, which its forks repeat
     */
    public Reading hiding(boolean altered, Set<Long> forgottenTurns) {
        hasBlanks = altered;
        forgotten = forgottenTurns;
        return this;
    }

    /** See {@link FileOrigin#begun}. */
    public Reading begunAt(@Nullable Instant begun) {
        findings.listedMillis = begun == null ? null : begun.toEpochMilli();
        return this;
    }

    public Charset charset() {
        return Charset.forName(position.charset());
    }

    public byte[] save() {
        return BY_FIELDS.writeValueAsBytes(List.of(reader, findings, position));
    }

    /** Where the stream for the next {@link #read} must stand. */
    public long offset() {
        return position.offset();
    }

    public Summary summary() {
        return findings.summary();
    }

    /**
     * Reads to the end of the stream, or to the first line end past {@code limit}. If the stream fails, what was read before
     * still counts.
     *
     * @param fallbackTime for a file whose records have no time
     */
    public void read(InputStream in, long limit, Instant fallbackTime, UnaryOperator<String> redactor, Sink sink)
            throws IOException {
        Splitter splitter = client.newSplitter(file);
        try {
            splitter.read(in, position, new Splitter.Listener() {
                @Override
                public void record(JsonRecord record) throws IOException {
                    // The reader sees a blanked record too, since later ones refer to it.
                    boolean blank = hasBlanks && Blanks.cover(record.json());
                    Findings found = blank ? findings.scratch() : findings;
                    var transcript = new Transcript(record, found, fallbackTime, redactor);
                    try {
                        reader.read(record.json(), transcript);
                    } catch (RuntimeException e) {
                        // A record that trips a reader must not keep every other conversation out of the index.
                        found.problem(
                                record.line(),
                                "could  not be read (" + e.getClass().getSimpleName() + ")");
                    }

                    if (blank) {
                        findings.takeFrameOf(found);
                        return;
                    }
                    for (Entry entry : transcript.entries()) {
                        if (!findings.hides(entry, transcript.formerKeys(), forgotten)) {
                            sink.accept(findings.count(entry), entry);
                        }
                    }
                    sink.endOf(record, transcript.ownTime(), transcript.formerKeys());
                }

                @Override
                public void problem(long line, String what) {
                    findings.problem(line, what);
                }

                @Override
                public boolean wantsMore(long offset) {
                    return offset < limit;
                }
            });
        } finally {
            position = splitter.position();
        }
    }
}
