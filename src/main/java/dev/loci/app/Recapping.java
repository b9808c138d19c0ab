package dev.loci.app;

import dev.loci.index.View;
import dev.loci.memory.Memory;
import dev.loci.project.Scope;
import dev.loci.recap.Recap;
import dev.loci.recap.Recaps;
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

    Recapping(Views views, Decisions decisions, MemoryAccess access) {
        this.views = views;
        this.decisions = decisions;
        this.access = access;
    }

    public Recap of(Caller caller, Scope scope, Period period) throws IOException {
        try (View view = views.synced(caller)) {
            String project = view.catalog().project(scope, caller.environment());
            MemoryAccess.Look look = access.look(caller, scope, null);
            Map<String, List<Memory>> memories = look.snapshot().memories().stream()
                    .filter(memory -> look.snapshot().holds(memory, look.time()))
                    .collect(Collectors.groupingBy(look::projectOf));
            Recap recap = new Recaps(
                            view,
                            decisions.codeLabels(view, caller, CodeLabels.PATIENT)::of,
                            caller.environment().workingFolder(),
                            look.zone())
                    .of(project, period, decisions.ledgers(caller, view).all(project), memories);
            if (recap.days().isEmpty()) {
                Library.explainEmptyScope(view.catalog(), project, caller);
            }
            return recap;
        }
    }
}
