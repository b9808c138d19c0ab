package dev.loci.clients;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Cuts a transcript's bytes into records, and can go on from where another has stopped. */
public interface Splitter {
    int LONGEST_RECORD = 64 << 20;
    String TOO_LONG = "longer than the limit of " + (LONGEST_RECORD >> 20) + " MiB";

    /**
     * How far a file has been read.
     *
     * @param line the number of the line that {@code offset} is in
     * @param charset how the file is encoded, which only its first bytes tell
     */
    record Position(long offset, long line, String charset) {
        public static final Position START = new Position(0, 1, "UTF-8");
    }

    /** Is given what is found. */
    interface Listener {
        void record(JsonRecord record) throws IOException;

        void problem(long line, String what);

        boolean wantsMore(long offset);
    }

    /** For a document that is a list of records, or an object that has one in that field. */
    static Splitter ofList(String field, Set<String> unreadFields) {
        return new JsonList(field, unreadFields);
    }

    /** Reads {@code in}, which stands at {@code start}. */
    void read(InputStream in, Position start, Listener listener) throws IOException;

    /** Where to go on. After a failed read, that is the end of the last record that the listener was given. */
    Position position();
}
