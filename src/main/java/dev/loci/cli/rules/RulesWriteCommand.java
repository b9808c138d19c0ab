package dev.loci.cli.rules;

import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.rules.RulesFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "write", description = "Keep the rules in a marked block of this project's AGENTS.md or CLAUDE.md.")
final class RulesWriteCommand extends LociCommand {
    record Edited(String path, int rules, String diff) {}

    record Result(List<Edited> files, boolean written) {}

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Option(names = "--dry-run", description = "Show the diff, and change nothing.")
    boolean dryRun;

    @Override
    public int run(Invocation invocation) throws IOException {
        List<RulesFile> files = invocation.loci().rules().files(invocation.caller());
        Terminal terminal = invocation.terminal();
        List<Edited> edits = new ArrayList<>();
        for (RulesFile file : files.stream().filter(RulesFile::changes).toList()) {
            edits.add(new Edited(file.path().toString(), file.rules(), file.diff()));
            String diff = "--- %s\n+++ %<s\n%s".formatted(file.path(), file.diff());
            if (!json) {
                terminal.print(Terminal.plain(diff));
            } else if (!confirmation.yes && !dryRun) {
                terminal.tell(diff);
            }
        }
        boolean written = !edits.isEmpty() && !dryRun && confirmation.ask("Write this?", terminal);
        for (RulesFile file : written ? files : List.<RulesFile>of()) {
            file.write(invocation.loci().publisher());
        }
        if (json) {
            terminal.printJson(new Result(edits, written));
        } else {
            terminal.tell(
                    written
                            ? "Written."
                            : edits.isEmpty() ? "There is nothing to add or take out." : "Nothing was changed.");
        }
        return DONE;
    }
}
