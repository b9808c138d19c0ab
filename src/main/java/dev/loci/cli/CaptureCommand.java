package dev.loci.cli;

import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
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
            "A conversation that ends during a pause is left out. One that goes on afterwards is captured whole."
        })
final class CaptureCommand extends LociCommand {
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
    int run(Invocation invocation) throws IOException {
        Consent consent = invocation.loci().consent();
        List<ClientId> chosen = chosen(consent);
        if (action == Action.PAUSE) {
            // What was said before the pause is covered, but a file that grows during it is not looked at again.
            captureOutstanding(invocation);
        }
        if (action != null) {
            Instant now = invocation.environment().clock().instant();
            for (ClientId client : chosen) {
                consent.update(client, approval -> action == Action.PAUSE ? approval.pause(now) : approval.resume(now));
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
                    .ingest()
                    .sync(Duration.ofSeconds(2), invocation.caller().progress(), _ -> {});
        } catch (IOException | RuntimeException e) {
            invocation
                    .terminal()
                    .warn("The latest conversations may not have been captured: " + LociException.describe(e));
        }
    }
}
