package dev.loci.hook;

import dev.loci.guard.GuardCheck;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.model.Guard;
import dev.loci.worker.Program;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Puts a tool call before the guards, and their objection into the form that the client heeds. */
final class Guarding {
    /** Clients wait ten seconds for a hook. */
    private static final Duration PATIENCE = Duration.ofSeconds(6);

    private final Home home;
    private final Environment environment;
    private final Optional<Program> program;
    private final InputStream input;

    Guarding(Home home, Environment environment, Optional<Program> program, InputStream input) {
        this.home = home;
        this.environment = environment;
        this.program = program;
        this.input = input;
    }

    /** The JSON to print; empty to let the call through. It never allows a call, which would skip the client's own question. */
    String answer(Sender sender, GuardCheck.Call call) throws IOException, InterruptedException {
        GuardCheck.Objection objection =
                new GuardCheck(home, environment).check(call, this::renew).orElse(null);
        if (objection == null) {
            return "";
        }
        boolean asks = objection.action() == Guard.Action.ASK && sender.canAsk();
        String reason = asks
                ? objection.reason()
                : objection
                        .reason()
                        .concat(
                                " The call was not made. Do not try another way; if it is needed, ask the user to do it.");
        return sender.objection(asks ? "ask" : "deny", reason);
    }

    /** Listing the guards prepares them. If it is too slow for this call, it still ends in time for the next. */
    private void renew() throws IOException, InterruptedException {
        if (program.isEmpty()) {
            return;
        }
        if (input instanceof Deadline deadline) {
            deadline.extend(PATIENCE);
        }
        var builder = new ProcessBuilder(program.get().launcher().toString(), "rules", "guard")
                .directory(home.root().toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(Map.of("LOCI_HOME", home.root().toString(), "LOCI_WORKER", "off"));
        builder.start().waitFor(PATIENCE);
    }
}
