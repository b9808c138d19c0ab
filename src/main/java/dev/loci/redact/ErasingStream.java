package dev.loci.redact;

import dev.loci.disk.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Set;

/** Hands on a stream's bytes once they can no longer turn out to be part of a text that is to be overwritten. */
final class ErasingStream extends InputStream {
    private static final int FIRST_BUFFER = 1 << 10;
    private static final int USUAL_BUFFER = 1 << 16;

    private final InputStream in;
    private final Eraser.Window[] windows;
    private final Set<String> hashes;
    private final int longest;
    private final Letters reader = new Letters(this::add);

    // Rings of the latest letters. A letter's sum is the rolling hash of all letters before it.
    private final int ring;
    private final char[] letters;
    private final long[] sums;
    private final long[] starts;
    private final long[] ends;
    private final Letters.Place[] places;
    private long count;
    private long sum;

    private byte[] buffer = new byte[FIRST_BUFFER];
    private long origin;
    private int given;
    private int settled;
    private int scanned;
    private int filled;
    private boolean ended;
    private long erased;

    ErasingStream(InputStream in, Eraser.Window[] windows, Set<String> hashes) {
        this.in = in;
        this.windows = windows;
        this.hashes = hashes;
        this.longest =
                Arrays.stream(windows).mapToInt(window -> window.length).max().orElseThrow();
        int size = Integer.highestOneBit(longest) * 2;
        this.ring = size - 1;
        this.letters = new char[size];
        this.sums = new long[size];
        this.starts = new long[size];
        this.ends = new long[size];
        this.places = new Letters.Place[size];
    }

    long erased() {
        return erased;
    }

    @Override
    public int read() throws IOException {
        return advance() ? buffer[given++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!advance()) {
            return -1;
        }
        int part = Math.min(length, settled - given);
        System.arraycopy(buffer, given, into, at, part);
        given += part;
        return part;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean advance() throws IOException {
        while (given == settled && !ended) {
            makeRoom();
            int read = in.read(buffer, filled, buffer.length - filled);
            ended = read < 0;
            filled += Math.max(0, read);
            int until = ended ? filled : filled - Letters.LOOKAHEAD;
            while (scanned < until) {
                scanned = reader.step(buffer, scanned, filled, origin);
            }
            if (ended) {
                settled = filled;
            } else {
                settled = count == 0
                        ? scanned - reader.pending()
                        : (int) (starts[slot(Math.max(0, count - longest))] - origin);
            }
        }
        return given < settled;
    }

    private void makeRoom() {
        boolean grow = filled == buffer.length && (buffer.length < USUAL_BUFFER || given < buffer.length / 2);
        byte[] next = grow ? new byte[buffer.length * 2] : buffer;
        System.arraycopy(buffer, given, next, 0, filled - given);
        buffer = next;
        origin += given;
        scanned -= given;
        filled -= given;
        given = 0;
        settled = 0;
    }

    private void add(char letter, long start, long end, Letters.Place place) {
        int slot = slot(count++);
        letters[slot] = letter;
        sums[slot] = sum;
        starts[slot] = start;
        ends[slot] = end;
        places[slot] = place;
        sum = sum * Fingerprint.BASE + letter;
        for (Eraser.Window window : windows) {
            long first = count - window.length;
            if (first >= 0 && window.mayMatch(sum - sums[slot(first)] * window.power)) {
                eraseIfKnown(first);
            }
        }
    }

    /** A match that takes in a record's punctuation, or is a number, must leave valid JSON behind. */
    private void eraseIfKnown(long first) {
        var text = new StringBuilder();
        boolean quotes = false;
        for (long letter = first; letter < count; letter++) {
            text.append(letters[slot(letter)]);
            quotes |= places[slot(letter)] == Letters.Place.QUOTE;
        }
        if (!hashes.contains(Hashes.sha256(text.toString()))) {
            return;
        }
        erased++;
        CodeUnitLayout units = reader.units();
        boolean structure = quotes || text.chars().allMatch(ErasingStream::isDigit);
        for (long letter = first; letter < count; letter++) {
            int slot = slot(letter);
            int from = (int) (starts[slot] - origin);
            int to = (int) (ends[slot] - origin);
            int last = units.read(buffer, to - units.width);
            if (letter == first && units.read(buffer, from) == '\\' && isPlainAfterBackslashes(from, to)) {
                from = to - units.width;
            }
            if (structure && places[slot] != Letters.Place.INSIDE_STRING) {
                if (last > Byte.MAX_VALUE || Character.isLetterOrDigit(last)) {
                    units.fill(buffer, from, to, isDigit(letters[slot]) ? '1' : 'X');
                }
            } else if (last != '\n' && last != '\r') {
                units.fill(buffer, from, to, 'X');
            }
        }
    }

    /** Then the backslashes before a text are not part of it. */
    private boolean isPlainAfterBackslashes(int from, int to) {
        CodeUnitLayout units = reader.units();
        return to - from > units.width
                && units.read(buffer, to - 2 * units.width) == '\\'
                && "\"/bfnrtu".indexOf(units.read(buffer, to - units.width)) < 0;
    }

    private static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    private int slot(long letter) {
        return (int) letter & ring;
    }
}
