package dev.loci.context;

import dev.loci.disk.Hashes;
import dev.loci.fixes.Fixes;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.injection.Item;
import dev.loci.injection.Moment;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Prompts;
import dev.loci.model.Body;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Reminds an agent to save a memory, at the few moments when there is likely to be one. */
final class Nudges {
    private static final int MOST_IN_A_CONVERSATION = 3;
    private static final String AFTER_A_RULE =
            "If this prompt lays down something that will outlast the task, save it with Loci's remember tool, quoting the user's words.";
    private static final String AFTER_A_STRUGGLE =
            "The last error took a while. If its cause or a dead end would help a later agent, save it with Loci's remember tool, quoting the output.";

    private final Fixes fixes;
    private final Receipts receipts;

    Nudges(Fixes fixes, Receipts receipts) {
        this.fixes = fixes;
        this.receipts = receipts;
    }

    Optional<Item> at(Situation situation, Moment moment, String prompt) throws IOException {
        SessionId id = moment.session();
        if (prompt.isEmpty()
                || !situation.settings().isOn(Briefing.CAPTURE_HINT)
                || (id != null && receipts.hints(id) >= MOST_IN_A_CONVERSATION)) {
            return Optional.empty();
        }
        View view = situation.view();
        Optional<Session> session =
                id == null ? Optional.empty() : view.catalog().session(id);
        String heard = "";
        long lastTurn = Long.MAX_VALUE;
        int[] numbers = session.map(view::conversation).orElse(new int[0]);
        for (int at = numbers.length - 1; at >= 0 && lastTurn == Long.MAX_VALUE; at--) {
            Body.Form form = view.entries().isSubagent(numbers[at])
                    ? null
                    : view.entries().form(numbers[at]);
            if (form != null && form.role() == Role.ASSISTANT && heard.isEmpty()) {
                heard = view.loader().load(numbers[at]).body().text();
            } else if (form == Body.Form.PROMPT && !heard.isEmpty()) {
                lastTurn = view.entries().millis(numbers[at]);
            }
        }
        if (Prompts.isWorthRemembering(prompt, heard)) {
            return Optional.of(Item.hint(Hashes.key(prompt), AFTER_A_RULE));
        }
        return lastTurn != Long.MAX_VALUE
                        && fixes.endedAStruggle(view, session.orElseThrow(), Instant.ofEpochMilli(lastTurn))
                ? Optional.of(Item.hint(lastTurn, AFTER_A_STRUGGLE))
                : Optional.empty();
    }
}
