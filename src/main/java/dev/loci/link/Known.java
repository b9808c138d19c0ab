package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.vault.Exclusions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What this computer knows of the parcels that it has written or read, so that it reads each once. It holds nothing that was said. */
final class Known {
    /**
     * One parcel.
     *
     * @param hasTombstones never for one with pieces, which may outlast the tombstones that it was sent with
     * @param cleanFor the digest of the tombstones that it is known to agree with
     * @param waitingFor the originals of which it has a piece that fits onto nothing here yet
     * @param leftOutUnder stands for what kept some of it out, if anything did
     */
    record Note(
            long size,
            boolean hasPieces,
            boolean hasTombstones,
            long cleanFor,
            Set<Long> waitingFor,
            @Nullable Long leftOutUnder) {
        Note agreeingWith(long digest) {
            return new Note(size, hasPieces, hasTombstones, digest, waitingFor, leftOutUnder);
        }
    }

    record Stored(
            Map<String, Note> parcels,
            Map<String, Linking.Computer> computers,
            @Nullable String problem) {}

    /** A piece that lies in a parcel, with hashes for its names. */
    record Held(
            String parcel,
            long file,
            List<Long> sessions,
            long title,
            long from,
            String before,
            long to,
            String upTo,
            long segments) {
        static long keyOfTitle(@Nullable String title) {
            return Hashes.key(String.valueOf(title));
        }

        static Held of(String parcel, Piece piece) {
            return new Held(
                    parcel,
                    Hashes.key(piece.key()),
                    Exclusions.sessionsOf(piece.file()).map(Hashes::key).toList(),
                    keyOfTitle(piece.title()),
                    piece.from(),
                    piece.before(),
                    piece.to(),
                    piece.upTo(),
                    piece.segments());
        }
    }

    record Drawer(List<Held> pieces) {}

    /** The pieces are kept in this many files, so that a new turn reads and writes only a few of them. */
    private static final int DRAWERS = 256;

    final Map<String, Note> parcels = new TreeMap<>();
    final Map<String, Linking.Computer> computers = new TreeMap<>();

    @Nullable
    String problem;

    private final Home home;
    private final Publisher publisher;
    private final Map<Integer, Set<Held>> drawers = new HashMap<>();
    private final Set<Integer> changed = new HashSet<>();
    private Stored saved;

    Known(Home home, Publisher publisher) throws IOException {
        this.home = home;
        this.publisher = publisher;
        saved = Json.read(home.path(HomeFile.LINK_PARCELS), Stored.class).orElse(new Stored(Map.of(), Map.of(), null));
        parcels.putAll(saved.parcels());
        computers.putAll(saved.computers());
        problem = saved.problem();
    }

    static long idOf(String parcel) {
        return HexFormat.fromHexDigitsToLong(parcel, parcel.indexOf('/') + 1, parcel.length());
    }

    void add(String name, Parcel parcel, long size, Set<Long> waitingFor, @Nullable Long leftOutUnder)
            throws IOException {
        for (Piece piece : parcel.pieces()) {
            Held held = Held.of(name, piece);
            drawer(drawerOf(held.file())).add(held);
            changed.add(drawerOf(held.file()));
        }
        parcels.put(
                name,
                new Note(
                        size,
                        !parcel.pieces().isEmpty(),
                        parcel.tombstones() != null && parcel.pieces().isEmpty(),
                        parcel.forgetting(),
                        new TreeSet<>(waitingFor),
                        leftOutUnder));
        computers.merge(
                name.substring(0, name.indexOf('/')),
                new Linking.Computer(parcel.computer(), parcel.time()),
                BinaryOperator.maxBy(Comparator.comparing(Linking.Computer::lastHeard)));
    }

    List<Held> piecesOf(String key) throws IOException {
        long file = Hashes.key(key);
        return drawer(drawerOf(file)).stream()
                .filter(held -> held.file() == file && parcels.containsKey(held.parcel()))
                .toList();
    }

    List<Held> allPieces() throws IOException {
        var all = new ArrayList<Held>();
        for (int number = 0; number < DRAWERS; number++) {
            all.addAll(drawer(number));
        }
        return all;
    }

    /** A piece counts only once its parcel is noted, so the pieces are written first. */
    void save() throws IOException {
        try (Publisher.Batch batch = publisher.batch()) {
            for (int number : changed) {
                var kept = new Drawer(drawer(number).stream()
                        .filter(held -> parcels.containsKey(held.parcel()))
                        .toList());
                batch.add(fileOf(number), out -> out.write(Json.MAPPER.writeValueAsBytes(kept)));
            }
            batch.commit();
        }
        changed.clear();
        var now = new Stored(new TreeMap<>(parcels), new TreeMap<>(computers), problem);
        if (!now.equals(saved)) {
            Json.write(publisher, home.path(HomeFile.LINK_PARCELS), now);
            saved = now;
        }
    }

    private static int drawerOf(long file) {
        return Math.floorMod(file, DRAWERS);
    }

    private Set<Held> drawer(int number) throws IOException {
        Set<Held> drawer = drawers.get(number);
        if (drawer == null) {
            drawer = new LinkedHashSet<>(
                    Json.read(fileOf(number), Drawer.class).map(Drawer::pieces).orElse(List.of()));
            drawers.put(number, drawer);
        }
        return drawer;
    }

    private Path fileOf(int drawer) {
        return home.path(HomeFile.LINK_PIECES).resolve(drawer + ".json");
    }
}
