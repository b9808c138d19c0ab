package dev.loci.app;

import dev.loci.context.Items;
import dev.loci.home.Settings;
import dev.loci.index.View;
import dev.loci.project.Scope;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that context is drawn from, for one project at one moment.
 *
 * @param project null for all projects, where no ledger applies
 * @param known the ids that must not be given: muted ones, and those that the conversation has had
 */
record Situation(
        Caller caller,
        Scope scope,
        View view,
        @Nullable String project,
        @Nullable String branch,
        Set<String> known,
        Settings settings,
        CodeLabels code,
        LedgerAccess.Look ledgers) {
    ZoneId zone() {
        return caller.environment().clock().getZone();
    }

    Items items() {
        return new Items(view, zone());
    }
}
