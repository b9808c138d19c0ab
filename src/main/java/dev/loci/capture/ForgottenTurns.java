package dev.loci.capture;

import dev.loci.clients.Blanks;
import dev.loci.clients.Clients;
import dev.loci.model.FileId;
import dev.loci.vault.Revision;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the turns of erased sessions in the stored files that repeat them, as forks do. */
final class ForgottenTurns implements Vault.Overwriter {
    private final Vault vault;
    private final Clients clients;
    private final RecordFilter.Rule rule;

    ForgottenTurns(Vault vault, Clients clients, Tombstones tombstones) {
        this.vault = vault;
        this.clients = clients;
        this.rule = new RecordFilter.Rule(_ -> false, _ -> false, Set.of(), tombstones.erasedTurns());
    }

    @Override
    public Optional<UnaryOperator<InputStream>> of(FileId file, Revision revision) throws IOException {
        if (rule.forgottenTurns().isEmpty() || !file.transcript()) {
            return Optional.empty();
        }
        Blanks blanks = RecordFilter.of(
                        clients.get(file.session().client()),
                        file,
                        () -> vault.open(revision, 0),
                        rule,
                        RecordFilter.Stored.NOTHING,
                        false)
                .blanks();
        return blanks.ranges().isEmpty()
                ? Optional.empty()
                : Optional.of(new Blanks(blanks.ranges(), Long.MAX_VALUE, blanks.charset(), blanks.prose())::over);
    }
}
