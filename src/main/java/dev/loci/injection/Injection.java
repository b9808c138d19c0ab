package dev.loci.injection;

import java.util.List;

/**
 * The text that an agent is given. Its JSON is a promise to scripts.
 *
 * @param context empty for silence
 * @param tokens estimated, on the high side
 */
public record Injection(String context, int tokens, List<Item> items) {
    public static final Injection SILENCE = new Injection("", 0, List.of());

    public List<String> ids() {
        return items.stream().map(Item::id).toList();
    }

    /** Every id that a conversation need not be given after this. */
    List<String> covered() {
        return items.stream()
                .flatMap(item -> item.ids().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
