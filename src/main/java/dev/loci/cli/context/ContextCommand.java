package dev.loci.cli.context;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.context.Briefing;
import dev.loci.inbox.Trouble;
import dev.loci.injection.Injection;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.injection.Receipts;
import dev.loci.model.LociException;
import dev.loci.text.TokenCount;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show what an agent would be told, or was told.",
            "Without a prompt, that is the brief at a conversation's start."
        })
public final class ContextCommand extends LociCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--occasion",
            paramLabel = "O",
            description =
                    "Take the text as a prompt (the default), the path of an edit, a plan, or the output of a failure.")
    @Nullable
    Occasion occasion;

    @Option(names = "--receipts", description = "List what agents were given, with its cost in tokens.")
    boolean receipts;

    @Option(names = "--limit", paramLabel = "N", description = "How many receipts; 10 by default, 0 for all.")
    int limit = 10;

    @Option(names = "--mute", paramLabel = "ID", description = "Never inject this item again.")
    @Nullable
    String mute;

    @Option(names = "--unmute", paramLabel = "ID", description = "Take that back.")
    @Nullable
    String unmute;

    @Option(names = "--muted", description = "List the muted items.")
    boolean muted;

    @Parameters(paramLabel = "PROMPT", description = "Show what this would get.")
    List<String> words = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        Briefing briefing = invocation.loci().briefing();
        if (Stream.of(receipts, muted, mute != null, unmute != null, !words.isEmpty())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw LociException.usage("Give only one of a prompt, --receipts, --muted, --mute and --unmute.");
        }
        if (receipts) {
            return printReceipts(invocation, briefing.receipts(invocation.caller(), scope.scope()));
        }
        if (mute != null || unmute != null) {
            briefing.mute(invocation.caller(), requireNonNullElse(mute, unmute), mute != null);
            invocation.wakeWorker();
        }
        if (muted || mute != null || unmute != null) {
            return printMuted(invocation.terminal(), briefing.muted());
        }
        Occasion when = requireNonNullElse(occasion, words.isEmpty() ? Occasion.START : Occasion.PROMPT);
        Injection preview =
                briefing.preview(invocation.caller(), scope.scope(), new Moment(when, null, String.join(" ", words)));
        Optional<String> trouble = new Trouble(invocation.loci().home()).notice(invocation.environment());
        if (when == Occasion.START && trouble.isPresent()) {
            String text = Trouble.appended(preview.context(), trouble.get());
            preview = new Injection(text, TokenCount.of(text), preview.items());
        }
        return printPreview(invocation, preview);
    }

    private int printPreview(Invocation invocation, Injection injection) throws IOException {
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(injection);
        } else if (injection.context().isEmpty()) {
            terminal.tell("Nothing would be injected.");
        } else {
            terminal.print(Terminal.plain(injection.context()));
            terminal.tell(cost(injection.tokens(), injection.ids()));
        }
        invocation.wakeWorker();
        return injection.context().isEmpty() ? NOTHING_FOUND : DONE;
    }

    private int printReceipts(Invocation invocation, List<Receipts.Receipt> all) throws IOException {
        Terminal terminal = invocation.terminal();
        List<Receipts.Receipt> shown = all.stream()
                .limit(requireCount("--limit", limit) == 0 ? all.size() : limit)
                .toList();
        long tokens = all.stream().mapToLong(Receipts.Receipt::tokens).sum();
        if (json) {
            terminal.printJson(new ReceiptList(shown, all.size(), tokens));
        } else {
            for (Receipts.Receipt receipt : shown) {
                terminal.print(terminal.styled(
                        Terminal.Style.BOLD,
                        String.join(
                                " · ",
                                Wording.minute(receipt.time(), invocation.environment()),
                                receipt.client().title(),
                                receipt.project(),
                                receipt.occasion().toString(),
                                receipt.sessionId())));
                terminal.print(Terminal.plain(receipt.context()).indent(2)
                        + terminal.styled(Terminal.Style.FAINT, "  " + cost(receipt.tokens(), receipt.items())) + "\n");
            }
            terminal.print("%s in the last 30 days, about %s in all."
                    .formatted(Wording.count(all.size(), "injection"), Wording.count(tokens, "token")));
        }
        return all.isEmpty() ? NOTHING_FOUND : DONE;
    }

    record ReceiptList(List<Receipts.Receipt> receipts, int total, long tokens) {}

    private int printMuted(Terminal terminal, Set<String> ids) throws IOException {
        if (json) {
            terminal.printJson(Map.of("muted", ids));
        } else {
            terminal.print(ids.isEmpty() ? "Nothing is muted." : Terminal.plain("Muted: " + String.join(", ", ids)));
        }
        return DONE;
    }

    private static String cost(int tokens, List<String> ids) {
        return "About " + Wording.count(tokens, "token") + "."
                + (ids.isEmpty() ? "" : " Ids for --mute: " + String.join(", ", ids));
    }
}
