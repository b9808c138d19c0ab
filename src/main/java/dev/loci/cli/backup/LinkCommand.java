package dev.loci.cli.backup;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LinkRounds;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.link.Linking;
import dev.loci.model.LociException;
import dev.loci.text.Decoding;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Keep conversations, memories and what you forgot the same on all your computers.",
            "Everything in PLACE is encrypted. Without PLACE it shows the link."
        })
public final class LinkCommand extends LociCommand {
    private static final int LONGEST_KEY = 1000;

    /** @param key only when it was just made, or asked for */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Result(
            boolean linked,
            @Nullable String key,
            @JsonUnwrapped Linking.@Nullable State state,
            Linking.@Nullable Exchanged exchanged) {}

    @Parameters(
            arity = "0..1",
            paramLabel = "PLACE",
            description = "A folder that all your computers reach, or an rclone address such as box:loci.")
    @Nullable
    String place;

    @Option(
            names = "--key",
            paramLabel = "-",
            description = "Read the key, which the first computer printed, from standard input.")
    @Nullable
    String key;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "What the others call this computer; by default its host name.")
    @Nullable
    String name;

    @Option(names = "--show-key", description = "Print the key.")
    boolean showKey;

    @Option(names = "--remove", description = "Unlink this computer. What is here and in the place stays.")
    boolean remove;

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Override
    public int run(Invocation invocation) throws IOException {
        if (place == null ? key != null || name != null || (showKey && remove) : showKey || remove) {
            throw LociException.usage("Give PLACE, with --key and --name if need be, or --show-key, or --remove.");
        }
        Linking linking = invocation.loci().linking();
        if (place != null) {
            return link(place, linking, invocation);
        }
        boolean removed = remove && linking.unlink();
        Optional<Linking.State> state = linking.state();
        if (json) {
            invocation
                    .terminal()
                    .printJson(new Result(state.isPresent(), showKey ? linking.key() : null, state.orElse(null), null));
        } else if (showKey) {
            invocation.terminal().print(linking.key());
        } else {
            invocation
                    .terminal()
                    .print(state.map(found -> LinkRounds.inWords(found, invocation.environment()))
                            .orElse(
                                    removed
                                            ? "This computer is no longer linked."
                                            : "This computer is not linked. `loci link PLACE` links it."));
        }
        return state.isPresent() || removed ? DONE : NOTHING_FOUND;
    }

    private int link(String typed, Linking linking, Invocation invocation) throws IOException {
        Linking.Offer offer =
                linking.offer(invocation.caller(), typed, key == null ? null : typedKey(invocation.terminal()), name);
        Terminal terminal = invocation.terminal();
        terminal.tell(Terminal.plain(
                ("Your conversations, secrets and all, and your memories will be kept encrypted in %s. Excluded projects and personal memories stay here."
                                + " What is forgotten on one linked computer is forgotten on all.")
                        .formatted(offer.place())));
        if (!confirmation.ask("Link this computer?", terminal)) {
            if (json) {
                terminal.printJson(new Result(false, null, null, null));
            } else {
                terminal.print("Nothing was changed.");
            }
            return DONE;
        }
        linking.accept(invocation.caller(), offer);
        if (!json && offer.newKey().isPresent()) {
            terminal.print(
                    "The key is\n\n  %s\n\nKeep it as you would a password. On your other computers run `loci link PLACE --key -` and paste it.\n"
                            .formatted(offer.newKey().get()));
            terminal.out().flush();
        }
        invocation.loci().capture().syncOrWarn(invocation.caller());
        Optional<Linking.Exchanged> exchanged = LinkRounds.runOrWarn(invocation);
        if (json) {
            invocation
                    .terminal()
                    .printJson(new Result(
                            true, offer.newKey().orElse(null), linking.state().orElse(null), exchanged.orElse(null)));
        } else if (exchanged.isPresent()) {
            invocation.terminal().print("Linked. " + LinkRounds.inWords(exchanged.get()));
        }
        invocation.wakeWorker();
        return exchanged.isPresent() ? DONE : LociException.Kind.FAILURE.exitStatus();
    }

    private String typedKey(Terminal terminal) throws IOException {
        if (!"-".equals(key)) {
            throw LociException.usage(
                    "Write `--key -` and give the key on standard input, so that it stays out of your shell's history.");
        }
        return terminal.isInteractive()
                ? terminal.ask("Key:").orElse("")
                : Decoding.lenient(terminal.in().readNBytes(LONGEST_KEY));
    }
}
