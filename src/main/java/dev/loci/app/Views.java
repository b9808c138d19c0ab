package dev.loci.app;

import dev.loci.index.Index;
import dev.loci.index.View;
import dev.loci.ingest.Ingest;
import dev.loci.ingest.Report;
import dev.loci.model.LociException;
import dev.loci.project.Register;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** Opens the index for reading, after bringing it up to date. If that fails, what is stored still answers. */
final class Views {
    /** Long enough for a hook's capture to finish, and short enough not to feel stuck behind an import. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    @FunctionalInterface
    private interface Refresh {
        Report run() throws IOException;
    }

    private final Vault vault;
    private final Index index;
    private final Ingest ingest;
    private final Register register;

    Views(Vault vault, Index index, Ingest ingest, Register register) {
        this.register = register;
        this.vault = vault;
        this.index = index;
        this.ingest = ingest;
    }

    /** All that the vault holds. */
    View stored(Caller caller) throws IOException {
        return open(caller, () -> ingest.catchUp(PATIENCE, caller.progress()));
    }

    /** All that the vault holds after a sync. */
    View synced(Caller caller) throws IOException {
        return open(caller, () -> {
            try {
                return ingest.sync(PATIENCE, caller.progress(), _ -> {});
            } catch (LociException e) {
                // Unreadable consent stops capture, but an index that is behind the vault can still catch up.
                warn(caller, e);
                return ingest.catchUp(PATIENCE, caller.progress());
            }
        });
    }

    private View open(Caller caller, Refresh refresh) throws IOException {
        vault.requireKnownFormat();
        try {
            register.readIn(caller.environment().projectFolder());
            if (caller.waitsForSync()) {
                refresh.run().totals().problems().forEach(caller.warnings());
            }
        } catch (IOException | UncheckedIOException | LociException e) {
            warn(caller, e);
        }
        return index.view();
    }

    private static void warn(Caller caller, Exception failure) {
        caller.warnings()
                .accept("Could not sync, so the newest conversations may be missing: "
                        + LociException.describe(failure));
    }
}
