package dev.loci.cli.common;

import dev.loci.cli.palace.MemoryWording;
import dev.loci.team.Team;
import java.io.IOException;
import java.util.Optional;

/** Asks the person whether the memories in a repository may reach their agents. */
public final class TeamQuestion {
    private TeamQuestion() {}

    /** Once for each repository, and only where a person can answer. */
    public static void askIfNew(Invocation invocation) throws IOException {
        if (invocation.terminal().isInteractive() && invocation.caller().agent().isEmpty()) {
            Team team = invocation.loci().team();
            Optional<Team.Unasked> found = team.untrusted(invocation.caller(), false);
            if (found.isPresent()) {
                team.answer(invocation.caller(), invocation.terminal().confirm(about(found.get())));
            }
        }
    }

    public static String about(Team.Unasked found) {
        return Terminal.plain(
                "%s holds %s of this project's team. Let them, and later changes to them, reach your agents?"
                        .formatted(found.folder(), MemoryWording.count(found.memories())));
    }
}
