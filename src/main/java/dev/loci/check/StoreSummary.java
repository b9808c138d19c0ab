package dev.loci.check;

import dev.loci.home.Caller;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.model.ClientId;
import dev.loci.model.Summary;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What is stored, and what is odd in it. */
public final class StoreSummary {
    /** The size of the store, and the files whose reading deserves a look. Its JSON is a promise to scripts. */
    public record Store(int sessions, int messages, int files, long bytes, List<Notice> notices) {}

    /** Something odd in one transcript. */
    public record Notice(Oddity kind, ClientId client, String path, String detail) {}

    /** What can be odd. The first two are how a change of a client's format shows. */
    public enum Oddity {
        NO_MESSAGES,
        UNKNOWN_RECORDS,
        BAD_LINES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Views views;

    StoreSummary(Views views) {
        this.views = views;
    }

    public Store store(Caller caller) throws IOException {
        return measure(views.stored(caller));
    }

    /** As far as it is indexed. */
    public Store indexed() throws IOException {
        return measure(views.asItIs());
    }

    private static Store measure(View view) throws IOException {
        try (view) {
            List<Session> sessions = view.catalog().sessions();
            List<Source> files =
                    view.catalog().sources().stream().filter(Source::current).toList();
            return new Store(
                    sessions.size(),
                    sessions.stream().mapToInt(Session::messages).sum(),
                    files.size(),
                    view.catalog().sources().stream().mapToLong(Source::bytes).sum(),
                    files.stream()
                            .filter(source -> source.file().transcript())
                            .flatMap(source -> notices(source).stream())
                            .toList());
        }
    }

    private static List<Notice> notices(Source source) {
        Summary summary = source.summary();
        Map<Oddity, String> found = new EnumMap<>(Oddity.class);
        // A file can hold mere bookkeeping, or a subagent's work. But nothing else makes a model write.
        boolean worked = summary.tokens().output() > 0 && summary.run() != Summary.Run.SUBAGENT;
        if (summary.messages() == 0
                && summary.run() != Summary.Run.HOUSEKEEPING
                && (worked || !summary.unknown().isEmpty() || summary.badLines() > 0)) {
            found.put(Oddity.NO_MESSAGES, source.bytes() + " bytes yield no messages");
        }
        if (!summary.unknown().isEmpty()) {
            found.put(
                    Oddity.UNKNOWN_RECORDS,
                    summary.unknown().entrySet().stream()
                            .map(kind -> kind.getKey() + " (" + kind.getValue() + ")")
                            .collect(Collectors.joining(", ")));
        }
        if (summary.badLines() > 0) {
            int untold = summary.badLines() - 1;
            found.put(
                    Oddity.BAD_LINES,
                    summary.problems().getFirst() + (untold == 0 ? "" : " (and " + untold + " more)"));
        }
        return found.entrySet().stream()
                .map(odd -> new Notice(odd.getKey(), source.file().session().client(), source.path(), odd.getValue()))
                .toList();
    }
}
