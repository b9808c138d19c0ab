package dev.loci.code;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lines of code as hashes that ignore white space. Short lines, such as a closing brace, prove nothing and have none. */
final class Lines {
    private static final int SHORTEST = 6;

    private Lines() {}

    static Set<Integer> of(Stream<String> lines) {
        Set<Integer> hashes = new HashSet<>();
        lines.forEach(line -> {
            int hash = 0;
            int length = 0;
            boolean wordy = false;
            for (int at = 0; at < line.length(); at++) {
                char c = line.charAt(at);
                if (!Character.isWhitespace(c) && c != '\uFEFF') {
                    hash = hash * 1_000_003 + c;
                    length++;
                    wordy |= Character.isLetterOrDigit(c);
                }
            }
            if (wordy && length >= SHORTEST) {
                hashes.add(hash);
            }
        });
        return hashes;
    }

    static List<Integer> without(Collection<Integer> lines, Set<Integer> others) {
        return lines.stream().filter(line -> !others.contains(line)).sorted().toList();
    }

    static List<Integer> within(Collection<Integer> lines, Set<Integer> others) {
        return lines.stream().filter(others::contains).toList();
    }
}
