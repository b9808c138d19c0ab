package dev.loci.index;

import java.util.ArrayList;
import java.util.List;

/** Cuts a text into the pieces that are indexed and quoted. */
final class Passages {
    private static final int LONGEST = 1_000;

    record Range(int start, int end) {}

    private Passages() {}

    /** At least one range, and the first starts at 0. */
    static List<Range> split(String text) {
        List<Range> ranges = new ArrayList<>();
        int start = 0;
        while (text.length() - start > LONGEST) {
            int end = start + LONGEST;
            while (end > start + LONGEST / 2 && !Character.isWhitespace(text.charAt(end))) {
                end--;
            }
            end -= Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
            ranges.add(new Range(start, end));
            start = end;
        }
        ranges.add(new Range(start, text.length()));
        return ranges;
    }
}
