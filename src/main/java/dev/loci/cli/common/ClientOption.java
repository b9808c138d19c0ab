package dev.loci.cli.common;

import dev.loci.model.ClientId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that narrows conversations to one client's. */
public final class ClientOption {
    @Option(names = "--client", paramLabel = "CLIENT", description = "Only this client's conversations.")
    @Nullable
    String name;

    /** Null for all clients. */
    public @Nullable ClientId id() {
        return name == null ? null : ClientId.parse(name);
    }
}
