package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.apache.commons.io.IOUtils;

/** The second half of a round: sends what the place lacks, and then takes outdated parcels away. */
final class Sending {
    private static final long BYTES_PER_PARCEL = 4 * Unsent.LARGEST_PIECE;
    private static final int FACTS_PER_PARCEL = 1000;

    /** A computer with nothing to send still says this often that it is there. */
    private static final Duration LONGEST_SILENCE = Duration.ofHours(12);

    record Sent(int originals, long bytes, int facts) {}

    private final Round round;
    private final Known known;
    private final Vault vault;
    private final Tombstones tombstones;
    private final Set<String> counting = new HashSet<>();

    Sending(Round round, Tombstones tombstones) {
        this.round = round;
        this.known = round.known();
        this.vault = round.stores().vault();
        this.tombstones = tombstones;
    }

    /** {@code broken} are parcels of this computer's that it never finished. */
    Sent run(Set<String> broken, Predicate<String> reviewStaysHome) throws IOException {
        Set<String> outdated = new HashSet<>(broken);
        outdated.addAll(Outdated.byForgetting(known, vault, tombstones));
        outdated.addAll(Outdated.byNumber(known, round.link().computer()));
        counting.addAll(known.parcels.keySet());
        counting.removeAll(outdated);

        int facts = sendFacts(round.facts().unsent(counting, reviewStaysHome));
        var unsent = new Unsent(vault, known, round.homebound(), counting);
        List<Unsent.Outgoing> pieces = unsent.find(round.caller().warnings());
        long bytes = sendPieces(pieces);
        unsent.allSent(round.stores().publisher());

        round.depot().delete(outdated);
        known.parcels.keySet().removeAll(outdated);
        known.save();
        return new Sent(
                (int) pieces.stream().map(each -> each.piece().key()).distinct().count(), bytes, facts);
    }

    /** Gives an empty place its first parcel, by which it is known from one that is not mounted. */
    void announce() throws IOException {
        sendFacts(List.of());
    }

    /** The tombstones go first, so that a round that is cut short has at least told what is forgotten. */
    private int sendFacts(List<Fact> facts) throws IOException {
        Linking.Computer self = known.computers.get(round.link().computer());
        boolean told = known.parcels.entrySet().stream()
                .anyMatch(parcel ->
                        counting.contains(parcel.getKey()) && parcel.getValue().hasTombstones());
        if (!told
                || self == null
                || !self.name().equals(round.link().name())
                || self.lastHeard().plus(LONGEST_SILENCE).isBefore(now())) {
            send(!told, List.of(), List.of());
        }
        for (List<Fact> some :
                facts.stream().gather(Gatherers.windowFixed(FACTS_PER_PARCEL)).toList()) {
            round.facts().sent(some, send(false, some, List.of()));
        }
        return facts.size();
    }

    private long sendPieces(List<Unsent.Outgoing> pieces) throws IOException {
        long all = 0;
        long bytes = 0;
        int first = 0;
        for (int at = 0; at < pieces.size(); at++) {
            bytes += pieces.get(at).piece().to() - pieces.get(at).piece().from();
            if (bytes >= BYTES_PER_PARCEL || at + 1 == pieces.size()) {
                round.caller().progress().report("Sending conversations", first, pieces.size());
                List<Unsent.Outgoing> some = pieces.subList(first, at + 1);
                // Ahead of the tombstones, overwritten bytes would pass for another ending of the conversation.
                send(some.stream().anyMatch(each -> each.piece().altered()), List.of(), some);
                all += bytes;
                bytes = 0;
                first = at + 1;
            }
        }
        return all;
    }

    private String send(boolean withTombstones, List<Fact> facts, List<Unsent.Outgoing> pieces) throws IOException {
        String name = round.link().computer() + "/" + Hashes.randomHex();
        var parcel = new Parcel(
                Parcel.FORMAT,
                round.link().name(),
                now(),
                tombstones.digest(),
                withTombstones ? new Tombstones.Stored(tombstones.items(), tombstones.texts()) : null,
                facts,
                pieces.stream().map(Unsent.Outgoing::piece).toList());
        long size = round.depot().put(name, file -> {
            try (OutputStream out = round.seal().closing(file, name)) {
                parcel.writeTo(out);
                for (Unsent.Outgoing each : pieces) {
                    try (InputStream in =
                            vault.open(each.revision(), each.piece().from())) {
                        IOUtils.copyLarge(
                                in, out, 0, each.piece().to() - each.piece().from());
                    }
                }
            }
        });
        known.add(name, parcel, size, Set.of(), null);
        known.save();
        counting.add(name);
        return name;
    }

    private Instant now() {
        return round.caller().environment().clock().instant();
    }
}
