package dev.loci.cli.code;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Terminal.Style;
import dev.loci.cli.common.Wording;
import dev.loci.code.Code;
import dev.loci.code.Origin;
import dev.loci.home.Environment;
import dev.loci.ledger.Decision;
import dev.loci.text.Texts;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show the conversation behind a file, a line, a commit or a pull request.")
public final class WhyCommand extends LociCommand {
    private static final int LONGEST_QUOTE = 400;

    @Parameters(
            paramLabel = "TARGET",
            description = "FILE, FILE:LINE, FILE:FROM-TO, a commit, or a pull request's number or address.")
    String target = "";

    @Option(names = "--project", paramLabel = "P", description = "Look at this project, not at the current folder's.")
    @Nullable
    String project;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many turns of conversations; 5 by default, 0 for all.")
    int limit = 5;

    @Override
    public int run(Invocation invocation) throws IOException {
        Code.Why found = invocation
                .loci()
                .code()
                .why(invocation.caller(), ScopeOptions.one(project), target, requireCount("--limit", limit));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else if (found.total() == 0) {
            terminal.tell("No stored conversation is known to lie behind " + target + ".");
            if (!found.checkout()) {
                terminal.tell(
                        "No repository of %s is on this computer, so only what conversations recorded was searched."
                                .formatted(found.project()));
            }
            found.commits().stream().limit(3).forEach(commit -> terminal.tell("It comes from " + describe(commit)));
        } else {
            for (Code.Exchange origin : found.origins()) {
                print(origin, terminal, invocation.environment());
            }
            if (found.total() > found.origins().size()) {
                terminal.tell("%d of %d. --limit 0 lists all."
                        .formatted(found.origins().size(), found.total()));
            }
        }
        return found.total() == 0 ? NOTHING_FOUND : DONE;
    }

    private static void print(Code.Exchange origin, Terminal terminal, Environment environment) throws IOException {
        terminal.print(terminal.styled(
                Style.BOLD,
                String.join(
                                " · ",
                                Wording.day(origin.time(), environment),
                                origin.client().title(),
                                origin.evidence().inWords())
                        + (origin.code() == null ? "" : " · " + origin.code().inWords())));
        if (origin.commit() != null) {
            terminal.print(terminal.styled(Style.FAINT, "  " + describe(origin.commit())));
        }
        for (Code.Said said : origin.said()) {
            terminal.print("  " + (said.isPersons() ? "You: " : "Agent: ")
                    + Terminal.plain(Texts.oneLine(said.quote().quote(), LONGEST_QUOTE)));
        }
        for (Decision decision : origin.decisions()) {
            terminal.print(terminal.styled(
                    Style.BOLD,
                    "  " + decision.status() + (decision.supersededBy() == null ? "" : ", since superseded") + ": "
                            + decision.statement()));
        }
        terminal.print(terminal.styled(Style.FAINT, "  " + origin.open()) + "\n");
    }

    private static String describe(Origin.Committed commit) {
        return Texts.start(commit.id(), 8) + " " + commit.subject();
    }
}
