package dev.loci.index;

import dev.loci.disk.Hashes;
import dev.loci.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Cuts a message into passages of about equal length, at the best boundary there is. Together they are the message. */
public final class Passages {
    public static final int LONGEST = 1000;

    private static final List<String> BOUNDARIES = List.of("\n\n", "\n", ". ", "。", " ");

    private Passages() {}

    public static List<Span> of(String text) {
        var passages = new ArrayList<Span>();
        int start = 0;
        while (text.length() - start > LONGEST) {
            int rest = text.length() - start;
            int even = rest / Math.ceilDiv(rest, LONGEST);
            int end = boundary(text, start, Math.min(LONGEST, even + even / 4));
            passages.add(new Span(start, end));
            start = end;
        }
        passages.add(new Span(start, text.length()));
        return passages;
    }

    /** What a passage's vectors are kept under. */
    static long key(String passage) {
        return Hashes.key(passage.strip());
    }

    private static int boundary(String text, int start, int longest) {
        int from = start + longest / 2;
        String latterHalf = text.substring(from, start + longest);
        for (String boundary : BOUNDARIES) {
            int at = latterHalf.lastIndexOf(boundary);
            if (at >= 0) {
                return from + at + boundary.length();
            }
        }
        return start + longest - (Character.isLowSurrogate(text.charAt(start + longest)) ? 1 : 0);
    }
}
