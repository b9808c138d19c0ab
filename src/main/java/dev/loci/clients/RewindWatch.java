package dev.loci.clients;

import dev.loci.disk.Hashes;
import java.util.ArrayList;
import java.util.List;

/**
 * Notices rewinds. A rewind removes nothing: the next prompt just takes as its parent a record from before an earlier
 * prompt. So it is enough to remember, for each live prompt, the few records that led up to it.
 */
public final class RewindWatch {
    /** Stands for the id of what comes before the first record. */
    public static final String START = "\0";

    private static final int LEAD_UP = 8;
    private static final int MOST_TURNS = 2_000;

    private record Turn(long ordinal, List<Long> leadUp) {}

    private final List<Turn> live = new ArrayList<>();
    private final List<Long> latest = new ArrayList<>();

    public void passed(String id) {
        if (!id.isEmpty()) {
            latest.add(Hashes.key(id));
            if (latest.size() > LEAD_UP) {
                latest.removeFirst();
            }
        }
    }

    /** Whether a turn of this file ended at that record. */
    public boolean knows(String id) {
        Long key = Hashes.key(id);
        return latest.contains(key) || turnAfter(key) >= 0;
    }

    /** For a client that can start a branch with any record, and not only with a prompt. */
    public void branchOff(String parentId, Transcript transcript) {
        Long parent = Hashes.key(parentId);
        int undone = parentId.isEmpty() || latest.contains(parent) ? -1 : turnAfter(parent);
        if (undone >= 0) {
            transcript.rewind(live.get(undone).ordinal());
            latest.clear();
            latest.addAll(live.get(undone).leadUp());
            live.subList(undone, live.size()).clear();
        }
    }

    public void begin(String parentId, Transcript transcript) {
        branchOff(parentId, transcript);
        live.add(new Turn(transcript.ordinal(), List.copyOf(latest)));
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
