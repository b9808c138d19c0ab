package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds texts by their fingerprints and overwrites them, byte for byte, so that all else keeps its place. Threads may share it. */
public final class Eraser {
    public static final Eraser NONE = new Eraser(List.of());

    /** The fingerprints of one length; {@code power} is the rolling hash's base to that length. */
    static final class Window {
        final int length;
        final long power;
        private final int[] filters;

        Window(int length, List<Fingerprint> fingerprints) {
            long product = 1;
            for (int step = 0; step < length; step++) {
                product *= Fingerprint.BASE;
            }
            this.length = length;
            this.power = product;
            this.filters =
                    fingerprints.stream().mapToInt(Fingerprint::filter).sorted().toArray();
        }

        boolean mayMatch(long hash) {
            int filter = Fingerprint.filterOf(hash);
            return filters.length == 1 ? filters[0] == filter : Arrays.binarySearch(filters, filter) >= 0;
        }
    }

    private final Window[] windows;
    private final Set<String> hashes;

    public Eraser(Collection<Fingerprint> texts) {
        this.windows = texts.stream().collect(Collectors.groupingBy(Fingerprint::length)).entrySet().stream()
                .map(group -> new Window(group.getKey(), group.getValue()))
                .toArray(Window[]::new);
        this.hashes = texts.stream().map(Fingerprint::sha256).collect(Collectors.toSet());
    }

    public boolean isEmpty() {
        return hashes.isEmpty();
    }

    /** The same bytes with the texts overwritten. */
    public InputStream erasing(InputStream in) {
        return isEmpty() ? in : new ErasingStream(in, windows, hashes);
    }

    /** How many places have been overwritten so far in a stream that {@link #erasing} gave. */
    public static long erasedIn(InputStream erasing) {
        return erasing instanceof ErasingStream stream ? stream.erased() : 0;
    }

    /** How often the texts occur in the stream, which is then closed. */
    public long count(InputStream in) throws IOException {
        try (InputStream erasing = erasing(in)) {
            erasing.transferTo(OutputStream.nullOutputStream());
            return erasedIn(erasing);
        }
    }

    public boolean occursIn(String text) {
        return !isEmpty() && !erase(text).equals(text);
    }

    public boolean occursIn(byte[] bytes) {
        return !isEmpty() && !Arrays.equals(erase(bytes), bytes);
    }

    public byte[] erase(byte[] bytes) {
        try (InputStream erasing = erasing(new ByteArrayInputStream(bytes))) {
            return erasing.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String erase(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        byte[] erased = erase(bytes);
        return Arrays.equals(bytes, erased) ? text : new String(erased, UTF_8);
    }
}
