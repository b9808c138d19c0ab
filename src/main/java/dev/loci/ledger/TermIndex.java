package dev.loci.ledger;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the items that share several terms with a subject, without looking at all that share a common one. */
final class TermIndex<T> {
    private final Map<String, List<T>> byTerm = new HashMap<>();

    void add(Collection<String> terms, T item) {
        terms.forEach(
                term -> byTerm.computeIfAbsent(term, _ -> new ArrayList<>()).add(item));
    }

    /**
     * Lists, each in the order of adding, that together hold every item with at least that many of the terms. Such an item cannot
     * lack all of the rarest terms, so the commonest are left out. The caller may remove items from them.
     */
    List<List<T>> sharing(Set<String> terms, int least) {
        return terms.stream()
                .map(term -> byTerm.getOrDefault(term, List.of()))
                .sorted(Comparator.comparingInt(List::size))
                .limit(Math.max(0, terms.size() - least + 1))
                .filter(items -> !items.isEmpty())
                .toList();
    }
}
