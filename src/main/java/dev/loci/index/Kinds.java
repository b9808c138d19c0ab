package dev.loci.index;

import dev.loci.model.Body;
import dev.loci.model.Entry;
import org.jspecify.annotations.Nullable;

/** An entry's sort in one byte: a message's form or the kind of tool call, and whether a subagent produced it. */
@SuppressWarnings("EnumOrdinal") // The index is a cache: reordering an enum only means raising Schema.VERSION.
final class Kinds {
    private static final Body.Form[] FORMS = Body.Form.values();
    private static final int COMMAND = 16;
    private static final int EDIT = 17;
    private static final int CALL = 18;
    private static final int SUBAGENT = 64;

    private Kinds() {}

    static byte of(Entry entry) {
        int kind = switch (entry.body()) {
            case Body.Message message -> message.form().ordinal();
            case Body.Command _ -> COMMAND;
            case Body.Edit _ -> EDIT;
            case Body.Call _ -> CALL;
        };
        return (byte) (entry.subagent() ? kind | SUBAGENT : kind);
    }

    /** Null for a tool call. */
    static Body.@Nullable Form form(byte kind) {
        return (kind & ~SUBAGENT) < FORMS.length ? FORMS[kind & ~SUBAGENT] : null;
    }

    static boolean isCommand(byte kind) {
        return (kind & ~SUBAGENT) == COMMAND;
    }

    static boolean isSubagent(byte kind) {
        return (kind & SUBAGENT) != 0;
    }
}
