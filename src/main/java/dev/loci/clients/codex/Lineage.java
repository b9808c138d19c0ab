package dev.loci.clients.codex;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loci.clients.Fields;
import dev.loci.disk.Hashes;
import dev.loci.model.Role;
import tools.jackson.databind.JsonNode;

/**
 * Tells a thread's own turns from those copied from its parent, and gives each entry a key that its copies share.
 *
 * <p>Copies get new timestamps, and events have no ids. But turn ids survive the copy, and so does the time
 * at which the turn began, which most ids hold too. Where there are none, a message is known by all the messages before it.
 */
final class Lineage {
    private static final int UUID_TIME_LENGTH = 13;

    private final String thread;
    private String scope;
    private long chain;
    private boolean pastHeaders;
    private boolean hasCopies;
    private boolean inheriting;
    private long firstOwnOrdinal;

    @JsonCreator
    public Lineage(@JsonProperty("thread") String thread) {
        this.thread = thread;
        this.scope = thread;
    }

    /** A fork starts with its own header and then its ancestors', oldest last. */
    void header(JsonNode header) {
        if (!pastHeaders) {
            String id = Fields.text(header, "id");
            String parent = Fields.text(header, "forked_from_id");
            scope = !parent.isEmpty() && !header.has("history_base") ? parent : id.isEmpty() ? scope : id;
            hasCopies |= !id.isEmpty() && !id.equals(thread) && isTimeOrdered(thread);
            firstOwnOrdinal = Math.max(firstOwnOrdinal, Fields.number(header, "subagent_history_start_ordinal"));
        }
    }

    /** @param startedAt in seconds, or 0 if it is not recorded */
    void turnStarted(String turn, long startedAt) {
        pastHeaders = true;
        if (hasCopies && isTimeOrdered(turn)) {
            inheriting = millisOf(turn) < millisOf(thread);
            hasCopies = inheriting;
        } else if (hasCopies) {
            // Within the thread's first second it cannot be told, and then the keys show the copies.
            inheriting = startedAt > 0 && startedAt < millisOf(thread) / 1000;
        }
        if (Fields.isUuid(turn) && !turn.equals(scope)) {
            scope = turn;
            chain = 0;
        }
    }

    /** Whether the record is known to be a copy. False means only that this file alone cannot tell. */
    boolean isInherited(long ordinal) {
        return firstOwnOrdinal > 0 ? ordinal < firstOwnOrdinal : inheriting;
    }

    long messageKey(Role role, String text) {
        pastHeaders = true;
        chain = nextKey(role, text);
        return chain;
    }

    long nextKey(Role role, String text) {
        return Hashes.key(scope, Long.toString(chain), role.name(), text);
    }

    private static long millisOf(String timeOrdered) {
        return Long.parseLong(timeOrdered.substring(0, UUID_TIME_LENGTH).replace("-", ""), 16);
    }

    long callKey(String callId) {
        return Hashes.key(scope, Long.toString(chain), callId);
    }

    private static boolean isTimeOrdered(String id) {
        return Fields.isUuid(id) && id.charAt(UUID_TIME_LENGTH + 1) == '7';
    }
}
