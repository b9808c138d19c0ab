package dev.loci.fixes;

import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one task fared in one conversation, or in several added up. {@code text} is that of its last pass, if it had one. */
record Tally(
        String key,
        String text,
        int passed,
        int failed,
        int sessions,
        @Nullable Quote lastPassed) {
    /** Longer ones are scripts written for the occasion. */
    private static final int LONGEST_COMMAND = 300;

    static List<Tally> of(View view, Session session) throws IOException {
        Map<String, Tally> tallies = new LinkedHashMap<>();
        View.Loader loader = view.loader();
        for (int number : view.conversation(session)) {
            if (view.entries().isCommand(number)) {
                Entry entry = loader.load(number);
                var command = (Body.Command) entry.body();
                Run run = Run.of(command);
                Quote quote = Quote.of(view, number, entry, Texts.oneLine(command.line(), LONGEST_COMMAND));
                Stream.concat(
                                run.passed().stream().map(task -> new Tally(task.key(), task.text(), 1, 0, 0, quote)),
                                run.suspects().stream()
                                        .filter(_ -> run.suspects().size() == 1)
                                        .map(task -> new Tally(task.key(), task.text(), 0, 1, 0, null)))
                        .filter(tally -> tally.text.length() <= LONGEST_COMMAND && !tally.text.contains("<<"))
                        .forEach(tally -> tallies.merge(tally.key, tally, Tally::plus));
            }
        }
        return tallies.values().stream()
                .map(sum ->
                        new Tally(sum.key, sum.text, sum.passed, sum.failed, Math.min(1, sum.passed), sum.lastPassed))
                .toList();
    }

    Tally plus(Tally other) {
        Tally later = lastPassed == null
                        || (other.lastPassed != null && !other.lastPassed.time().isBefore(lastPassed.time()))
                ? other
                : this;
        return new Tally(
                key,
                later.text,
                passed + other.passed,
                failed + other.failed,
                sessions + other.sessions,
                later.lastPassed);
    }
}
