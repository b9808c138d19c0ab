package dev.loci.setup;

import dev.loci.clients.HookSettings;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The hook that ties a client's folder to one Loci home.
 *
 * @param command the line that the client's settings should hold
 */
record HookTarget(HookSettings settings, Path folder, String command) {
    Path file() {
        return settings.file(folder);
    }

    HookFile read() throws IOException {
        return HookFile.read(settings, folder);
    }
}
