package dev.loci.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.model.SessionId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs commands as one sandbox's user, in this JVM. */
public record CommandRunner(Environment environment, Publisher publisher) {
    public CommandRunner(Environment environment) {
        this(environment, new Publisher());
    }

    /** The same user, with every step of every write shown to the watcher. */
    public CommandRunner watchedBy(Publisher.Watcher watcher) {
        return new CommandRunner(environment, new Publisher(watcher));
    }

    public CommandRunner(Sandbox sandbox) {
        this(sandbox.environment());
    }

    /** The same user in another folder. */
    public CommandRunner in(Path folder) {
        return new CommandRunner(
                new Environment(environment.variables(), folder, environment.platform(), environment.clock()));
    }

    public Finished run(String... arguments) {
        return answering("", arguments);
    }

    public Finished answering(String input, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = run(input, out, err, arguments);
        return new Finished(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a command that must succeed. */
    public byte[] bytes(String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        assertThat(run("", out, err, arguments)).as(() -> err.toString(UTF_8)).isZero();
        return out.toByteArray();
    }

    /** The JSON of a command that must succeed or find nothing. */
    public JsonNode json(String... arguments) {
        Finished finished =
                run(Stream.concat(Stream.of("--json"), Stream.of(arguments)).toArray(String[]::new));
        assertThat(finished.status()).as(finished.err()).isIn(0, 1);
        return Json.MAPPER.readTree(finished.out());
    }

    public JsonNode importFrom(Path... paths) {
        return json(Stream.concat(Stream.of("import", "--yes"), Stream.of(paths).map(Path::toString))
                .toArray(String[]::new));
    }

    public JsonNode sessions() {
        return json("sessions", "--all-projects").path("sessions");
    }

    /** A session's messages as "user: …", with "(undone)" and "(subagent)" after the role where they apply. */
    public List<String> messages(String session) {
        return json("show", session)
                .required("messages")
                .valueStream()
                .map(message -> message.path("role").asString()
                        + (message.path("undone").asBoolean() ? " (undone)" : "")
                        + (message.path("subagent").asBoolean() ? " (subagent)" : "") + ": "
                        + message.path("text").asString())
                .toList();
    }

    private int run(String input, OutputStream out, OutputStream err, String... arguments) {
        return Cli.run(
                List.of(arguments),
                environment,
                new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false, environment),
                publisher);
    }

    /** What the worker answers a hook of that conversation with. */
    public String give(SessionId session, String occasion, String subject, Instant deadline) {
        try (var loci = new Loci(Home.locate(environment), publisher)) {
            var moment = new Moment(Occasion.valueOf(occasion.toUpperCase(Locale.ROOT)), session, subject);
            return loci.briefing()
                    .give(new Caller(environment, Progress.SILENT, _ -> {}), moment, deadline)
                    .context();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String give(String session, String occasion, String subject) {
        return give(new SessionId(ClientId.CLAUDE, session), occasion, subject, Instant.MAX);
    }
}
