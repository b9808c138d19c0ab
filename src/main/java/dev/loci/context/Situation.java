package dev.loci.context;

import dev.loci.code.CodeLabels;
import dev.loci.home.Caller;
import dev.loci.home.Settings;
import dev.loci.index.View;
import dev.loci.ledger.LedgerView;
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
        LedgerView ledgers) {
    ZoneId zone() {
        return caller.environment().clock().getZone();
    }

    Items items() {
        return new Items(view, zone());
    }
}
