package dev.loci.setup;

import dev.loci.Loci;
import dev.loci.check.StoreSummary;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.vectors.Embedding;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status} and {@code doctor} report. Its JSON is a promise to scripts.
 *
 * @param store null if it cannot be read, which is then a problem
 * @param problems keep conversations from being captured or found
 * @param warnings may be harmless, or as the user wants it
 */
public record Health(
        String home,
        List<CaptureState.ClientState> clients,
        StoreSummary.@Nullable Store store,
        Embedding.@Nullable Status embedding,
        WorkerState worker,
        List<Problem> problems,
        List<Problem> warnings) {
    private static final int MOST_FILES_NAMED = 5;

    /** The worker's process id is null if none is running. */
    public record WorkerState(boolean running, @Nullable Long pid) {}

    public static Health of(Loci loci, Caller caller) throws IOException {
        CaptureState capture = CaptureState.of(new Connections(caller.environment(), loci));
        var problems = new ArrayList<>(capture.problems());
        var warnings = new ArrayList<>(capture.warnings());
        var trials = new DoctorChecks(loci, caller);
        problems.addAll(trials.problems());
        warnings.addAll(trials.warnings());
        StoreSummary.Store store = null;
        Embedding.Status embedding = null;
        try {
            store = loci.checking().summary().store(caller);
            warnings.addAll(summarise(store.notices()));
            if (capture.clients().stream().anyMatch(CaptureState.ClientState::approved)) {
                loci.capture().unreadHistory().forEach((client, places) -> warnings.add(unread(client, places)));
            }
            loci.library()
                    .projects()
                    .splits(caller)
                    .forEach(split ->
                            warnings.add(new Problem(split.inWords(), "If so, run `" + split.command() + "`.")));
            embedding = loci.embedding().status();
            if (embedding.problem() != null) {
                warnings.add(new Problem(
                        embedding.problem(),
                        "Check the `embeddings.model` setting in `loci settings`, or delete "
                                + loci.home().path(HomeFile.MODELS) + "."));
            }
        } catch (IOException | RuntimeException e) {
            (trials.someoneIsWriting() ? warnings : problems)
                    .add(new Problem(
                            "The store cannot be read. "
                                    + LociException.describe(e).replace(LociException.ASK_DOCTOR, ""),
                            "Mend any other problem first. `loci check` names any damage and its remedy."));
        }
        Long pid = new WorkerClient(loci.home()).processId().orElse(null);
        return new Health(
                loci.home().root().toString(),
                capture.clients(),
                store,
                embedding,
                new WorkerState(pid != null, pid),
                problems,
                warnings);
    }

    /** What keeps a client from running the hooks, or from having all of them. */
    public static List<Problem> ofHooks(Loci loci, Environment environment) throws IOException {
        return CaptureState.of(new Connections(environment, loci)).problems();
    }

    private static Problem unread(ClientId client, List<String> places) {
        return new Problem(
                "%s has written conversations that Loci does not read:%s%s"
                        .formatted(
                                client.title(),
                                places.stream()
                                        .limit(MOST_FILES_NAMED)
                                        .map(place -> "\n    " + place)
                                        .collect(Collectors.joining()),
                                places.size() > MOST_FILES_NAMED ? "\n    and more" : ""),
                "They are not kept. Upgrade Loci, or try `loci import PATH`, before the client cleans them up.");
    }

    /** One warning for each kind of oddity, since a change of format affects every new file. */
    private static List<Problem> summarise(List<StoreSummary.Notice> notices) {
        return notices.stream()
                .collect(Collectors.groupingBy(StoreSummary.Notice::kind, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(kind -> summarise(kind.getKey(), kind.getValue()))
                .toList();
    }

    private static Problem summarise(StoreSummary.Oddity kind, List<StoreSummary.Notice> notices) {
        String files = notices.stream()
                .limit(MOST_FILES_NAMED)
                .map(notice -> "\n    " + (notice.detail().contains(notice.path()) ? "" : notice.path() + ": ")
                        + notice.detail())
                .collect(Collectors.joining());
        if (notices.size() > MOST_FILES_NAMED) {
            files += "\n    and %d more, which --json lists".formatted(notices.size() - MOST_FILES_NAMED);
        }
        String upgrade = "Upgrade Loci. Then run `loci index --rebuild`. The originals are kept whole.";
        return switch (kind) {
            case NO_MESSAGES ->
                new Problem(
                        "Some transcripts yield no messages:" + files,
                        "If something was said in them, the client's format has changed. " + upgrade);
            case UNKNOWN_RECORDS ->
                new Problem(
                        "Some transcripts hold kinds of records that Loci does not know:" + files,
                        "What they say cannot be searched. " + upgrade);
            case BAD_LINES ->
                new Problem(
                        "Some transcripts have lines that cannot be read:" + files,
                        "The other lines were read. `loci source` prints the original, these lines included.");
        };
    }
}
