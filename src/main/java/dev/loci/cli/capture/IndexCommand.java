package dev.loci.cli.capture;

import dev.loci.capture.Capture;
import dev.loci.capture.Report;
import dev.loci.check.StoreSummary;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Wording;
import dev.loci.model.Progress;
import dev.loci.vectors.Embedding;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Bring the search index up to date with the vault.")
public final class IndexCommand extends LociCommand {
    record Result(boolean done, int sessions, int messages, Embedding.Status embedding) {}

    @Option(names = "--rebuild", description = "Build it anew. Nothing is lost.")
    boolean rebuild;

    @Option(names = "--wait", description = "Also wait for the work that goes on in the background.")
    boolean await;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            description = "Stop waiting after this many seconds, with exit status 1.")
    @Nullable
    Integer timeout;

    @Override
    public int run(Invocation invocation) throws IOException {
        Duration patience = timeout == null ? Capture.PATIENT : Duration.ofSeconds(requireCount("--timeout", timeout));
        Capture capture = invocation.loci().capture();
        Progress progress = invocation.caller().progress();
        long started = System.nanoTime();
        boolean done = true;
        try {
            Report report = rebuild
                    ? capture.rebuild(progress)
                    : await ? capture.sync(patience, progress, _ -> {}) : capture.catchUp(patience, progress);
            Imports.warn(report.totals(), invocation.terminal());
        } catch (Capture.Busy e) {
            done = false;
        }

        Embedding embedding = invocation.loci().embedding();
        Embedding.Status vectors = await && done
                ? embedding.finish(patience.minusNanos(System.nanoTime() - started), invocation.caller())
                : embedding.status();
        done &= !await || vectors.settled();
        if (done) {
            invocation.loci().briefing().readAhead().keepUp(invocation.caller(), () -> true);
        }
        if (vectors.problem() != null) {
            invocation.terminal().warn(vectors.problem());
        }
        StoreSummary.Store store = invocation.loci().checking().summary().indexed();
        if (json) {
            invocation.terminal().printJson(new Result(done, store.sessions(), store.messages(), vectors));
        } else {
            invocation
                    .terminal()
                    .print("%s %s in %s. Search is %s."
                            .formatted(
                                    done ? "The index is up to date:" : "Time ran out. So far the index has",
                                    Wording.count(store.messages(), "message"),
                                    Wording.count(store.sessions(), "session"),
                                    Wording.embedding(vectors)));
        }
        return done ? DONE : NOTHING_FOUND;
    }
}
