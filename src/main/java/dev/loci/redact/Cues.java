package dev.loci.redact;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cues of all rules in one pass. Every imported character comes through here, so each costs one look-up, by the
 * last three characters, however many rules there are.
 */
final class Cues {
    /** The five low bits of a letter are the same in both cases. */
    private static final int BITS = 5;

    private static final int CHARACTER = (1 << BITS) - 1;
    private static final int WINDOW = (1 << (3 * BITS)) - 1;

    private record Cue(
            String text,
            SecretRule rule,
            int number,
            boolean ignoresCase,
            @Nullable Cue next) {}

    private final @Nullable Cue[] byOpening = new Cue[WINDOW + 1];
    private final int rules;

    Cues(List<SecretRule> all) {
        rules = all.size();
        for (int number = 0; number < rules; number++) {
            SecretRule rule = all.get(number);
            for (String cue : rule.cues()) {
                int two = shift(shift(0, cue.charAt(0)), cue.charAt(1));
                int first = shift(two, cue.length() > 2 ? cue.charAt(2) : 0);
                int last = cue.length() > 2 ? first : first + CHARACTER;
                for (int opening = first; opening <= last; opening++) {
                    byOpening[opening] = new Cue(cue, rule, number, rule.ignoresCase(), byOpening[opening]);
                }
            }
        }
    }

    /** In no order, and they may overlap. */
    List<Secret> secretsIn(String text) {
        List<Secret> found = new ArrayList<>();
        int[] resumeAt = null;
        for (int at = nextOpening(text, 0); at >= 0; at = nextOpening(text, at + 1)) {
            int opening = shift(shift(shift(0, text.charAt(at)), text.charAt(at + 1)), text.charAt(at + 2));
            for (Cue cue = byOpening[opening]; cue != null; cue = cue.next) {
                if ((resumeAt == null || at >= resumeAt[cue.number])
                        && text.regionMatches(cue.ignoresCase, at, cue.text, 0, cue.text.length())) {
                    resumeAt = resumeAt == null ? new int[rules] : resumeAt;
                    resumeAt[cue.number] = cue.rule.find(text, at, cue.text, found);
                }
            }
        }
        return found;
    }

    private int nextOpening(String text, int from) {
        int window = 0;
        for (int at = from; at < text.length(); at++) {
            window = shift(window, text.charAt(at));
            if (byOpening[window] != null && at - 2 >= from) {
                return at - 2;
            }
        }
        return -1;
    }

    private static int shift(int window, int character) {
        return ((window << BITS) | (character & CHARACTER)) & WINDOW;
    }
}
