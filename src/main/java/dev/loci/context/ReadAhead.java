package dev.loci.context;

import dev.loci.fixes.Fixes;
import dev.loci.home.Caller;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.LedgerView;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.function.BooleanSupplier;

/** Reads new conversations for their decisions and fixes ahead, so that no question or hook has to. */
public final class ReadAhead {
    private final Views views;
    private final Decisions decisions;
    private final Fixes fixes;
    private WeakReference<View> lastSeen = new WeakReference<>(null);

    ReadAhead(Views views, Decisions decisions, Fixes fixes) {
        this.views = views;
        this.decisions = decisions;
        this.fixes = fixes;
    }

    /**
     * Stops between two projects when told to; the next call goes on from there. A failure is only a warning, and is not
     * tried again before the index changes.
     */
    public synchronized void keepUp(Caller caller, BooleanSupplier goOn) {
        try (View view = views.asItIs()) {
            if (!lastSeen.refersTo(view)) {
                lastSeen = new WeakReference<>(view);
                LedgerView look = decisions.ledgers(caller, view);
                for (String project : view.catalog().projectsWithin(null)) {
                    if (!goOn.getAsBoolean()) {
                        lastSeen.clear();
                        return;
                    }
                    look.readAhead(project);
                    fixes.prepare(view, project);
                }
            }
        } catch (IOException | UncheckedIOException | LociException e) {
            caller.warnings()
                    .accept("The new conversations could not be read for decisions: " + LociException.describe(e));
        }
    }
}
