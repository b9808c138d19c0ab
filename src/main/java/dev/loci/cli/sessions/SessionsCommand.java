package dev.loci.cli.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.ClientOption;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.PeriodOptions;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.home.Environment;
import dev.loci.sessions.Library;
import dev.loci.sessions.SessionInfo;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List conversations, the latest first.")
public final class SessionsCommand extends LociCommand {
    private static final int SCREENFUL = 30;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    ClientOption client = new ClientOption();

    @Mixin
    PeriodOptions when = new PeriodOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many; 0 for all. By default 30, and all with --json.")
    @Nullable
    Integer limit;

    @Override
    public int run(Invocation invocation) throws IOException {
        int most = requireCount("--limit", requireNonNullElse(limit, json ? 0 : SCREENFUL));
        Library.Sessions found = invocation
                .loci()
                .library()
                .sessions(
                        invocation.caller(),
                        scope.scope(),
                        client.id(),
                        when.period(invocation.environment().clock()),
                        most);
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else {
            terminal.printTable(found.sessions().stream()
                    .map(session -> row(session, invocation.environment()))
                    .toList());
            if (found.total() > found.sessions().size()) {
                terminal.tell("The latest %d of %d. --limit 0 lists all."
                        .formatted(found.sessions().size(), found.total()));
            }
        }
        return found.total() == 0 ? NOTHING_FOUND : DONE;
    }

    private List<String> row(SessionInfo session, Environment environment) {
        return List.of(
                session.shortId(),
                Wording.minute(session.updated(), environment),
                session.client().toString(),
                scope.allProjects ? session.project() : "",
                Wording.count(session.messages(), "message"),
                (session.automated() ? "[automated] " : "") + Texts.oneLine(session.title(), 60));
    }
}
