package dev.loci.forget;

import java.util.Locale;

/**
 * Where something that is to be forgotten occurs. Its JSON is a promise to scripts.
 *
 * @param path of a file or folder, or the address of a remote
 * @param remedy what the person can do about it
 */
public record Place(Kind kind, String path, long count, String remedy) {
    /** What sort of place it is. */
    public enum Kind {
        /** A file that Loci keeps. */
        FILE,
        /** The name of such a file. */
        NAME,
        /** Such a file that cannot be read, so that nothing is known of it. */
        UNREADABLE,
        CLIENT_FILE,
        GIT_HISTORY,
        REMOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
