package dev.loci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.Loci;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.TeamQuestion;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.serve.McpCommand;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Log;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerReply;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs one command line, and turns whatever goes wrong into a message and an exit status. */
public final class Cli {
    private static final int FAILURE = LociException.Kind.FAILURE.exitStatus();

    private Cli() {}

    public static int runInThisProcess(List<String> arguments) {
        var environment = Environment.ofProcess();
        var out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
        return run(
                arguments,
                environment,
                new Terminal(
                        System.in,
                        out,
                        new FileOutputStream(FileDescriptor.err),
                        Terminal.outputIsTerminal(),
                        environment));
    }

    public static int run(List<String> arguments, Environment environment, Terminal terminal) {
        return run(arguments, environment, terminal, new Publisher());
    }

    public static int run(List<String> arguments, Environment environment, Terminal terminal, Publisher publisher) {
        var invocation = new Invocation(
                environment, terminal, () -> new Loci(Home.locate(environment), publisher), Program.running());
        int status = run(arguments, invocation);
        try (var _ = invocation.opened().orElse(null)) {
            return status;
        } catch (IOException e) {
            terminal.warn(LociException.describe(e));
            return FAILURE;
        }
    }

    /** Runs a command in the worker, on the home that it keeps open. */
    public static WorkerReply serve(List<String> arguments, boolean interactive, Environment environment, Loci loci) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var terminal = new Terminal(InputStream.nullInputStream(), out, err, interactive, environment);
        int status = run(arguments, new Invocation(environment, terminal, () -> loci, Optional.empty()));
        return new WorkerReply(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** {@code --json} may come before the command's name. */
    private static List<String> nameFirst(List<String> typed) {
        List<String> rest = typed.stream().dropWhile("--json"::equals).toList();
        return rest.size() == typed.size() || rest.isEmpty()
                ? rest
                : Stream.concat(
                                Stream.of(rest.getFirst(), "--json"),
                                rest.stream().skip(1))
                        .toList();
    }

    private static int run(List<String> typed, Invocation invocation) {
        List<String> arguments = nameFirst(typed);
        try {
            int status = dispatch(arguments, invocation);
            if (status == 0 && invocation.opened().isPresent() && Commands.changesBriefs(arguments.getFirst())) {
                invocation.wakeWorker();
            }
            invocation.terminal().out().flush();
            return invocation.judged(status);
        } catch (LociException e) {
            return fail(
                    arguments,
                    invocation,
                    LociException.describe(e),
                    invocation.judged(e.kind().exitStatus()));
        } catch (InvalidPathException e) {
            return fail(
                    arguments,
                    invocation,
                    "That is not a valid path: " + e.getMessage(),
                    LociException.Kind.USAGE.exitStatus());
        } catch (IOException | UncheckedIOException e) {
            // A reader that has seen enough, such as `head`, is no failure.
            return "Broken pipe".equals(e.getMessage())
                    ? 0
                    : fail(arguments, invocation, LociException.describe(e), FAILURE);
        } catch (RuntimeException | LinkageError | OutOfMemoryError | StackOverflowError e) {
            Optional<Home> home = invocation.opened().map(Loci::home);
            home.ifPresent(found -> new Log(found).write("loci " + arguments.getFirst() + " failed", e));
            return fail(
                    arguments,
                    invocation,
                    "Unexpected " + e
                            + home.map(found -> ". The details are in " + found.path(HomeFile.LOG))
                                    .orElse(""),
                    FAILURE);
        }
    }

    private static int dispatch(List<String> arguments, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        String name = arguments.isEmpty() ? "help" : arguments.getFirst();
        List<String> rest = arguments.stream().skip(1).toList();
        return switch (name) {
            case "--version", "-V" -> {
                String version = requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
                yield say(
                        terminal,
                        rest.contains("--json")
                                ? Json.pretty(Map.of("version", version)).strip()
                                : "loci " + version);
            }
            case "help", "--help", "-h" ->
                rest.isEmpty()
                                || rest.getFirst().startsWith("-")
                                || rest.getFirst().equals("help")
                        ? say(terminal, Overview.TEXT)
                        : dispatch(
                                Stream.concat(rest.stream(), Stream.of("--help"))
                                        .toList(),
                                invocation);
            case "hook" ->
                say(
                        terminal,
                        "Usage: loci hook CLIENT\nClients run this with their payload. `loci setup` installs it.");
            // Building a parser is a third of the server's start, and clients wait only briefly.
            case String server when server.equals("mcp") && rest.isEmpty() -> new McpCommand().run(invocation);
            default ->
                parseAndRun(
                        Commands.named(name).orElseThrow(() -> LociException.usage(Overview.unknown(name))),
                        rest,
                        invocation);
        };
    }

    private static String usage(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .abbreviateSynopsis(true)
                .parameterListHeading("%n")
                .optionListHeading("%n")
                .commandListHeading("%nCommands:%n");
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing();
    }

    private static int say(Terminal terminal, String text) throws IOException {
        terminal.print(text);
        return 0;
    }

    private static int parseAndRun(Commands.Listed listed, List<String> arguments, Invocation invocation)
            throws IOException {
        if (Commands.READ_MEMORIES.contains(listed.name())
                && !arguments.contains("--help")
                && !arguments.contains("-h")) {
            invocation.loci().memories().loadAhead(invocation.caller());
            if (listed.name().equals("ask") && !arguments.contains("--regex")) {
                invocation.loci().recall().loadAhead(arguments.contains("--json"));
            }
        }
        // A question may begin with "@" or hold "${…}"; neither is the parser's business.
        var parser = new CommandLine(listed.create().get())
                .setCommandName("loci " + listed.name())
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
        CommandLine chosen;
        try {
            chosen = DashedText.parse(parser, arguments).asCommandLineList().getLast();
        } catch (CommandLine.ParameterException e) {
            throw LociException.usage(DashedText.bare(UsageError.describe(e)));
        }
        if (chosen.isUsageHelpRequested() || parser.isUsageHelpRequested()) {
            return say(invocation.terminal(), usage(chosen));
        }
        LociCommand command = chosen.getCommand();
        command.json |= parser.<LociCommand>getCommand().json;
        if (command.needsKnownFormat()) {
            invocation.loci().requireKnownFormat();
        }
        if (!Commands.LEAVE_FORGETTING_UNFINISHED.contains(listed.name())) {
            if (command.needsKnownFormat()) {
                finishMemoryChange(invocation);
            }
            finishForgetting(invocation);
        }
        if (!command.json && Commands.ASK_ABOUT_THE_TEAM.contains(listed.name())) {
            TeamQuestion.askIfNew(invocation);
        }
        return command.run(invocation);
    }

    private static void finishMemoryChange(Invocation invocation) {
        try {
            invocation.loci().settleMemories(invocation.caller());
            invocation.loci().decisions().removeFormerCopies(invocation.caller(), false);
        } catch (IOException | LociException e) {
            invocation
                    .terminal()
                    .warn("An earlier change of memories could not be finished: " + LociException.describe(e));
        }
    }

    private static void finishForgetting(Invocation invocation) {
        try {
            invocation.loci().forgetting().catchUp(invocation.caller(), Duration.ZERO);
        } catch (IOException | LociException e) {
            invocation.terminal().warn("An earlier `loci forget` could not be finished: " + LociException.describe(e));
        }
    }

    private static int fail(List<String> arguments, Invocation invocation, String message, int status) {
        Terminal terminal = invocation.terminal();
        try {
            if (arguments.stream().takeWhile(argument -> !argument.equals("--")).anyMatch("--json"::equals)) {
                terminal.printJson(Map.of("error", LociException.brief(message)));
            }
            terminal.out().flush();
        } catch (IOException outputIsGone) {
            // The message below says why.
        }
        terminal.warn(message);
        return status;
    }
}
