package dev.loci.web;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What came of a form, or what else the next page should say first.
 *
 * @param undo is posted to take it back, with its query as the form
 */
public record Notice(Tone tone, String text, @Nullable Address undo) {
    /** Green, amber or red. */
    public enum Tone {
        GOOD,
        STALE,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Notice done(String text) {
        return new Notice(Tone.GOOD, text, null);
    }

    static Notice undoable(String text, Address undo) {
        return new Notice(Tone.GOOD, text, undo);
    }

    static Notice warning(String text) {
        return new Notice(Tone.STALE, text, null);
    }

    static Notice failed(String text) {
        return new Notice(Tone.FAILED, text, null);
    }
}
