package dev.loci.link;

import static java.util.Objects.requireNonNull;

import dev.loci.capture.Capture;
import dev.loci.disk.Hashes;
import dev.loci.model.Progress;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The first half of a round: takes in the parcels that this computer has not read. */
final class Receiving {
    /** {@code unreadable} are still arriving, damaged, or sealed under another key. */
    record Received(int originals, int facts, Set<String> unreadable) {}

    private final Round round;
    private final Known known;
    private final Vault vault;
    private final Map<String, Long> listed;
    private final Map<String, Parcel> fresh = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();
    private final Set<String> gained = new HashSet<>();

    Receiving(Round round, Map<String, Long> listed) {
        this.round = round;
        this.known = round.known();
        this.vault = round.stores().vault();
        this.listed = listed;
    }

    /** Reads what the new parcels say they hold. It changes nothing. */
    void look() throws IOException {
        open(listed.keySet().stream()
                .filter(name -> !known.parcels.containsKey(name))
                .toList());
        Set<Long> arriving = fresh.values().stream()
                .flatMap(parcel -> parcel.pieces().stream())
                .map(piece -> Hashes.key(piece.key()))
                .collect(Collectors.toSet());
        open(known.parcels.entrySet().stream()
                .filter(parcel -> !Collections.disjoint(parcel.getValue().waitingFor(), arriving))
                .map(Map.Entry::getKey)
                .toList());
    }

    boolean canReadAny() {
        return !fresh.isEmpty() || !known.parcels.isEmpty();
    }

    /** All that the new parcels' senders have forgotten. It has to be forgotten here before anything is taken. */
    Tombstones forgotten() {
        return fresh.values().stream()
                .map(Parcel::tombstones)
                .filter(Objects::nonNull)
                .map(stored -> new Tombstones(stored.items(), stored.texts()))
                .reduce(Tombstones.NONE, Tombstones::and);
    }

    Received take() throws IOException {
        Facts.Merged merged = round.facts()
                .merge(fresh.entrySet().stream()
                        .flatMap(parcel -> parcel.getValue().facts().stream()
                                .map(fact -> new Facts.Arrived(fact, parcel.getKey())))
                        .toList());
        List<String> withPieces = new ArrayList<>();
        for (var parcel : fresh.entrySet().stream()
                .sorted(Comparator.comparing(each -> each.getValue().time()))
                .toList()) {
            if (parcel.getValue().pieces().isEmpty()) {
                note(parcel.getKey(), Set.of(), merged.leftOut().get(parcel.getKey()));
            } else {
                withPieces.add(parcel.getKey());
            }
        }
        if (!withPieces.isEmpty()) {
            takePieces(withPieces, round.capture());
        }
        known.save();
        return new Received(gained.size(), merged.changed(), unreadable);
    }

    private void takePieces(List<String> parcels, Capture capture) throws IOException {
        Progress progress = round.caller().progress();
        Path folder = round.depot().fetch(List.of());
        capture.exclusively(
                progress,
                () -> round.homebound()
                        .note(fresh.values().stream()
                                .flatMap(parcel -> parcel.pieces().stream())
                                .toList()));
        List<String> left = new ArrayList<>(parcels);
        // Clocks differ, so a parcel may be tried before the one that it goes on from.
        for (int[] gains = {1}; gains[0] > 0; ) {
            gains[0] = 0;
            for (String name : List.copyOf(left)) {
                progress.report("Taking in conversations", parcels.size() - left.size(), parcels.size());
                capture.exclusively(progress, () -> {
                    Optional<Arrivals.Taken> taken = takeOne(folder, name);
                    gains[0] += taken.map(each -> each.gained().size()).orElse(0);
                    if (taken.filter(each -> !each.waitingFor().isEmpty()).isEmpty()) {
                        left.remove(name);
                    }
                });
            }
        }
    }

    private Optional<Arrivals.Taken> takeOne(Path folder, String name) throws IOException {
        try (var reader = new Parcel.Reader(round.seal(), folder, name)) {
            Arrivals.Taken taken = new Arrivals(vault, round.homebound()).take(reader);
            gained.addAll(taken.gained());
            Tombstones tombstones = vault.tombstones();
            if (!taken.gained().isEmpty() && requireNonNull(fresh.get(name)).forgetting() != tombstones.digest()) {
                round.capture().overwriteForgottenTurns();
            }
            note(name, taken.waitingFor(), taken.leftOut() ? round.homebound().basis() : null);
            return Optional.of(taken);
        } catch (Parcel.Unreadable e) {
            unreadable.add(name);
            return Optional.empty();
        }
    }

    private void note(String name, Set<Long> waitingFor, @Nullable Long leftOutUnder) throws IOException {
        known.add(name, requireNonNull(fresh.get(name)), requireNonNull(listed.get(name)), waitingFor, leftOutUnder);
    }

    private void open(List<String> names) throws IOException {
        Path folder = round.depot().fetch(names);
        for (String name : names) {
            try (var reader = new Parcel.Reader(round.seal(), folder, name)) {
                fresh.put(name, reader.contents());
            } catch (Parcel.Unreadable e) {
                unreadable.add(name);
            }
        }
    }
}
