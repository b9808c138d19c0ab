package dev.loci.context;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.Body;
import dev.loci.model.ClientId;
import dev.loci.model.Sentences;
import dev.loci.model.Texts;
import dev.loci.model.TokenCount;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Where a conversation left its work. Its JSON is a promise to scripts.
 *
 * @param finalState the start of the agent's last reply
 * @param unanswered the person's last request, if the agent did not get to answer it
 * @param failingCommand the last command that failed, unless it passed later
 * @param files those edited, the latest first
 * @param open the command that shows the end of the conversation
 */
public record Handoff(
        String sessionId,
        ClientId client,
        String project,
        @Nullable String folder,
        @Nullable String branch,
        Instant time,
        String finalState,
        List<String> pullRequests,
        String goal,
        @Nullable String unanswered,
        Body.@Nullable Command failingCommand,
        List<String> todos,
        List<String> commits,
        List<String> files,
        List<String> lastSteps,
        String open) {

    private static final int SHORTEST_STATE = 120;

    /** What matters most comes first, so that it can be cut at any line. */
    public List<String> lines(ZoneId zone, String age, int stateLength) {
        List<String> lines = new ArrayList<>();
        lines.add("%s, %s (%s)%s; `%s`"
                .formatted(
                        client.title(),
                        LocalDate.ofInstant(time, zone),
                        age,
                        branch == null ? "" : ", on " + branch,
                        open));
        add(lines, "Final state", Sentences.first(finalState, stateLength).replaceAll("\\s+", " "));
        add(lines, "Pull request", String.join(", ", pullRequests));
        add(lines, "Goal", goal);
        add(lines, "Unanswered request", requireNonNullElse(unanswered, ""));
        if (failingCommand != null) {
            String verdict = failingCommand.output().strip().lines().reduce("", (_, last) -> last);
            add(
                    lines,
                    "Failing",
                    "`%s` (exit %d) %s"
                            .formatted(
                                    Texts.oneLine(failingCommand.line(), 120),
                                    failingCommand.exitCode(),
                                    Texts.oneLine(verdict, 120))
                            .strip());
        }
        add(lines, "Open to-dos", String.join("; ", todos));
        add(lines, "Commits", String.join(", ", commits));
        add(lines, "Files edited", String.join(", ", files));
        add(lines, "Last steps", String.join("; ", lastSteps));
        return lines;
    }

    /** As many of its lines as fit. */
    public Item asItem(ZoneId zone, String age, int tokens) {
        var text = new StringJoiner("\n");
        for (String line : lines(zone, age, Math.max(SHORTEST_STATE, tokens))) {
            if (text.length() == 0 || TokenCount.of(text + "\n  " + line) <= tokens) {
                text.add(line);
            }
        }
        return new Item(Item.idOfHandoff(sessionId), Item.Kind.HANDOFF, text.toString(), sessionId, Set.of());
    }

    private static void add(List<String> lines, String label, String value) {
        if (!value.isEmpty()) {
            lines.add(label + ": " + value);
        }
    }
}
