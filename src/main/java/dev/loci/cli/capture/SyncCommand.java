package dev.loci.cli.capture;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.capture.Capture;
import dev.loci.capture.Report;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LinkRounds;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.link.Linking;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(description = "Capture whatever is new in the approved folders, and exchange it with linked computers.")
public final class SyncCommand extends LociCommand {
    record Result(
            @JsonUnwrapped Report.Totals totals,
            @JsonInclude(JsonInclude.Include.NON_NULL) Linking.@Nullable Exchanged link) {}

    @Override
    public int run(Invocation invocation) throws IOException {
        Report.Totals totals = invocation
                .loci()
                .capture()
                .sync(Capture.PATIENT, invocation.caller().progress(), _ -> {})
                .totals();
        boolean linked = invocation.loci().linking().isLinked();
        Optional<Linking.Exchanged> exchanged = linked ? LinkRounds.runOrWarn(invocation) : Optional.empty();

        Terminal terminal = invocation.terminal();
        Imports.warn(totals, terminal);
        if (invocation.loci().consent().approvals().isEmpty()) {
            terminal.warn("No folder is approved for capture. Run `loci setup`.");
        }
        if (json) {
            terminal.printJson(new Result(totals, exchanged.orElse(null)));
        } else {
            terminal.print(Imports.outcome(totals)
                    + exchanged.map(round -> "\n" + LinkRounds.inWords(round)).orElse(""));
        }
        if (totals.bytes() > 0
                || exchanged.filter(Linking.Exchanged::tookAnything).isPresent()) {
            invocation.wakeWorker();
        }
        return linked && exchanged.isEmpty() ? LociException.Kind.FAILURE.exitStatus() : DONE;
    }
}
