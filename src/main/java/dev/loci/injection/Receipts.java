package dev.loci.injection;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.FileNames;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.redact.Redactor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The record of what agents were given: a file for each time, in a folder for each conversation. */
public final class Receipts {
    /** Stands among the {@link #given} ids of a conversation that has been compacted. */
    public static final String COMPACTED = "compacted";

    private static final Duration KEPT_FOR = Duration.ofDays(30);

    /**
     * One injection. Its JSON is a promise to scripts.
     *
     * @param items the ids that mute them
     * @param covered every id that the conversation need not be given again
     */
    public record Receipt(
            Instant time,
            ClientId client,
            String sessionId,
            String project,
            Occasion occasion,
            int tokens,
            List<String> items,
            List<String> covered,
            String context) {
        public Receipt {
            requireNonNull(time);
            requireNonNull(project);
            covered = List.copyOf(covered);
        }

        public static Receipt of(Instant time, SessionId session, String project, Occasion occasion, Injection given) {
            return new Receipt(
                    time,
                    session.client(),
                    session.id(),
                    project,
                    occasion,
                    given.tokens(),
                    given.ids(),
                    given.covered(),
                    given.context());
        }

        private Receipt redacted() {
            return new Receipt(
                    time, client, sessionId, project, occasion, tokens, items, covered, Redactor.redact(context));
        }
    }

    private final Path root;
    private final Publisher publisher;

    public Receipts(Home home, Publisher publisher) {
        this.root = home.path(HomeFile.RECEIPTS);
        this.publisher = publisher.withoutForcing();
    }

    /** Written by hand, since a hook does this too and binding would double its time. */
    public void add(Receipt receipt) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject()
                    .writeNumberProperty("time", receipt.time().toEpochMilli() / 1000.0)
                    .writeStringProperty("client", receipt.client().toString())
                    .writeStringProperty("session_id", receipt.sessionId())
                    .writeStringProperty("project", receipt.project())
                    .writeStringProperty("occasion", receipt.occasion().toString())
                    .writeNumberProperty("tokens", receipt.tokens())
                    .writeStringProperty("context", receipt.context());
            json.writeName("items")
                    .writeArray(
                            receipt.items().toArray(String[]::new),
                            0,
                            receipt.items().size());
            json.writeName("covered")
                    .writeArray(
                            receipt.covered().toArray(String[]::new),
                            0,
                            receipt.covered().size());
            json.writeEndObject();
        }
        String name = receipt.time().toEpochMilli() + "-" + Hashes.randomHex() + ".json";
        publisher.publish(
                folder(new SessionId(receipt.client(), receipt.sessionId())).resolve(name), bytes.toByteArray());
    }

    public boolean hasAny(SessionId session) {
        return Files.isDirectory(folder(session));
    }

    /** The ids that the conversation still has in view: those given since its last compaction. */
    public Set<String> given(SessionId session) throws IOException {
        Set<String> ids = new HashSet<>();
        for (Receipt receipt : in(folder(session))) {
            if (receipt.occasion() == Occasion.COMPACT) {
                ids.clear();
                ids.add(COMPACTED);
            }
            ids.addAll(receipt.covered());
        }
        return ids;
    }

    /** How many hints the conversation has had, before a compaction too. */
    public long hints(SessionId session) throws IOException {
        return in(folder(session)).stream()
                .flatMap(receipt -> receipt.items().stream())
                .filter(id -> id.startsWith(Item.HINT_PREFIX))
                .count();
    }

    /** The latest first. */
    public List<Receipt> all() throws IOException {
        List<Receipt> receipts = new ArrayList<>();
        for (Path folder : Folders.list(root)) {
            in(folder).forEach(receipt -> receipts.add(receipt.redacted()));
        }
        receipts.sort(Comparator.comparing(Receipt::time));
        return receipts.reversed();
    }

    /** Drops the conversations that have been given nothing for a month. */
    public void prune(Instant now) throws IOException {
        for (Path folder : Folders.list(root)) {
            if (Files.getLastModifiedTime(folder).toInstant().plus(KEPT_FOR).isBefore(now)) {
                Folders.deleteTree(folder);
            }
        }
    }

    /** Rewrites the receipts that show a secret by today's rules. */
    public void redactAgain() throws IOException {
        for (Path folder : Folders.list(root)) {
            for (var filed : byFile(folder).entrySet()) {
                Receipt clean = filed.getValue().redacted();
                if (!clean.equals(filed.getValue())) {
                    Json.write(publisher, filed.getKey(), clean);
                }
            }
        }
    }

    private static Collection<Receipt> in(Path folder) throws IOException {
        return byFile(folder).values();
    }

    private static Map<Path, Receipt> byFile(Path folder) throws IOException {
        Map<Path, Receipt> receipts = new LinkedHashMap<>();
        for (Path file : Files.isDirectory(folder) ? Folders.list(folder) : List.<Path>of()) {
            try {
                Json.read(file, Receipt.class).ifPresent(receipt -> receipts.put(file, receipt));
            } catch (LociException torn) {
                // Receipts are not forced to disk. Losing one only lets an item be given twice.
            }
        }
        return receipts;
    }

    private Path folder(SessionId session) {
        return root.resolve(session.client() + "-" + FileNames.safe(session.id()));
    }
}
