package dev.loci.injection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.disk.Hashes;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be told to an agent.
 *
 * @param id what the user mutes it by
 * @param text dated and cited
 * @param covers the ids of other items that tell the same, such as the passages that a decision quotes
 * @param sessionId the conversation that it comes from, if any
 */
public record Item(
        String id,
        Kind kind,
        String text,
        @Nullable String sessionId,
        @JsonIgnore Set<String> covers) {
    static final String HINT_PREFIX = "hint-";
    private static final int ID_DIGITS = 11;

    /** What it was made from. */
    public enum Kind {
        DECISION,
        REJECTION,
        MEMORY,
        PASSAGE,
        FIX,
        HANDOFF,
        HINT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** {@code occasion} tells it from the conversation's other hints. */
    public static Item hint(long occasion, String text) {
        return new Item(HINT_PREFIX + Long.toHexString(occasion), Kind.HINT, text, null, Set.of());
    }

    /** A hint is made for its one occasion, so there is nothing to mute. */
    public static boolean isHint(String id) {
        return id.startsWith(HINT_PREFIX);
    }

    /** Its own id and those that it covers. */
    public Set<String> ids() {
        Set<String> ids = new HashSet<>(covers);
        ids.add(id);
        return ids;
    }

    /** The id of the passage in the record with that hash. */
    public static String idOf(String sha256) {
        return "p" + sha256.substring(0, Math.min(ID_DIGITS, sha256.length()));
    }

    public static String idOfHandoff(String sessionId) {
        return "h" + Hashes.sha256(sessionId).substring(0, ID_DIGITS);
    }

    /** Whether it has the shape of a passage's or a handoff's id, which no list holds. */
    public static boolean isDerivedId(String id) {
        return id.matches("[ph][0-9a-f]{" + ID_DIGITS + "}");
    }
}
