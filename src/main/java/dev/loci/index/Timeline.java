package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.model.Body;
import dev.loci.model.Role;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A view's passages as numbers, session by session and in the order they were said, so that a passage's neighbours are
 * the numbers next to its own. Copies are left out.
 */
public final class Timeline {
    public static final int NONE = -1;

    private final Entries entries;
    private final int[] firstOfEntry;
    private final int[] firstOfSession;
    private final int[] entry;
    private final int[] session;
    private final short[] length;
    private final long[] key;
    private final BitSet personal;
    private final BitSet narration;
    private final long[] sessionLength;
    private final long[] personalLength;

    Timeline(Catalog catalog, Entries entries, boolean withTools) {
        this.entries = entries;
        personal = new BitSet();
        narration = new BitSet();
        firstOfEntry = new int[entries.count()];
        Arrays.fill(firstOfEntry, NONE);
        firstOfSession = new int[catalog.sessions().size() + 1];
        int size = 0;
        for (Session each : catalog.sessions()) {
            for (int source : each.sources()) {
                size = number(source, size, withTools);
            }
            firstOfSession[each.number() + 1] = size;
        }
        session = new int[size];
        for (int number = 0; number < sessions(); number++) {
            Arrays.fill(session, firstOfSession[number], firstOfSession[number + 1], number);
        }
        entry = new int[size];
        length = new short[size];
        key = new long[size];
        sessionLength = new long[sessions()];
        personalLength = new long[sessions()];
        PassageFacts facts = entries.passages();
        for (int document = 0; document < facts.key.length; document++) {
            int passage = ofDocument(document);
            if (passage != NONE) {
                entry[passage] = entries.ofDocument(document);
                length[passage] = facts.length[document];
                key[passage] = facts.key[document];
                sessionLength[session[passage]] += length[passage];
                personalLength[session[passage]] += personal.get(passage) ? length[passage] : 0;
            }
        }
    }

    Timeline(CacheFile.In in, Entries entries) {
        this.entries = entries;
        firstOfEntry = in.ints();
        firstOfSession = in.ints();
        entry = in.ints();
        session = in.ints();
        length = in.shorts();
        key = in.longs();
        personal = in.bits();
        narration = in.bits();
        sessionLength = in.longs();
        personalLength = in.longs();
    }

    void save(CacheFile.Out out) {
        out.ints(firstOfEntry);
        out.ints(firstOfSession);
        out.ints(entry);
        out.ints(session);
        out.shorts(length);
        out.longs(key);
        out.bits(personal);
        out.bits(narration);
        out.longs(sessionLength);
        out.longs(personalLength);
    }

    /** The characters of a session's passages: all of them, or the person's. */
    long lengthOf(int session, boolean personalOnly) {
        return personalOnly ? personalLength[session] : sessionLength[session];
    }

    /** Numbers a source's passages from {@code first}, and gives the next free number. */
    private int number(int source, int first, boolean withTools) {
        int next = first;
        int unanswered = NONE;
        for (int each = entries.firstOf(source); each < entries.firstOf(source + 1); each++) {
            Body.Form form = entries.form(each);
            if (entries.isCopy(each) || (form == null && !withTools)) {
                continue;
            }
            firstOfEntry[each] = next;
            next += entries.passages().pieces[each];
            if (form == null) {
                continue;
            }
            if (form.role() == Role.USER) {
                personal.set(firstOfEntry[each], next);
            } else if (unanswered != NONE && form != Body.Form.QUESTION) {
                narration.set(unanswered);
            }
            narration.set(each, form == Body.Form.REMARK);
            unanswered = form == Body.Form.REPLY ? each : NONE;
        }
        return next;
    }

    int ofDocument(int document) {
        int owner = entries.ofDocument(document);
        return owner < 0 || firstOfEntry[owner] == NONE
                ? NONE
                : firstOfEntry[owner] + entries.passages().piece[document];
    }

    public int size() {
        return entry.length;
    }

    public int sessions() {
        return firstOfSession.length - 1;
    }

    /** The first passage of a session; the next session's first is the end. */
    public int firstOf(int session) {
        return firstOfSession[session];
    }

    /** Its session's place in {@link Catalog#sessions}. */
    public int session(int passage) {
        return session[passage];
    }

    public int entry(int passage) {
        return entry[passage];
    }

    /** Which of its entry's {@link Passages} it is, from 0. */
    public int piece(int passage) {
        return passage - firstOfEntry[entry[passage]];
    }

    /** In characters. */
    public int length(int passage) {
        return length[passage];
    }

    /** The same for passages with the same text. */
    public long key(int passage) {
        return key[passage];
    }

    public long millis(int passage) {
        return entries.millis(entry[passage]);
    }

    /** Whether the person said it. */
    public boolean isPersonal(int passage) {
        return personal.get(passage);
    }

    /** Whether the agent said it on the way to a later reply. */
    public boolean isNarration(int passage) {
        return narration.get(entry[passage]);
    }

    /** Whether it is off the conversation's main line: said by a subagent, or taken back. */
    public boolean isSideline(int passage) {
        return entries.isSubagent(entry[passage]) || entries.isUndone(entry[passage]);
    }

    /** The passage that many places on, or back if negative; {@link #NONE} beyond its session. */
    public int neighbour(int passage, int steps) {
        int other = passage + steps;
        return other >= 0 && other < session.length && session[other] == session[passage] ? other : NONE;
    }

    /** The start of the agent's last word on what the person said here; {@link #NONE} if they spoke again first. */
    public int reply(int passage) {
        int reply = NONE;
        for (int next = neighbour(passage, 1);
                next != NONE && (entry[next] == entry[passage] || !isPersonal(next) || isSideline(next));
                next = neighbour(next, 1)) {
            if (piece(next) == 0 && !isSideline(next) && entries.isMessage(entry[next])) {
                reply = next;
            }
        }
        return reply;
    }

    /** The start of what the person last said, up to this passage; {@link #NONE} if nothing yet. */
    public int prompt(int passage) {
        int said = personal.previousSetBit(passage);
        return said < firstOfSession[session[passage]] ? NONE : firstOfEntry[entry[said]];
    }
}
