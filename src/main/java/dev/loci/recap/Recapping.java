package dev.loci.recap;

import dev.loci.code.Code;
import dev.loci.code.CodeLabels;
import dev.loci.home.Caller;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decisions;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.project.Scope;
import dev.loci.stores.Stores;
import dev.loci.time.Period;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Telling what a period's work came to. */
public final class Recapping {
    private final Views views;
    private final Decisions decisions;
    private final MemoryAccess access;
    private final Code code;

    public Recapping(Stores stores, Decisions decisions, Code code) {
        this.views = stores.views();
        this.decisions = decisions;
        this.access = stores.memories();
        this.code = code;
    }

    public Recap of(Caller caller, Scope scope, Period period) throws IOException {
        try (View view = views.synced(caller)) {
            return of(caller, view, scope, period);
        }
    }

    /** For a caller that has a view open already. */
    public Recap of(Caller caller, View view, Scope scope, Period period) throws IOException {
        String project = view.catalog().project(scope, caller.environment());
        MemoryAccess.Look look = access.look(caller, scope, null);
        Map<String, List<Memory>> memories = look.snapshot().memories().stream()
                .filter(memory -> look.snapshot().holds(memory, look.time()))
                .collect(Collectors.groupingBy(look::projectOf));
        Recap recap = new Recaps(
                        view,
                        code.labels(caller, view, CodeLabels.PATIENT)::of,
                        caller.environment().workingFolder(),
                        look.zone())
                .of(project, period, decisions.ledgers(caller, view).all(project), memories);
        if (recap.days().isEmpty()) {
            view.catalog().explainIfEmpty(project, caller);
        }
        return recap;
    }
}
