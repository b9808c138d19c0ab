package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.vault.Incoming;
import dev.loci.vault.Kept;
import dev.loci.vault.Manifest;
import dev.loci.vault.Revision;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.input.BoundedInputStream;

/** Fits a parcel's pieces onto the vault's originals. The caller holds the write lock. */
final class Arrivals {
    /**
     * What became of a parcel.
     *
     * @param gained the originals that are new or longer
     * @param waitingFor those of which an earlier piece has yet to come
     */
    record Taken(Set<String> gained, Set<Long> waitingFor, boolean leftOut) {}

    private final Vault vault;
    private final Homebound homebound;

    Arrivals(Vault vault, Homebound homebound) {
        this.vault = vault;
        this.homebound = homebound;
    }

    Taken take(Parcel.Reader reader) throws IOException {
        Tombstones tombstones = vault.tombstones();
        var gained = new HashSet<String>();
        var waiting = new HashSet<Long>();
        boolean leftOut = false;
        try (VaultWriter writer = vault.writer()) {
            for (Piece piece : reader.contents().pieces()) {
                byte[] bytes = reader.bytesOf(piece);
                boolean excluded = homebound.covers(piece);
                leftOut |= excluded;
                if (excluded || tombstones.over(piece.file()).isPresent()) {
                    continue;
                }
                if (piece.from() > 0) {
                    writer.commit();
                }
                Optional<Incoming.Opener> start = startOf(piece);
                if (start.isEmpty()) {
                    waiting.add(Hashes.key(piece.key()));
                } else if (writer.adopt(whole(piece, start.get(), bytes)).change() != Kept.Change.UNCHANGED) {
                    gained.add(piece.key());
                }
            }
            writer.commit();
        }
        return new Taken(gained, waiting, leftOut);
    }

    private static Incoming whole(Piece piece, Incoming.Opener start, byte[] bytes) {
        return new Incoming(
                piece.file(),
                piece.folder(),
                piece.project(),
                piece.title(),
                piece.begun(),
                Incoming.pathOf(piece.path()),
                piece.to(),
                piece.modified(),
                false,
                piece.altered(),
                () -> new SequenceInputStream(start.open(), new ByteArrayInputStream(bytes)));
    }

    /** The bytes that come before the piece, if a revision here has them. */
    private Optional<Incoming.Opener> startOf(Piece piece) throws IOException {
        if (piece.from() == 0) {
            return Optional.of(InputStream::nullInputStream);
        }
        for (Revision revision : vault.manifest(piece.key())
                .map(Manifest::revisions)
                .orElse(List.of())
                .reversed()) {
            if (revision.bytes() >= piece.from()
                    && Prefixes.of(vault, revision, new TreeSet<>(List.of(piece.from())))
                            .containsValue(piece.before())) {
                return Optional.of(() -> BoundedInputStream.builder()
                        .setInputStream(vault.open(revision, 0))
                        .setMaxCount(piece.from())
                        .get());
            }
        }
        return Optional.empty();
    }
}
