package dev.loci.clients.claude;

import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import java.util.ArrayList;
import java.util.List;

/**
 * Notices rewinds. A rewind removes nothing: the next prompt just takes as its parent a record from before an earlier
 * prompt. So it is enough to remember, for each live prompt, the few records that led up to it.
 */
final class RewindWatch {
    private static final int LEAD_UP = 8;
    private static final int MOST_TURNS = 2_000;

    private record Turn(long ordinal, List<Long> leadUp) {}

    private final List<Turn> live = new ArrayList<>();
    private final List<Long> latest = new ArrayList<>();

    void passed(String id) {
        if (!id.isEmpty()) {
            latest.add(Hashes.key(id));
            if (latest.size() > LEAD_UP) {
                latest.removeFirst();
            }
        }
    }

    /** Whether a turn of this file ended at that record. */
    boolean knows(String id) {
        Long key = Hashes.key(id);
        return latest.contains(key) || turnAfter(key) >= 0;
    }

    void begin(String parentId, Transcript transcript) {
        Long parent = Hashes.key(parentId);
        int undone = parentId.isEmpty() || latest.contains(parent) ? -1 : turnAfter(parent);
        List<Long> leadUp = List.copyOf(latest);
        if (undone >= 0) {
            transcript.rewind(live.get(undone).ordinal());
            leadUp = live.get(undone).leadUp();
            live.subList(undone, live.size()).clear();
        }
        live.add(new Turn(transcript.ordinal(), leadUp));
        latest.clear();
        if (live.size() > MOST_TURNS) {
            live.removeFirst();
        }
    }

    private int turnAfter(Long record) {
        for (int turn = live.size() - 1; turn >= 0; turn--) {
            if (live.get(turn).leadUp().contains(record)) {
                return turn;
            }
        }
        return -1;
    }
}
