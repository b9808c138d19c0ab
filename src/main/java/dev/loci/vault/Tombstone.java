package dev.loci.vault;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.model.ClientId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The note that a session or a memory was forgotten. It holds nothing that was said. Its JSON is a promise to scripts.
 *
 * @param client null for a memory
 * @param subagents the ids of a session's subagents
 * @param reviews the ids of a session's decisions that had been reviewed
 * @param turns the keys of a session's messages, by which its forks' copies are known
 * @param time of the person's last word on it, which decides between two computers' tombstones
 */
public record Tombstone(
        Kind kind,
        @Nullable ClientId client,
        String id,
        String project,
        List<String> subagents,
        List<String> reviews,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Long> turns,
        State state,
        Instant time) {
    public static final Duration GRACE = Duration.ofDays(7);

    /** What was forgotten. */
    public enum Kind {
        SESSION,
        MEMORY,
        /** A project's notes up to the tombstone's time. Its id is the project's wing. */
        BLACKBOARD;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Of two tombstones with the same time, the one whose state is listed later holds. */
    public enum State {
        /** Hidden, but it can be brought back. */
        BINNED,
        ERASED,
        /** Taken back. The tombstone stays, so that an older one in a backup does not forget it again. */
        LIFTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Tombstone {
        requireNonNull(kind, "a tombstone needs a kind");
        requireNonNull(id, "a tombstone needs an id");
        requireNonNull(project, "a tombstone needs a project");
        requireNonNull(state, "a tombstone needs a state");
        requireNonNull(time, "a tombstone needs a time");
        subagents = List.copyOf(requireNonNull(subagents, "a tombstone needs its subagents"));
        reviews = List.copyOf(requireNonNull(reviews, "a tombstone needs its reviews"));
        turns = List.copyOf(requireNonNullElse(turns, List.of()));
    }

    public boolean holds() {
        return state != State.LIFTED;
    }

    public boolean hasExpired(Instant now) {
        return state == State.BINNED && !now.isBefore(time.plus(GRACE));
    }

    /** The person's next word on it. That counts as later even if the clock says otherwise. */
    public Tombstone decided(State next, Instant now) {
        return new Tombstone(
                kind,
                client,
                id,
                project,
                subagents,
                reviews,
                turns,
                next,
                now.isAfter(time) ? now : time.plusMillis(1));
    }

    /** For a listing, which has no use for them. */
    public Tombstone withoutTurns() {
        return new Tombstone(kind, client, id, project, subagents, reviews, List.of(), state, time);
    }

    Tombstone erased() {
        return new Tombstone(kind, client, id, project, subagents, reviews, turns, State.ERASED, time);
    }

    String key() {
        return key(kind, client, id);
    }

    static String key(Kind kind, @Nullable ClientId client, String id) {
        return kind + "/" + client + "/" + id;
    }
}
