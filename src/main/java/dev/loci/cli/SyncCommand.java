package dev.loci.cli;

import dev.loci.ingest.Ingest;
import dev.loci.ingest.Report;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Capture whatever is new in the approved folders.")
final class SyncCommand extends LociCommand {
    @Override
    int run(Invocation invocation) throws IOException {
        Report.Totals totals = invocation
                .loci()
                .ingest()
                .sync(Ingest.PATIENT, invocation.caller().progress(), _ -> {})
                .totals();
        invocation.loci().digesting().keepUp(invocation.caller(), () -> true);
        Terminal terminal = invocation.terminal();
        Imports.warn(totals, terminal);
        if (invocation.loci().consent().approvals().isEmpty()) {
            terminal.warn("No folder is approved for capture. Run `loci setup`.");
        }
        if (json) {
            terminal.printJson(totals);
        } else {
            terminal.print(Imports.outcome(totals));
        }
        if (totals.bytes() > 0) {
            invocation.wakeWorker();
        }
        return DONE;
    }
}
