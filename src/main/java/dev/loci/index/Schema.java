package dev.loci.index;

import dev.loci.redact.RulesVersion;

/** The names of the index's fields. */
final class Schema {
    /** Raise it whenever readers, analysis or the layout change: an index of another version is built again. */
    static final String VERSION = "8/" + RulesVersion.CURRENT;

    /** Term on every document: its source's id, for deleting. */
    static final String OWNER = "owner";

    /** Term on a source's own document: its id. */
    static final String SOURCE = "source";

    /** Doc value on a source's document: the {@link Source}. */
    static final String SOURCE_FACTS = "source_facts";

    /** Doc value on a source's document: as much as {@link Holdings} needs to tell whether it is up to date. */
    static final String SOURCE_MARK = "source_mark";

    /** Stored on a source's document: the saved reading. */
    static final String READING = "reading";

    /** Doc value on every passage: its {@link Row}. */
    static final String ROW = "row";

    /** Stored on an entry's first passage: the whole entry. */
    static final String ENTRY = "entry";

    /** Term on a message's first passage: the client's id for it. */
    static final String MESSAGE_ID = "message_id";

    /** The words of a message's passage. */
    static final String TEXT = "text";

    /** The words of a command, edit or other call, apart so that they do not skew how rare a word of conversation is. */
    static final String TOOL_TEXT = "tool_text";

    /** Term on an entry's first passage: the git branch that it was on. */
    static final String BRANCH = "branch";

    /** Terms on an edit's first passage: its paths. */
    static final String EDITED = "edited";

    private Schema() {}

    static String pathTerm(String path) {
        return path.replace('\\', '/');
    }

    static String term(long sourceId) {
        return Long.toHexString(sourceId);
    }
}
