package dev.loci.cli;

import dev.loci.app.Checkup;
import dev.loci.app.Embedding;
import dev.loci.ingest.Ingest;
import dev.loci.ingest.Progress;
import dev.loci.ingest.Report;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Bring the search index up to date with the vault.")
final class IndexCommand extends LociCommand {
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
    int run(Invocation invocation) throws IOException {
        Duration patience = timeout == null ? Ingest.PATIENT : Duration.ofSeconds(requireCount("--timeout", timeout));
        Ingest ingest = invocation.loci().ingest();
        Progress progress = invocation.caller().progress();
        long started = System.nanoTime();
        boolean done = true;
        try {
            Report report = rebuild
                    ? ingest.rebuild(progress)
                    : await ? ingest.sync(patience, progress, _ -> {}) : ingest.catchUp(patience, progress);
            Imports.warn(report.totals(), invocation.terminal());
        } catch (Ingest.Busy e) {
            done = false;
        }

        Embedding embedding = invocation.loci().embedding();
        Embedding.Status vectors = await && done
                ? embedding.finish(patience.minusNanos(System.nanoTime() - started), invocation.caller())
                : embedding.status();
        done &= !await || vectors.settled();
        if (done) {
            invocation.loci().digesting().keepUp(invocation.caller(), () -> true);
        }
        if (vectors.problem() != null) {
            invocation.terminal().warn(vectors.problem());
        }
        Checkup.Store store = invocation.loci().checkup().indexed();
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
