package dev.loci.link;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Hashes;
import dev.loci.model.SessionId;
import dev.loci.vault.Revision;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the parcels that are to leave the place. What they hold and is still wanted is sent again before they go. */
final class Outdated {
    /** Every round lists the place, so a computer's many small parcels are put together. */
    private static final int MOST_SMALL_PARCELS = 100;

    private static final long SMALL = 1 << 20;

    private Outdated() {}

    /** Those of any computer that may hold something forgotten. The others are noted as clean. */
    static Set<String> byForgetting(Known known, Vault vault, Tombstones tombstones) throws IOException {
        long digest = tombstones.digest();
        Set<String> outdated = new HashSet<>();
        Set<String> doubtful = new HashSet<>();
        // Memories are small, and an earlier version of any of them may hold a text.
        known.parcels.forEach((name, note) -> {
            if (note.cleanFor() != digest) {
                (note.hasPieces() ? doubtful : outdated).add(name);
            }
        });
        if (doubtful.isEmpty()) {
            return outdated;
        }
        Set<Long> sessions = tombstones.holding(Tombstone.Kind.SESSION).stream()
                .flatMap(item -> Stream.concat(Stream.of(item.id()), item.subagents().stream())
                        .map(id -> Hashes.key(new SessionId(requireNonNull(item.client()), id).toString())))
                .collect(Collectors.toSet());
        Map<Long, String> keys =
                vault.manifestStamps().keySet().stream().collect(Collectors.toMap(Hashes::key, key -> key));
        for (Known.Held held : known.allPieces()) {
            String key = keys.get(held.file());
            if (doubtful.contains(held.parcel())
                    && !outdated.contains(held.parcel())
                    && (!Collections.disjoint(held.sessions(), sessions)
                            || (key != null && isOverwritten(vault, key, held)))) {
                outdated.add(held.parcel());
            }
        }
        doubtful.removeAll(outdated);
        doubtful.forEach(name -> known.parcels.computeIfPresent(name, (_, note) -> note.agreeingWith(digest)));
        return outdated;
    }

    private static boolean isOverwritten(Vault vault, String key, Known.Held held) throws IOException {
        return vault.manifest(key).stream()
                .anyMatch(manifest -> manifest.revisions().stream().anyMatch(Revision::altered)
                        || Known.Held.keyOfTitle(manifest.title()) != held.title());
    }

    static Set<String> byNumber(Known known, String computer) {
        Set<String> small = known.parcels.entrySet().stream()
                .filter(parcel -> parcel.getKey().startsWith(computer)
                        && parcel.getValue().size() < SMALL)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return small.size() > MOST_SMALL_PARCELS ? small : Set.of();
    }
}
