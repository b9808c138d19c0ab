package dev.loci.cli.capture;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show, pause or resume capture.",
            "What is said during a pause stays out, also in a conversation that goes on afterwards."
        })
public final class CaptureCommand extends LociCommand {
    enum Action {
        PAUSE,
        RESUME
    }

    record Folder(ClientId client, String folder, boolean paused) {}

    @Parameters(
            arity = "0..1",
            paramLabel = "pause|resume",
            description = "Without it, the approved folders are listed.")
    @Nullable
    Action action;

    @Option(names = "--client", paramLabel = "CLIENT", description = "Only this client; may be repeated.")
    List<String> clients = new ArrayList<>();

    @Override
    public int run(Invocation invocation) throws IOException {
        Consent consent = invocation.loci().consent();
        List<ClientId> chosen = chosen(consent);
        if (action == Action.PAUSE) {
            // Where a client records no times, only this tells what was said before the pause.
            captureOutstanding(invocation);
        }
        Clock clock = invocation.environment().clock();
        for (ClientId client : chosen) {
            if (action == Action.PAUSE) {
                consent.update(client, approval -> approval.pause(clock.instant()));
            } else if (action == Action.RESUME) {
                invocation.loci().capture().resume(client, clock);
            }
        }

        List<Folder> folders = consent.approvals().stream()
                .filter(approval -> chosen.contains(approval.client()))
                .map(approval -> new Folder(approval.client(), approval.folder(), approval.paused()))
                .toList();
        if (json) {
            invocation.terminal().printJson(Map.of("folders", folders));
        } else {
            invocation
                    .terminal()
                    .printTable(folders.stream()
                            .map(it -> List.of(it.client().title(), it.paused() ? "paused" : "capturing", it.folder()))
                            .toList());
        }
        return DONE;
    }

    private List<ClientId> chosen(Consent consent) throws IOException {
        List<ClientId> approved =
                consent.approvals().stream().map(Approval::client).distinct().toList();
        List<ClientId> named = clients.stream().map(ClientId::parse).toList();
        for (ClientId client : named) {
            if (!approved.contains(client)) {
                throw LociException.notFound(
                        "%s is not captured. `loci setup --client %s` starts that.".formatted(client.title(), client));
            }
        }
        if (approved.isEmpty()) {
            throw LociException.notFound("No client is captured. `loci setup` starts that.");
        }
        return named.isEmpty() ? approved : named;
    }

    /** A pause must take effect even if the store is busy or broken. */
    private static void captureOutstanding(Invocation invocation) {
        try {
            invocation
                    .loci()
                    .capture()
                    .sync(Duration.ofSeconds(2), invocation.caller().progress(), _ -> {});
        } catch (IOException | RuntimeException e) {
            invocation
                    .terminal()
                    .warn("The latest conversations may not have been captured: " + LociException.describe(e));
        }
    }
}
