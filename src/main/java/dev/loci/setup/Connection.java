package dev.loci.setup;

import dev.loci.home.Approval;
import dev.loci.model.ClientId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One client's folder.
 *
 * @param hooking nothing for a client that takes no hooks, whose files are found by scanning alone
 */
record Connection(ClientId client, Path folder, List<Path> transcriptFolders, Optional<HookTarget> hooking) {
    /** Without hooks there is nothing to do until there are conversations. */
    boolean isInUse() {
        return hooking.isPresent()
                ? Files.isDirectory(folder)
                : transcriptFolders.stream().anyMatch(Files::exists);
    }

    Optional<Approval> approvalAmong(List<Approval> approvals) {
        return approvals.stream()
                .filter(approval -> approval.client() == client
                        && Path.of(approval.folder()).equals(folder))
                .findFirst();
    }
}
