package dev.loci.curate;

import dev.loci.disk.Hashes;
import dev.loci.memory.Memory;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Something that the curator would put right.
 *
 * @param memories for a pair, the one that it would keep comes first
 * @param subjects the link targets or code files concerned
 */
public record Finding(Type type, List<Memory> memories, List<String> subjects, String explanation) {
    /** What is wrong, and how much it weighs on health. */
    public enum Type {
        CONFLICT("conflicting versions", "keep the first and supersede the other", true, 10, 25),
        CONTRADICTION("contradictions", "keep the first and supersede the other", true, 6, 25),
        DUPLICATE("duplicates", "merge into the first", false, 2, 20),
        BROKEN_LINK("broken links", "remove the link", false, 1, 10),
        MISSING_CODE("references to code that is gone", "remove the reference", true, 1, 10),
        EXPIRED("expired memories", "archive it", false, 0.5, 5),
        FADED("faded memories", "archive it", true, 0.5, 10),
        LONG_EPISODE("long, old episodes", "replace the text with a summary", false, 0.2, 5);

        private final String plural;
        private final String proposal;
        private final boolean needsChoice;
        private final double weight;
        private final int mostPoints;

        Type(String plural, String proposal, boolean needsChoice, double weight, int mostPoints) {
            this.plural = plural;
            this.proposal = proposal;
            this.needsChoice = needsChoice;
            this.weight = weight;
            this.mostPoints = mostPoints;
        }

        String proposal() {
            return proposal;
        }

        /** Whether only a person can tell, so that a yes to everything leaves it out. */
        boolean needsChoice() {
            return needsChoice;
        }

        MemoryHealth.Deduction deduction(int count, int memories) {
            // A small store is judged as if it had twenty memories, or one flaw would halve its score.
            int points = (int) Math.ceil(20 * weight * count / Math.max(20, memories));
            return new MemoryHealth.Deduction(plural, count, Math.min(mostPoints, points));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** It stays the same from run to run, until one of the files changes. */
    String id() {
        return Hashes.sha256(type
                        + memories.stream()
                                .map(memory -> memory.path() + memory.version())
                                .collect(Collectors.joining()))
                .substring(0, 8);
    }
}
