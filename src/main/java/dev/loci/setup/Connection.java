package dev.loci.setup;

import dev.loci.clients.HookSettings;
import dev.loci.home.Approval;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One client's folder and the hook that ties it to one Loci home.
 *
 * @param command the line that the client's settings should hold
 */
record Connection(HookSettings settings, Path folder, String command) {
    ClientId client() {
        return settings.id();
    }

    Path file() {
        return settings.file(folder);
    }

    HookFile read() throws IOException {
        return HookFile.read(settings, folder);
    }

    Optional<Approval> approvalAmong(List<Approval> approvals) {
        return approvals.stream()
                .filter(approval -> approval.client() == client()
                        && Path.of(approval.folder()).equals(folder))
                .findFirst();
    }
}
