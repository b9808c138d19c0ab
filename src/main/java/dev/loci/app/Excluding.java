package dev.loci.app;

import dev.loci.ingest.Ingest;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** The projects and folders whose conversations are never captured. What is stored already stays. */
public final class Excluding {
    private final Vault vault;
    private final Ingest ingest;

    Excluding(Vault vault, Ingest ingest) {
        this.vault = vault;
        this.ingest = ingest;
    }

    public Exclusions current() throws IOException {
        return vault.exclusions();
    }

    public void change(Caller caller, UnaryOperator<Exclusions> change) throws IOException {
        ingest.exclusively(caller.progress(), () -> vault.storeExclusions(change.apply(vault.exclusions())));
    }
}
