package dev.loci.cli.ledger;

import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.distil.Distilling;
import dev.loci.distil.Judge;
import dev.loci.home.Settings;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Have your own client or model turn the suggestions into memories.",
            "It says how much it will send, and asks. Stop it at any time; the next run goes on from there."
        })
public final class DistilCommand extends LociCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Option(
            names = "--with",
            paramLabel = "claude|codex|model",
            description = "By default the model at answer.url, or else a client that is installed.")
    @Nullable
    String with;

    @Option(names = "--limit", paramLabel = "N", description = "Only the N most promising suggestions.")
    int limit;

    @Option(names = "--dry-run", description = "Only say how much would be sent.")
    boolean dryRun;

    @Override
    public int run(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        Judge judge = Judge.choose(with, Settings.load(invocation.loci().home()), invocation.environment());
        Distilling.Result result = invocation
                .loci()
                .distilling()
                .run(
                        invocation.caller(),
                        scope.scope(),
                        requireCount("--limit", limit),
                        judge,
                        load -> {
                            terminal.tell(String.format(
                                    Locale.ROOT,
                                    "%s to go to %s: %s of redacted conversation, about %,d tokens, in %s.",
                                    Wording.count(load.suggestions(), "suggestion"),
                                    dryRun ? judge.title() : judge.checkedTitle(),
                                    Wording.size(load.bytes()),
                                    load.tokens(),
                                    Wording.count(load.requests(), "request")));
                            return !dryRun && confirmation.ask("Send them?", terminal);
                        },
                        memory -> {
                            if (!json) {
                                terminal.print("Kept " + MemoryWording.line(memory));
                                terminal.out().flush();
                            }
                        });
        if (json) {
            terminal.printJson(result);
        } else if (result.load().suggestions() == 0) {
            terminal.tell("Nothing is suggested.");
        } else {
            terminal.print("Kept %s and dropped %s. %d left for `loci decisions review` or another run."
                    .formatted(
                            MemoryWording.count(result.kept().size()),
                            Wording.count(result.dropped(), "suggestion"),
                            result.left()));
        }
        return result.load().suggestions() == 0 ? NOTHING_FOUND : DONE;
    }
}
