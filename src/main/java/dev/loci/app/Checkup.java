package dev.loci.app;

import dev.loci.index.Index;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.model.ClientId;
import dev.loci.model.Summary;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is stored, and what is wrong with it. */
public final class Checkup {
    private static final String MEND =
            "If the client still has the transcript, `loci import` mends this. Otherwise restore it from a backup.";

    /**
     * The outcome of verifying everything. Its JSON is a promise to scripts.
     *
     * @param bytes of originals that were verified
     */
    public record Verified(boolean ok, int files, int segments, long bytes, int spareSegments, List<Damage> damage) {}

    /** One fault, and what to do about it. */
    public record Damage(
            String problem,
            @Nullable String sessionId,
            @Nullable String path,
            String remedy) {}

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

    private final Vault vault;
    private final Index index;
    private final Views views;

    Checkup(Vault vault, Index index, Views views) {
        this.vault = vault;
        this.index = index;
        this.views = views;
    }

    /** Reads every stored byte. It changes nothing. */
    public Verified verify() throws IOException {
        vault.requireKnownFormat();
        VaultCheck check = VaultCheck.of(vault);
        List<Damage> damage = new ArrayList<>();
        for (VaultCheck.Damage fault : check.damage()) {
            damage.add(new Damage(fault.problem(), fault.session(), fault.original(), MEND));
        }
        Optional<String> brokenIndex = index.verify();
        brokenIndex.ifPresent(
                problem -> damage.add(new Damage(problem, null, null, "Run `loci index --rebuild`. Nothing is lost.")));
        if (brokenIndex.isEmpty()) {
            damage.addAll(missingManifests());
        }
        return new Verified(
                damage.isEmpty(), check.files(), check.segments(), check.bytes(), check.spareSegments(), damage);
    }

    public Store store(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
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

    /** Only the index remembers a manifest that has been deleted. */
    private List<Damage> missingManifests() throws IOException {
        try (View view = index.view()) {
            return view.catalog().sources().stream()
                    .filter(source -> source.current() && !Files.exists(vault.manifestFile(source.key())))
                    .map(source -> new Damage(
                            vault.manifestFile(source.key()) + " is missing",
                            source.file().session().id(),
                            source.path(),
                            MEND))
                    .toList();
        }
    }

    private static List<Notice> notices(Source source) {
        Summary summary = source.summary();
        Map<Oddity, String> found = new EnumMap<>(Oddity.class);
        if (source.bytes() > 0 && summary.messages() == 0 && summary.run() != Summary.Run.HOUSEKEEPING) {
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
