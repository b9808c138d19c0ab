package dev.loci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.hook.Deadline;
import dev.loci.hook.Hook;
import dev.loci.worker.Program;
import dev.loci.worker.Request;
import dev.loci.worker.WorkerClient;
import dev.loci.worker.WorkerReply;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Starts the program. Hooks and calls to the worker are dispatched before anything heavy is loaded. */
public final class Main {
    /** Tells the launcher to run the command again in full; nothing has been printed. */
    private static final int NO_WORKER = 75;

    private Main() {}

    public static void main(String[] args) {
        List<String> arguments = Boolean.getBoolean("loci.windows.arguments")
                ? WindowsArguments.split(
                        Environment.ofProcess().variable("LOCI_ARGUMENTS").orElse(""))
                : List.of(args);
        int status;
        if (!arguments.isEmpty() && arguments.getFirst().equals("hook") && !arguments.contains("--help")) {
            hook(arguments, System.in, Environment.ofProcess(), Program.running());
            status = 0;
        } else if (Boolean.getBoolean("loci.light")) {
            status = throughWorker(arguments, Environment.ofProcess(), Program.running());
        } else {
            status = Cli.runInThisProcess(arguments);
        }
        // An orderly exit would wait for the JVM's own threads, and nothing is left to flush.
        Runtime.getRuntime().halt(status);
    }

    static void hook(List<String> arguments, InputStream payload, Environment environment, Optional<Program> program) {
        try (Deadline input = Deadline.start(payload)) {
            System.out.writeBytes(Hook.run(arguments.subList(1, arguments.size()), input, environment, program)
                    .getBytes(UTF_8));
            System.out.flush();
        }
    }

    static int throughWorker(List<String> arguments, Environment environment, Optional<Program> program) {
        try {
            var request = new Request(new Request.RunTyped(arguments, Terminal.outputIsTerminal()), environment);
            Optional<WorkerReply> reply =
                    // The worker has no terminal on which to ask whether text may go to another computer.
                    program.filter(_ -> !arguments.contains("--answer"))
                            .flatMap(running -> new WorkerClient(Home.locate(environment)).run(running, request));
            if (reply.isEmpty()) {
                return NO_WORKER;
            }
            System.err.writeBytes(reply.get().err().getBytes(UTF_8));
            System.out.writeBytes(reply.get().out().getBytes(UTF_8));
            System.out.flush();
            return reply.get().status();
        } catch (RuntimeException e) {
            // The full run meets the same problem, and knows how to report it.
            return NO_WORKER;
        }
    }
}
