package dev.loci.restore;

import java.util.Locale;

/** What became of one file. Its JSON is a promise to scripts. */
public record RestoredFile(String path, long bytes, Outcome outcome) {
    /** How the file at the path relates to the stored one. */
    public enum Outcome {
        /** It was missing, or lacked turns from another computer, and has been written. */
        RESTORED,
        /** The client still had it, perhaps with later turns. */
        PRESENT,
        /** The client has other content there, which was left alone. */
        DIFFERENT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
