package dev.loci.link;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.CachedMap;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.link.Known.Held;
import dev.loci.model.LociException;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Manifest;
import dev.loci.vault.Revision;
import dev.loci.vault.Segment;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Works out which bytes of the originals the place lacks. An original that has not changed since it was last there is not opened. */
final class Unsent {
    /** A piece is held in memory when it arrives. */
    static final long LARGEST_PIECE = 16 << 20;

    /** A piece, and where its bytes are. */
    record Outgoing(Piece piece, Revision revision) {}

    private record End(long length, String hash) {}

    private final Vault vault;
    private final Known known;
    private final Homebound homebound;
    private final Set<String> counting;
    private final CachedMap cache;

    /** By manifest, its stamp and then the ids of the parcels that hold all of it. */
    private Map<String, long[]> settled = new HashMap<>();

    private final Map<String, Long> looked = new HashMap<>();
    private String generation = "";

    /** Only the parcels in {@code counting} are taken to stay. It gains those that are sent. */
    Unsent(Vault vault, Known known, Homebound homebound, Set<String> counting) {
        this.vault = vault;
        this.known = known;
        this.homebound = homebound;
        this.counting = counting;
        this.cache = new CachedMap(vault.path(HomeFile.LINK_SETTLED));
    }

    List<Outgoing> find(Consumer<String> problems) throws IOException {
        generation = vault.generation();
        if (cache.state().equals(state())) {
            return List.of();
        }
        settled = cache.load();
        Set<Long> present = counting.stream().map(Known::idOf).collect(Collectors.toSet());
        Map<String, Long> stamps = vault.manifestStamps();
        settled.entrySet()
                .removeIf(entry -> !Long.valueOf(entry.getValue()[0]).equals(stamps.get(entry.getKey()))
                        || !Arrays.stream(entry.getValue()).skip(1).allMatch(present::contains));
        var outgoing = new ArrayList<Outgoing>();
        for (var stamp : stamps.entrySet()) {
            try {
                Manifest manifest = settled.containsKey(stamp.getKey())
                        ? null
                        : vault.manifest(stamp.getKey()).orElse(null);
                if (manifest != null && !homebound.covers(manifest)) {
                    outgoing.addAll(piecesOf(manifest, grounded(stamp.getKey())));
                    looked.put(stamp.getKey(), stamp.getValue());
                }
            } catch (DamagedSegment | LociException e) {
                problems.accept(
                        "%s was not sent: %s. Run `loci check`.".formatted(stamp.getKey(), LociException.describe(e)));
            }
        }
        return outgoing;
    }

    /** To be called once all that was found has been sent. */
    void allSent(Publisher publisher) throws IOException {
        if (!cache.state().equals(state())) {
            if (settled.isEmpty()) {
                settled = cache.load();
            }
            for (var stamp : looked.entrySet()) {
                settled.put(
                        stamp.getKey(),
                        LongStream.concat(
                                        LongStream.of(stamp.getValue()),
                                        grounded(stamp.getKey()).stream()
                                                .mapToLong(held -> Known.idOf(held.parcel()))
                                                .distinct())
                                .toArray());
            }
            cache.save(publisher, state(), settled);
        }
    }

    private String state() {
        return generation + " "
                + Hashes.key(counting.stream()
                        .filter(name -> requireNonNull(known.parcels.get(name)).hasPieces())
                        .sorted()
                        .toArray(String[]::new));
    }

    /** The pieces in the place that a new computer could put together, from the original's start on. */
    private List<Held> grounded(String key) throws IOException {
        var grounded = new ArrayList<Held>();
        var ends = new HashSet<End>();
        for (Held held : known.piecesOf(key).stream()
                .sorted(Comparator.comparingLong(Held::from).thenComparingLong(Held::to))
                .toList()) {
            if (counting.contains(held.parcel())
                    && (held.from() == 0 || ends.contains(new End(held.from(), held.before())))) {
                grounded.add(held);
                ends.add(new End(held.to(), held.upTo()));
            }
        }
        return grounded;
    }

    private List<Outgoing> piecesOf(Manifest manifest, List<Held> there) throws IOException {
        var pieces = new ArrayList<Outgoing>();
        long title = Held.keyOfTitle(manifest.title());
        for (Revision revision : manifest.revisions()) {
            long length = revision.bytes();
            long segments =
                    Hashes.key(revision.segments().stream().map(Segment::sha256).toArray(String[]::new));
            boolean untold =
                    revision.equals(manifest.current()) && there.stream().noneMatch(held -> held.title() == title);
            if (!untold && there.stream().anyMatch(held -> held.segments() == segments && held.to() == length)) {
                continue;
            }
            var lengths = new TreeSet<>(List.of(length));
            LongStream.iterate(0, at -> at < length, at -> at + LARGEST_PIECE).forEach(lengths::add);
            there.stream().map(Held::to).filter(to -> to <= length).forEach(lengths::add);
            NavigableMap<Long, String> hashes = Prefixes.of(vault, revision, lengths);
            OptionalLong sent = there.stream()
                    .filter(held -> held.upTo().equals(hashes.get(held.to())))
                    .mapToLong(Held::to)
                    .max();
            long from = sent.orElse(0);
            // A new title alone, and an empty file, go as a piece without bytes.
            for (boolean more = from < length || untold || sent.isEmpty(); more; more = from < length) {
                long to = Math.min(length, (from / LARGEST_PIECE + 1) * LARGEST_PIECE);
                pieces.add(new Outgoing(
                        new Piece(
                                manifest.file(),
                                manifest.folder(),
                                manifest.project(),
                                manifest.title(),
                                manifest.begun(),
                                revision.path(),
                                revision.modified(),
                                revision.altered(),
                                from,
                                requireNonNull(hashes.get(from)),
                                to,
                                requireNonNull(hashes.get(to)),
                                segments),
                        revision));
                from = to;
            }
        }
        return pieces;
    }
}
