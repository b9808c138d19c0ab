package dev.loci.cli.common;

import dev.loci.home.Environment;
import dev.loci.link.Linking;
import dev.loci.model.LociException;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A round with the linked place, as the commands run it and tell of it. */
public final class LinkRounds {
    private LinkRounds() {}

    /** Nothing, after a warning, if it failed. */
    public static Optional<Linking.Exchanged> runOrWarn(Invocation invocation) {
        try {
            Linking.Exchanged exchanged = invocation.loci().linking().exchange(invocation.caller(), forgetting -> {
                new WorkerClient(invocation.loci().home()).stop();
                forgetting.run();
            });
            if (exchanged.incomplete() > 0) {
                invocation
                        .terminal()
                        .warn(
                                "%s in the linked place could not be read, and will be tried again: still arriving, damaged, or written under another key."
                                        .formatted(Wording.count(exchanged.incomplete(), "file")));
            }
            return Optional.of(exchanged);
        } catch (IOException | UncheckedIOException | LociException e) {
            invocation.terminal().warn("The linked computers were not reached: " + LociException.describe(e));
            return Optional.empty();
        }
    }

    public static String inWords(Linking.Exchanged round) {
        return "From your other computers: %s and %s%s. To them: %s and %s."
                .formatted(
                        Wording.count(round.originalsTaken(), "transcript"),
                        Wording.count(round.changesTaken(), "other change"),
                        round.forgot() ? ", and what was forgotten there" : "",
                        Wording.count(round.originalsSent(), "transcript"),
                        Wording.count(round.changesSent(), "other change"));
    }

    public static String inWords(Linking.State state, Environment environment) {
        var lines = new ArrayList<>(List.of("Linked through %s, as %s.".formatted(state.place(), state.name())));
        state.computers()
                .forEach(other -> lines.add("  %s was last heard from on %s"
                        .formatted(other.name(), Wording.minute(other.lastHeard(), environment))));
        if (state.computers().isEmpty()) {
            lines.add("  No other computer has been heard from.");
        }
        if (state.problem() != null) {
            lines.add("  The last round failed: " + state.problem());
        }
        return Terminal.plain(String.join("\n", lines));
    }
}
