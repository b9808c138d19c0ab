package dev.loci.capture;

import dev.loci.home.Caller;
import dev.loci.index.Index;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.project.ProjectRegister;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/**
 * Opens the index for reading, after bringing it up to date. If that fails, what it has still answers. If it has nothing
 * although the vault has, that is a failure.
 */
final class SyncedViews implements Views {
    /** Long enough for a hook's capture to finish, and short enough not to feel stuck behind an import. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** With no index at all nothing can answer, so its first writer is waited for this many times as long. */
    private static final int ROUNDS_WITHOUT_INDEX = 12;

    private final Vault vault;
    private final Index index;
    private final Capture capture;
    private final ProjectRegister register;

    SyncedViews(Vault vault, Index index, Capture capture, ProjectRegister register) {
        this.register = register;
        this.vault = vault;
        this.index = index;
        this.capture = capture;
    }

    @Override
    public View stored(Caller caller) throws IOException {
        return open(caller, false);
    }

    @Override
    public View synced(Caller caller) throws IOException {
        return open(caller, true);
    }

    @Override
    public View asItIs() throws IOException {
        return index.view();
    }

    /** Captures what is new, or warns. False if another process is writing. */
    boolean sync(Caller caller) {
        try {
            capture.sync(PATIENCE, caller.progress(), _ -> {})
                    .totals()
                    .problems()
                    .forEach(caller.warnings());
            return true;
        } catch (IOException | UncheckedIOException | LociException e) {
            warn(caller, e);
            return !(e instanceof Capture.Busy);
        }
    }

    private View open(Caller caller, boolean syncs) throws IOException {
        vault.requireKnownFormat();
        boolean free = !(syncs && caller.waitsForSync()) || sync(caller);
        Exception failure = null;
        try {
            register.readIn(caller.environment().projectFolder());
            // Whatever stopped a sync, an index that is behind the vault may still catch up.
            if (caller.waitsForSync() || isMissing()) {
                catchUp(caller, free).totals().problems().forEach(caller.warnings());
            }
        } catch (IOException | UncheckedIOException | LociException e) {
            failure = e;
        }
        if (isMissing()) {
            String why = switch (failure) {
                case null -> "none of them could be indexed. Run `loci check`.";
                case Capture.Busy _ ->
                    "another Loci process has yet to index them. Try again in a moment." + LociException.ASK_DOCTOR;
                default ->
                    "their index cannot be built (%s). None is lost.".formatted(LociException.describe(failure))
                            + LociException.ASK_DOCTOR;
            };
            throw LociException.failure("The stored conversations cannot be searched: " + why, failure);
        }
        if (failure != null && !(failure instanceof Capture.Busy) && !index.reflects(vault.generation())) {
            caller.warnings().accept(Caller.INDEX_IS_BEHIND + LociException.describe(failure));
        } else if (failure != null && free) {
            warn(caller, failure);
        }
        return index.view();
    }

    private Report catchUp(Caller caller, boolean free) throws IOException {
        for (int round = 0; ; round++) {
            try {
                boolean waits = caller.waitsForSync() && (free || round > 0);
                return capture.catchUp(
                        waits ? PATIENCE : Duration.ZERO, round == 0 ? caller.progress() : Progress.SILENT);
            } catch (Capture.Busy e) {
                if (!caller.waitsForSync() || round == ROUNDS_WITHOUT_INDEX || !isMissing()) {
                    throw e;
                }
            }
        }
    }

    private boolean isMissing() throws IOException {
        try (View view = index.view()) {
            return view.catalog().sources().isEmpty() && !vault.manifestStamps().isEmpty();
        }
    }

    private static void warn(Caller caller, Exception failure) {
        caller.warnings()
                .accept("Could not sync, so the newest conversations may be missing: "
                        + LociException.describe(failure));
    }
}
