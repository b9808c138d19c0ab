package dev.loci.cli.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Pager;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryPrinter;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.LociException;
import dev.loci.model.Role;
import dev.loci.model.Steps;
import dev.loci.palace.Memories;
import dev.loci.sessions.Conversation;
import dev.loci.sessions.SessionInfo;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Read a conversation or a memory.")
public final class ShowCommand extends LociCommand {
    private static final int PAGE = 100;
    private static final int AROUND = 2;

    @Parameters(paramLabel = "ID", description = "A session's, message's or memory's id, or the start of it.")
    String id = "";

    @Option(names = "--at", paramLabel = "N", description = "Show message N with those around it.")
    @Nullable
    Integer at;

    @Option(names = "--page", paramLabel = "N", description = "Show this page.")
    int page = 1;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Messages on a page; 0 for all. By default 100, and all in a pager.")
    @Nullable
    Integer limit;

    @Option(names = "--tools", description = "Also show commands, edits and other tool calls.")
    boolean tools;

    @Override
    public int run(Invocation invocation) throws IOException {
        try {
            return showConversation(invocation);
        } catch (LociException e) {
            // A memory needs no index, so it can be read while that fails.
            Optional<Memories.Detail> memory =
                    e.kind() == LociException.Kind.NOT_FOUND || e.kind() == LociException.Kind.FAILURE
                            ? invocation.loci().memories().show(invocation.caller(), id)
                            : Optional.empty();
            return MemoryPrinter.print(memory.orElseThrow(() -> e), json, invocation);
        }
    }

    private int showConversation(Invocation invocation) throws IOException {
        try (Conversation conversation = invocation.loci().library().open(invocation.caller(), id)) {
            if (json) {
                ConversationJson.write(
                        conversation, tools, invocation.terminal().out());
                return DONE;
            }
            int focus = at != null ? at : conversation.focus().orElse(0);
            try (Pager pager = Pager.open(invocation)) {
                int size = requireCount(
                        "--limit",
                        requireNonNullElse(
                                limit, focus != 0 ? 2 * AROUND + 1 : pager.isPaging() && page == 1 ? 0 : PAGE));
                int total = conversation.info().messages();
                long first = size == 0 ? 1 : focus != 0 ? Math.max(1, focus - size / 2) : (page - 1L) * size + 1;
                if (page < 1 || first > Math.max(1, total) || focus > total || (at != null && at < 1)) {
                    throw LociException.usage(
                            "That is outside the conversation, which has " + Wording.count(total, "message") + ".");
                }
                int last = size == 0 ? total : (int) Math.min(total, first + size - 1);
                print(conversation, (int) first, last, focus, pager, invocation);
                if (first > 1 || last < total) {
                    String more = focus != 0
                            ? "Leave out --at to read it all."
                            : last < total ? "--page " + (page + 1) + " goes on; --limit 0 shows all." : "";
                    pager.print("\n"
                            + invocation
                                    .terminal()
                                    .styled(
                                            Terminal.Style.FAINT,
                                            "Messages %d to %d of %d. %s"
                                                    .formatted(first, last, total, more)
                                                    .strip()));
                }
            }
            return DONE;
        }
    }

    private void print(Conversation conversation, int first, int last, int focus, Pager pager, Invocation invocation)
            throws IOException {
        Terminal terminal = invocation.terminal();
        SessionInfo session = conversation.info();
        pager.print(terminal.styled(Terminal.Style.BOLD, session.title()));
        pager.print(terminal.styled(
                Terminal.Style.FAINT,
                Stream.of(
                                session.client().title(),
                                session.project(),
                                session.branch(),
                                session.automated() ? "automated" : null,
                                session.id())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" · "))));
        conversation.read(first, last, true, tools, item -> {
            Entry entry = item.entry();
            if (entry.body() instanceof Body.Message message) {
                String speaker = Wording.speaker(
                        message.role(), entry.subagent(), session.client().title());
                pager.print("\n" + (item.number() == focus ? terminal.styled(Terminal.Style.HIGHLIGHT, "▶ ") : "")
                        + terminal.styled(
                                message.role() == Role.USER ? Terminal.Style.PERSON : Terminal.Style.AGENT, speaker)
                        + terminal.styled(
                                Terminal.Style.FAINT,
                                "  #" + item.number() + "  " + (entry.timeIsExact() ? "" : "about ")
                                        + Wording.minute(entry.time(), invocation.environment()))
                        + (item.undone() ? terminal.styled(Terminal.Style.BAD, "  undone") : ""));
                pager.print(Terminal.plain(message.text()).indent(2).stripTrailing());
            } else {
                pager.print(terminal.styled(
                        Terminal.Style.FAINT, "  · " + Steps.describe(entry.body(), subject -> "`" + subject + "`")));
                if (entry.body() instanceof Body.Command command
                        && command.failed()
                        && !command.output().isBlank()) {
                    pager.print(terminal.styled(
                            Terminal.Style.FAINT,
                            command.output().strip().indent(6).stripTrailing()));
                }
            }
        });
    }
}
