package dev.loci.cli.capture;

import dev.loci.capture.Capture;
import dev.loci.capture.Report;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Capture whatever is new in the approved folders.")
public final class SyncCommand extends LociCommand {
    @Override
    public int run(Invocation invocation) throws IOException {
        Report.Totals totals = invocation
                .loci()
                .capture()
                .sync(Capture.PATIENT, invocation.caller().progress(), _ -> {})
                .totals();
        invocation.loci().briefing().readAhead().keepUp(invocation.caller(), () -> true);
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
