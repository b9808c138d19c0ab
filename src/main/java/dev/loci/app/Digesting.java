package dev.loci.app;

import dev.loci.fixes.Experience;
import dev.loci.index.Index;
import dev.loci.index.View;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.function.BooleanSupplier;

/** Reads new conversations for their decisions and fixes ahead, so that no question or hook has to. */
public final class Digesting {
    private final Index index;
    private final LedgerAccess ledgers;
    private final Experience experience;
    private WeakReference<View> lastSeen = new WeakReference<>(null);

    Digesting(Index index, LedgerAccess ledgers, Experience experience) {
        this.index = index;
        this.ledgers = ledgers;
        this.experience = experience;
    }

    /**
     * Stops between two projects when told to; the next call goes on from there. A failure is only a warning, and is not
     * tried again before the index changes.
     */
    public synchronized void keepUp(Caller caller, BooleanSupplier goOn) {
        try (View view = index.view()) {
            if (!lastSeen.refersTo(view)) {
                lastSeen = new WeakReference<>(view);
                LedgerAccess.Look look = ledgers.look(caller, view);
                for (String project : view.catalog().projectsWithin(null)) {
                    if (!goOn.getAsBoolean()) {
                        lastSeen.clear();
                        return;
                    }
                    look.of(project);
                    experience.errors(view, project);
                }
            }
        } catch (IOException | UncheckedIOException | LociException e) {
            caller.warnings()
                    .accept("The new conversations could not be read for decisions: " + LociException.describe(e));
        }
    }
}
