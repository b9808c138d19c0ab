package dev.loci.hook;

import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Log;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** {@code loci hook CLIENT}. */
public final class Hook {
    private Hook() {}

    /** Whatever goes wrong is logged, if even that works. */
    public static void run(
            List<String> arguments, InputStream payload, Environment environment, Optional<Program> program) {
        Home home;
        try {
            home = Home.locate(environment);
        } catch (RuntimeException nowhereToLog) {
            return;
        }
        try {
            ClientId client = ClientId.parse(arguments.isEmpty() ? "" : arguments.getFirst());
            Optional<Hint> hint = Hint.read(client, payload, environment.clock().instant());
            if (hint.isEmpty()) {
                new Log(home).write("A " + client.title() + " hook was given no usable payload.");
            } else {
                try {
                    new Inbox(home.create(), new Publisher()).deliver(hint.get());
                } finally {
                    // Even without its hint, the worker's scan finds the file.
                    if (program.isPresent()) {
                        WorkerStarter.wake(home, environment, program.get());
                    }
                }
            }
        } catch (IOException | RuntimeException e) {
            new Log(home).write("A hook failed: " + LociException.describe(e));
        }
    }
}
