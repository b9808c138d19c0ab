package dev.loci.distil;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Decision;
import dev.loci.model.Body;
import dev.loci.model.Role;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One message of the person's that the ledger suggests keeping, between the agent's messages around it.
 *
 * @param entries the ledger's that quote it
 * @param stretch the numbers in the index of those messages
 * @param text as the model reads it
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Suggestion(List<Decision> entries, int[] stretch, String text) {
    private static final int LONGEST_HEARD = 1_500;
    private static final int LONGEST_SAID = 2_000;
    private static final int LONGEST_OUTCOME = 1_000;

    /** The entries' messages, in the order of their first entry. */
    static List<Suggestion> of(View view, List<Decision> suggested, int limit) throws IOException {
        Map<String, List<Decision>> byMessage = suggested.stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.evidence().key(), LinkedHashMap::new, Collectors.toList()));
        List<Suggestion> suggestions = new ArrayList<>();
        for (List<Decision> entries : byMessage.values().stream()
                .limit(limit == 0 ? Long.MAX_VALUE : limit)
                .toList()) {
            around(view, entries).ifPresent(suggestions::add);
        }
        return suggestions;
    }

    Decision first() {
        return entries.getFirst();
    }

    private static Optional<Suggestion> around(View view, List<Decision> entries) throws IOException {
        Quote said = entries.getFirst().evidence();
        View.Loader loader = view.loader();
        for (Session session : view.catalog().find(entries.getFirst().sessionId())) {
            int[] numbers = IntStream.of(view.conversation(session))
                    .filter(number -> !view.entries().isSubagent(number)
                            && !view.entries().isUndone(number))
                    .toArray();
            for (int at = 0; at < numbers.length; at++) {
                if (view.entries().millis(numbers[at]) == said.time().toEpochMilli()
                        && Quote.keyOf(loader.load(numbers[at])).equals(said.key())) {
                    int heard = lastOfAgent(view, IntStream.of(numbers).limit(at));
                    int outcome = lastOfAgent(
                            view,
                            IntStream.of(numbers)
                                    .skip(at + 1L)
                                    .takeWhile(number -> view.entries().form(number) != Body.Form.PROMPT));
                    String text = part("The agent", loader, heard, LONGEST_HEARD)
                            + (view.entries().isMessage(numbers[at])
                                    ? part("The user", loader, numbers[at], LONGEST_SAID)
                                    : "The user pressed a key: " + said.quote() + "\n")
                            + part("The agent, at the end of that turn", loader, outcome, LONGEST_OUTCOME);
                    return Optional.of(new Suggestion(
                            entries,
                            IntStream.of(heard, numbers[at], outcome)
                                    .filter(number -> number >= 0)
                                    .toArray(),
                            text));
                }
            }
        }
        return Optional.empty();
    }

    private static int lastOfAgent(View view, IntStream numbers) {
        return numbers.filter(number -> view.entries().isMessage(number)
                        && requireNonNull(view.entries().form(number)).role() == Role.ASSISTANT)
                .reduce(-1, (_, later) -> later);
    }

    /** Quoted, so that no stored line can pass for one of ours. */
    private static String part(String speaker, View.Loader loader, int number, int longest) throws IOException {
        return number < 0
                ? ""
                : speaker + ":\n> "
                        + Texts.withoutMiddle(loader.load(number).body().text().strip(), longest)
                                .replaceAll("\\R+", "\n> ")
                        + "\n";
    }
}
