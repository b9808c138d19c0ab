package dev.loci.vault;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.model.FileId;
import dev.loci.redact.Eraser;
import dev.loci.redact.Fingerprint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that has been forgotten, and so must not come back. */
public final class Tombstones {
    public static final Tombstones NONE = new Tombstones(List.of(), List.of());

    private static final BinaryOperator<Tombstone> LATER =
            BinaryOperator.maxBy(Comparator.comparing(Tombstone::time).thenComparing(Tombstone::state));

    /** As they are written down. */
    public record Stored(List<Tombstone> items, List<Fingerprint> texts) {
        public Stored {
            items = List.copyOf(requireNonNull(items, "\"items\" is missing"));
            texts = List.copyOf(requireNonNull(texts, "\"texts\" is missing"));
        }
    }

    private final Map<String, Tombstone> items = new TreeMap<>();
    private final Map<String, Tombstone> holding = new HashMap<>();
    private final List<Fingerprint> texts;
    private final Eraser eraser;

    public Tombstones(Collection<Tombstone> tombstones, Collection<Fingerprint> texts) {
        tombstones.forEach(item -> items.merge(item.key(), item, LATER));
        for (Tombstone item : items.values()) {
            if (item.holds()) {
                holding.put(item.key(), item);
                item.subagents()
                        .forEach(id -> holding.putIfAbsent(Tombstone.key(item.kind(), item.client(), id), item));
            }
        }
        this.texts = texts.stream()
                .distinct()
                .sorted(Comparator.comparing(Fingerprint::sha256))
                .toList();
        this.eraser = new Eraser(this.texts);
    }

    static Tombstones read(Path file) throws IOException {
        return Json.read(file, Stored.class)
                .map(stored -> new Tombstones(stored.items(), stored.texts()))
                .orElse(NONE);
    }

    void write(Publisher publisher, Path file) throws IOException {
        Json.write(publisher, file, new Stored(items(), texts));
    }

    public List<Tombstone> items() {
        return List.copyOf(items.values());
    }

    /** Those that have not been lifted. */
    public List<Tombstone> holding(Tombstone.Kind kind) {
        return items.values().stream()
                .filter(item -> item.kind() == kind && item.holds())
                .toList();
    }

    /** The keys of the messages of all forgotten sessions, in the bin or not. */
    public Set<Long> turns() {
        return turns(Tombstone::holds);
    }

    public Set<Long> erasedTurns() {
        return turns(item -> item.state() == Tombstone.State.ERASED);
    }

    private Set<Long> turns(Predicate<Tombstone> wanted) {
        return items.values().stream()
                .filter(wanted)
                .flatMap(item -> item.turns().stream())
                .collect(Collectors.toSet());
    }

    public List<Fingerprint> texts() {
        return texts;
    }

    public Eraser eraser() {
        return eraser;
    }

    /** The tombstone that covers the file's session, or the session that started it. */
    public Optional<Tombstone> over(FileId file) {
        return Stream.concat(Stream.of(file.session().id()), Stream.ofNullable(file.parent()))
                .map(id -> Tombstone.key(Tombstone.Kind.SESSION, file.session().client(), id))
                .flatMap(key -> Stream.ofNullable(holding.get(key)))
                .findFirst();
    }

    public Optional<Tombstone> overMemory(String id) {
        return Optional.ofNullable(holding.get(Tombstone.key(Tombstone.Kind.MEMORY, null, id)));
    }

    /** Both together; of two tombstones for one thing, the later. */
    public Tombstones and(Tombstones other) {
        return new Tombstones(
                Stream.concat(items().stream(), other.items().stream()).toList(),
                Stream.concat(texts.stream(), other.texts.stream()).toList());
    }

    /** With what the person has just decided, which replaces any earlier word. */
    public Tombstones withDecision(Tombstones decision) {
        return and(new Tombstones(
                decision.items().stream()
                        .map(item -> {
                            Tombstone earlier = items.get(item.key());
                            return earlier == null || item.time().isAfter(earlier.time())
                                    ? item
                                    : item.decided(item.state(), earlier.time().plusMillis(1));
                        })
                        .toList(),
                decision.texts));
    }

    /** With those erased whose time in the bin is up. */
    public Tombstones at(Instant now) {
        return new Tombstones(
                items().stream()
                        .map(item -> item.hasExpired(now) ? item.erased() : item)
                        .toList(),
                texts);
    }

    public boolean sameAs(Tombstones other) {
        return items.equals(other.items) && texts.equals(other.texts);
    }

    /** The same on any two computers that have forgotten the same. */
    public long digest() {
        return Hashes.key(Stream.concat(
                        items.values().stream().map(item -> item.key() + " " + item.state() + " " + item.time()),
                        texts.stream().map(Fingerprint::sha256))
                .toArray(String[]::new));
    }
}
