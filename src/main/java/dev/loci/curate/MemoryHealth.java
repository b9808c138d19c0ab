package dev.loci.curate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How far the memories can be trusted, from 0 to 100.
 *
 * @param memories how many hold now
 */
public record MemoryHealth(int score, int memories, List<Deduction> deductions) {
    /** One thing that lowers the score. */
    public record Deduction(String what, int count, int points) {}

    static MemoryHealth of(int memories, List<Finding> findings, int unreadableFiles) {
        var deductions = new ArrayList<Deduction>();
        if (unreadableFiles > 0) {
            deductions.add(new Deduction("unreadable files", unreadableFiles, Math.min(25, 5 * unreadableFiles)));
        }
        findings.stream()
                .collect(Collectors.groupingBy(Finding::type, TreeMap::new, Collectors.counting()))
                .forEach((type, count) -> deductions.add(type.deduction(count.intValue(), memories)));
        deductions.sort(Comparator.comparingInt(Deduction::points).reversed());
        return new MemoryHealth(
                Math.max(
                        0, 100 - deductions.stream().mapToInt(Deduction::points).sum()),
                memories,
                deductions);
    }
}
