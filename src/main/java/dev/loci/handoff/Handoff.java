package dev.loci.handoff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loci.fixes.OpenFailure;
import dev.loci.injection.Item;
import dev.loci.model.Body;
import dev.loci.model.ClientId;
import dev.loci.text.Texts;
import dev.loci.text.TokenCount;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a conversation left its work. Its JSON is a promise to scripts.
 *
 * @param finalState the start of the agent's last message
 * @param midway whether the agent said that in the middle of its work, and not to sum it up
 * @param question what that message ends by asking
 * @param pullRequests those that are not known to be merged
 * @param lastRequest what the final state answers, if that is not the goal and can be understood alone
 * @param unanswered the person's last request, if the agent did not get to answer it
 * @param failure the last command that failed, unless it passed later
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
        boolean midway,
        @Nullable String question,
        List<String> pullRequests,
        List<String> mergedPullRequests,
        String goal,
        @Nullable String lastRequest,
        @Nullable String unanswered,
        @JsonIgnore @Nullable OpenFailure failure,
        List<String> todos,
        List<String> commits,
        List<String> files,
        List<String> lastSteps,
        String open) {
    private static final int SHORTEST_STATE = 120;

    @JsonProperty
    public Body.@Nullable Command failingCommand() {
        return failure == null ? null : failure.command();
    }

    /** For a brief that is read when nobody can look whether they have been merged meanwhile. */
    public Handoff withoutPullRequests() {
        return new Handoff(
                sessionId,
                client,
                project,
                folder,
                branch,
                time,
                finalState,
                midway,
                question,
                List.of(),
                mergedPullRequests,
                goal,
                lastRequest,
                unanswered,
                failure,
                todos,
                commits,
                files,
                lastSteps,
                open);
    }

    /** What matters most comes first, so that it can be cut at any line. */
    public List<String> lines(ZoneId zone, String age, int stateLength) {
        List<String> lines = new ArrayList<>();
        lines.add("%s, %s (%s)%s%s; `%s`"
                .formatted(
                        client.title(),
                        LocalDate.ofInstant(time, zone),
                        age,
                        branch == null ? "" : ", on " + branch,
                        folder == null ? "" : ", in " + Texts.oneLine(folder, 120),
                        open));
        String state = Excerpts.of(finalState, stateLength);
        add(lines, midway ? "Last said, in mid-work" : "Final state", state);
        add(lines, "Pull request", String.join(", ", pullRequests));
        add(
                lines,
                "Merged",
                mergedPullRequests.stream()
                        .map(address -> "#" + address.substring(address.lastIndexOf('/') + 1))
                        .collect(Collectors.joining(", ")));
        add(lines, "Goal", goal);
        add(lines, "Last request", requireNonNullElse(lastRequest, ""));
        add(lines, "Unanswered request", requireNonNullElse(unanswered, ""));
        add(lines, "Failing", failure == null ? "" : inWords(failure));
        add(lines, "Open to-dos", String.join("; ", todos));
        add(lines, "The agent asked", question == null || state.contains(question) ? "" : question);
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

    private static String inWords(OpenFailure failure) {
        Body.Command command = failure.command();
        return ("`" + Texts.oneLine(command.line(), 120) + "`"
                                + (command.failed() ? " (exit " + command.exitCode() + ") " : " ")
                                + Texts.oneLine(failure.error(), 160))
                        .strip()
                + (failure.editedSince() ? " (not run since the last edit)" : "");
    }

    private static void add(List<String> lines, String label, String value) {
        if (!value.isEmpty()) {
            lines.add(label + ": " + value);
        }
    }
}
