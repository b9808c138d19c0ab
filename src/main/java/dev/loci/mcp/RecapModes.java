package dev.loci.mcp;

import dev.loci.handoff.Handoff;
import dev.loci.recap.Recap;
import dev.loci.recap.RecapLines;
import dev.loci.time.Ages;
import dev.loci.time.Period;
import dev.loci.time.When;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The modes of {@link SearchTool} that tell where the work stands. */
final class RecapModes {
    private static final int TOKENS = 1500;
    private static final int LONGEST_STATE = 1_500;

    private RecapModes() {}

    static String recap(Call call, String since) throws IOException {
        var period = new Period(
                When.parse(
                                "In mode recap, 'query'",
                                since,
                                call.caller().environment().clock())
                        .first(),
                null);
        Recap recap = call.loci().recapping().of(call.caller(), call.scope(), period);
        return recap.days().isEmpty() ? "No work is known since then." : lines(call, recap);
    }

    static String lines(Call call, Recap recap) {
        List<Recap.Day> days = recap.days();
        var reply = new Recalled(TOKENS);
        for (Recap.Day day : days) {
            reply.add(
                    Recalled.heading(day.day().toString(), call.projectLabel(day.project())),
                    RecapLines.of(day).stream()
                            .map(line -> "%s [%s]: %s%s"
                                    .formatted(
                                            line.label(),
                                            Headings.id(line.open()),
                                            line.text(),
                                            line.resume() == null ? "" : " (" + line.resume() + ")"))
                            .collect(Collectors.joining("\n")));
        }
        return reply.outOf(days.size(), "`loci recap --since WHEN --until WHEN` shows earlier days.");
    }

    /** No branch has a blank in its name, so a question in words means the branch that is checked out too. */
    static String handoff(Call call, String branch) throws IOException {
        boolean here = branch.matches("(?s)\\.|HEAD|.*\\s.*");
        Optional<Handoff> found = call.loci().briefing().handoff(call.caller(), call.scope(), here ? null : branch);
        if (found.isEmpty()) {
            return here
                    ? "No conversation has left work on this branch. Name another, or try mode recap."
                    : "No conversation has left work on a branch of that name. Give . for the one that is checked out.";
        }
        Handoff handoff = found.get();
        Clock clock = call.caller().environment().clock();
        var reply = new Recalled(TOKENS);
        reply.add(
                Recalled.heading("[" + Headings.id(handoff.open()) + "] handoff", call.projectLabel(handoff.project())),
                String.join(
                        "\n",
                        handoff.lines(clock.getZone(), Ages.since(handoff.time(), clock.instant()), LONGEST_STATE)));
        return reply.closedBy("");
    }
}
