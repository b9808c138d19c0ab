package dev.loci.cli.restore;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.model.ClientId;
import dev.loci.restore.RestoredFile;
import dev.loci.restore.Restoring;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Go on with a conversation, in its own client or in another.",
            "It is restored if need be, and the client starts in its folder. The exit status is the client's."
        })
public final class ResumeCommand extends LociCommand {
    @Mixin
    RestoreOptions options = new RestoreOptions();

    @Option(names = "--with", paramLabel = "CLIENT", description = "Start that client with the handoff instead.")
    @Nullable
    String with;

    @Option(names = "--print", description = "Print the client's command instead of running it, as --json does.")
    boolean print;

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "After --, more arguments for the client.")
    List<String> arguments = new ArrayList<>();

    @Override
    public int run(Invocation invocation) throws IOException {
        Restoring.Ready found = invocation
                .loci()
                .restoring()
                .resume(
                        invocation.caller(),
                        options.session,
                        options.movedTo(invocation.environment()),
                        with == null ? null : ClientId.parse(with));
        var ready = new Restoring.Ready(
                found.sessionId(),
                found.client(),
                found.folder(),
                Stream.concat(found.command().stream(), arguments.stream()).toList(),
                found.files());
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(ready);
            return DONE;
        }
        if (ready.files().stream().anyMatch(file -> file.outcome() == RestoredFile.Outcome.RESTORED)) {
            terminal.tell("Restored the conversation from the vault.");
        }
        var client = new ClientProcess(ready, invocation.environment());
        if (print) {
            terminal.print(Terminal.plain(client.asTyped()));
            return DONE;
        }
        return client.run();
    }
}
