package dev.loci.hook;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Publisher;
import dev.loci.guard.GuardCheck;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Log;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.inbox.Trouble;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.injection.ReadyBriefs;
import dev.loci.injection.Receipts;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.worker.Program;
import dev.loci.worker.Request;
import dev.loci.worker.WorkerClient;
import dev.loci.worker.WorkerReply;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** {@code loci hook CLIENT}. */
public final class Hook {
    /** How long an agent may wait for context. A worker that is slower than this is ignored. */
    private static final Duration PATIENCE = Duration.ofMillis(700);

    /** The same where the brief that is ready lacks memories. A rule that is not told costs more than a slow start. */
    private static final Duration PATIENCE_FOR_MEMORIES = Duration.ofSeconds(6);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    private final Home home;
    private final InputStream input;
    private final Environment environment;
    private final Optional<Program> program;

    private volatile @Nullable Exception undelivered;

    private Hook(Home home, InputStream input, Environment environment, Optional<Program> program) {
        this.home = home;
        this.input = input;
        this.environment = environment;
        this.program = program;
    }

    /** The JSON to print; usually empty. Whatever goes wrong is logged, if even that works. */
    public static String run(
            List<String> arguments, InputStream input, Environment environment, Optional<Program> program) {
        Home home;
        try {
            home = Home.locate(environment);
        } catch (RuntimeException nowhereToLog) {
            return "";
        }
        var hook = new Hook(home, input, environment, program);
        String output = "";
        try {
            ClientId named = ClientId.parse(arguments.isEmpty() ? "" : arguments.getFirst());
            Payload payload = Payload.read(input)
                    .orElseThrow(() -> LociException.usage(named.title() + " gave no usable payload."));
            Sender sender = Sender.of(named, payload, environment).orElse(null);
            if (sender == null) {
                return "";
            }
            ClientId client = sender.client();
            Optional<GuardCheck.Call> call = payload.call(environment);
            String objection = call.isPresent() ? hook.objection(sender, call.get()) : "";
            if (!objection.isEmpty() || payload.isForGuardsAlone(sender)) {
                return objection;
            }
            Optional<Moment> moment =
                    environment.variable("LOCI_RECALL").orElse("").equalsIgnoreCase("off")
                            ? Optional.empty()
                            : payload.moment(client);
            if (moment.isEmpty() || !sender.hears(moment.get().occasion())) {
                hook.announce(client, payload);
                return "";
            }
            // Beside the wait for context, which is most of the hook's time.
            Thread announcing = Thread.ofPlatform().start(() -> hook.announce(client, payload));
            try {
                output = hook.output(sender, moment.get(), payload, announcing);
            } finally {
                announcing.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException | RuntimeException e) {
            hookFailed(home, e);
        }
        return output;
    }

    /** Broken guards must not cost the agent its call, or its context. */
    private String objection(Sender sender, GuardCheck.Call call) throws InterruptedException {
        try {
            return new Guarding(home, environment, program, input).answer(sender, call);
        } catch (IOException | RuntimeException e) {
            hookFailed(home, e);
            return "";
        }
    }

    private void announce(ClientId client, Payload payload) {
        String transcript = payload.text("transcript_path");
        var hint = new Hint(
                client,
                payload.event(),
                transcript.isEmpty() ? null : transcript,
                environment.clock().instant());
        try {
            try {
                new Inbox(home.create(), new Publisher()).deliver(hint);
            } catch (IOException e) {
                undelivered = e;
                new Trouble(home).note(LociException.describe(e));
                throw e;
            } finally {
                // Even without its hint, the worker's scan finds the file.
                if (program.isPresent()) {
                    WorkerStarter.ensureRunning(home, environment, program.get());
                }
            }
        } catch (IOException | RuntimeException e) {
            hookFailed(home, e);
        }
    }

    private static void hookFailed(Home home, Exception failure) {
        new Log(home).write("A hook failed: " + LociException.describe(failure));
    }

    private String output(Sender sender, Moment moment, Payload payload, Thread announcing)
            throws IOException, InterruptedException {
        Path folder = payload.folder(environment);
        SessionId session = requireNonNull(moment.session());
        boolean briefIsDue = sender.isBriefedAtAPrompt()
                && moment.occasion() == Occasion.PROMPT
                && !new Receipts(home, new Publisher()).hasAny(session);
        String brief = briefIsDue ? context(new Moment(Occasion.START, session, ""), folder) : "";
        String context = brief.concat(context(moment, folder));
        if (briefIsDue || moment.occasion() == Occasion.START || moment.occasion() == Occasion.COMPACT) {
            announcing.join();
            context = withTrouble(context);
        }
        return context.isEmpty() ? "" : sender.context(payload.event(), context);
    }

    /** A home that cannot be written holds no note of that, but this hook has just tried. */
    private String withTrouble(String brief) {
        Exception failure = undelivered;
        Optional<String> notice = failure == null
                ? new Trouble(home).notice(environment)
                : Optional.of(Trouble.noticeOf(LociException.describe(failure)));
        return notice.isPresent() ? Trouble.appended(brief, notice.get()) : brief;
    }

    private String context(Moment moment, Path folder) {
        Optional<String> fresh = askWorker(moment, folder, PATIENCE);
        try {
            return fresh.isPresent() ? fresh.get() : readyBrief(moment, folder);
        } catch (IOException e) {
            hookFailed(home, e);
            return "";
        }
    }

    /** Waits for the worker that this hook is starting. */
    private Optional<String> awaitWorker(Moment moment, Path folder) {
        if (program.isEmpty() || !environment.allowsWorker()) {
            return Optional.empty();
        }
        if (input instanceof Deadline deadline) {
            deadline.extend(PATIENCE_FOR_MEMORIES);
        }
        long end = System.nanoTime() + PATIENCE_FOR_MEMORIES.toNanos();
        Optional<String> fresh = Optional.empty();
        while (fresh.isEmpty() && end - System.nanoTime() > 2 * BETWEEN_TRIES.toNanos()) {
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            fresh = askWorker(
                    moment, folder, Duration.ofNanos(Math.max(BETWEEN_TRIES.toNanos(), end - System.nanoTime())));
        }
        return fresh;
    }

    private Optional<String> askWorker(Moment moment, Path folder, Duration patience) {
        var job = new Request.GiveContext(
                requireNonNull(moment.session()),
                moment.occasion(),
                moment.subject(),
                environment.clock().instant().plus(patience));
        return program.flatMap(running -> new WorkerClient(home)
                        .run(running, new Request(job, environment.variables(), folder), patience))
                .filter(reply -> reply.status() == 0)
                .map(WorkerReply::out);
    }

    /** Without a worker only the start has something to say. */
    private String readyBrief(Moment moment, Path folder) throws IOException {
        SessionId session = requireNonNull(moment.session());
        var receipts = new Receipts(home, new Publisher());
        boolean due = moment.occasion() == Occasion.COMPACT
                || (moment.occasion() == Occasion.START && !receipts.hasAny(session));
        ReadyBriefs.Ready ready = due
                ? new ReadyBriefs(home, new Publisher())
                        .find(folder, session.client())
                        .orElse(null)
                : null;
        Optional<String> fresh =
                ready != null && ready.lacksMemories() ? awaitWorker(moment, folder) : Optional.empty();
        if (fresh.isPresent() || ready == null || ready.text().isEmpty()) {
            return fresh.orElse("");
        }
        Instant now = environment.clock().instant();
        String text = ready.textAt(now);
        receipts.add(new Receipts.Receipt(
                now,
                session.client(),
                session.id(),
                ready.project(),
                moment.occasion(),
                ready.tokens(),
                ready.items(),
                ready.covered(),
                text));
        return text;
    }
}
