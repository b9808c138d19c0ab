package dev.loci.clients.copilot;

import static dev.loci.clients.Fields.number;

import dev.loci.disk.Hashes;
import dev.loci.model.Tokens;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Counts the tokens that each run's end reports. Older versions count a resumed run from zero, and newer ones carry the totals
 * on. No field says which, so the figures have to.
 */
final class RunTotals {
    /** By the hash of the model's name. */
    private final Map<Long, Tokens> reported = new HashMap<>();

    private long reportedRequests;

    /** Since the last report. */
    private long replies;

    private long written;

    void replied(long outputTokens) {
        replies++;
        written += outputTokens;
    }

    /** What this report adds to the earlier ones. */
    Tokens added(JsonNode models) {
        if (models.isEmpty()) {
            return Tokens.NONE;
        }
        Map<Long, Tokens> now = new HashMap<>();
        models.properties()
                .forEach(model -> now.put(
                        Hashes.key(model.getKey()), tokens(model.getValue().path("usage"))));
        long requests = models.valueStream()
                .mapToLong(model -> number(model.path("requests"), "count"))
                .sum();
        Tokens total = sum(now);
        Tokens before = sum(reported);
        boolean holdsEarlier = reported.entrySet().stream().allMatch(model -> {
            Tokens gain = now.getOrDefault(model.getKey(), Tokens.NONE).minus(model.getValue());
            return gain.input() >= 0 && gain.cached() >= 0 && gain.output() >= 0;
        });
        boolean thisRunAlone = written > 0
                ? Math.abs(total.output() - written) < Math.abs(total.output() - before.output() - written)
                : requests == replies && reportedRequests > 0;
        reported.clear();
        reported.putAll(now);
        reportedRequests = requests;
        replies = 0;
        written = 0;
        return holdsEarlier && !thisRunAlone ? total.minus(before) : total;
    }

    private static Tokens sum(Map<Long, Tokens> byModel) {
        return byModel.values().stream().reduce(Tokens.NONE, Tokens::plus);
    }

    private static Tokens tokens(JsonNode usage) {
        long cached = number(usage, "cacheReadTokens");
        return new Tokens(Math.max(0, number(usage, "inputTokens") - cached), cached, number(usage, "outputTokens"));
    }
}
