package dev.loci.cli.serve;

import dev.loci.Loci;
import dev.loci.cli.Cli;
import dev.loci.cli.common.LociCommand;
import dev.loci.disk.Json;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.mcp.Tools;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.model.SessionId;
import dev.loci.web.App;
import dev.loci.worker.Request;
import dev.loci.worker.WorkerReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;

/** Hands each job of the worker's to the use case or front end that does it. */
record WorkerJobs(Loci loci, App app) {
    WorkerReply run(Request request) {
        Environment environment = request.environment();
        var caller = new Caller(environment, Progress.SILENT, _ -> {});
        try {
            return switch (request.job()) {
                case Request.GiveContext(SessionId session, Occasion occasion, String subject, Instant deadline) ->
                    done(settled(caller)
                            .briefing()
                            .give(caller, new Moment(occasion, session, subject), deadline)
                            .context());
                case Request.CallTool(String tool, String arguments) -> Tools.call(loci, environment, tool, arguments);
                case Request.OpenApp() -> done(Json.pretty(app.open(environment)));
                case Request.RunTyped(List<String> arguments, boolean terminal) ->
                    Cli.serve(arguments, terminal, environment, loci);
            };
        } catch (IOException | UncheckedIOException | LociException e) {
            return new WorkerReply(LociException.Kind.FAILURE.exitStatus(), "", LociException.describe(e));
        }
    }

    /** Another process may have been interrupted in a change of memories. */
    private Loci settled(Caller caller) throws IOException {
        loci.requireKnownFormat();
        loci.settleMemories(caller);
        return loci;
    }

    private static WorkerReply done(String text) {
        return new WorkerReply(LociCommand.DONE, text, "");
    }
}
