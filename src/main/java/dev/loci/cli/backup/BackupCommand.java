package dev.loci.cli.backup;

import dev.loci.backup.Backups;
import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.model.LociException;
import dev.loci.vault.VaultMerge;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Back up your data, restore it, or merge another computer's.",
        subcommands = {BackupCommand.Create.class, BackupCommand.Restore.class})
public final class BackupCommand extends LociCommand {
    @Override
    public int run(Invocation invocation) {
        throw LociException.usage("Say `loci backup create DIR` or `loci backup restore DIR`.");
    }

    private static String counts(VaultMerge files) {
        return "%s of originals (%d new files, %d updated, %d unchanged%s)"
                .formatted(
                        Wording.size(files.bytes()),
                        files.added(),
                        files.updated(),
                        files.unchanged(),
                        files.leftOut() == 0 ? "" : ", " + files.leftOut() + " forgotten or excluded");
    }

    private static int status(VaultMerge files, Terminal terminal) {
        files.problems().forEach(terminal::warn);
        return files.problems().isEmpty() ? DONE : LociException.Kind.DAMAGE.exitStatus();
    }

    @Command(
            name = "create",
            description = {
                "Copy originals, memories, reviews and settings to a folder, or bring it up to date.",
                "The copy is not encrypted, and holds whatever secrets the originals do."
            })
    static final class Create extends LociCommand {
        record Created(String folder, VaultMerge files) {}

        @Parameters(paramLabel = "DIR", description = "A new folder, or an earlier backup.")
        String folder = "";

        @Override
        public int run(Invocation invocation) throws IOException {
            Path path = invocation.environment().resolve(folder).normalize();
            VaultMerge files = invocation.loci().backups().create(invocation.caller(), path);
            Terminal terminal = invocation.terminal();
            if (json) {
                terminal.printJson(new Created(path.toString(), files));
            } else {
                terminal.print(Terminal.plain("Backed up %s and your memories to %s.".formatted(counts(files), path)));
            }
            return status(files, terminal);
        }
    }

    @Command(
            name = "restore",
            description = {
                "Add what a backup, or another computer's home, has and this home lacks.",
                "What either of the two has forgotten is forgotten here."
            })
    static final class Restore extends LociCommand {
        record Result(boolean restored, VaultMerge files, int memories) {}

        @Parameters(paramLabel = "DIR", description = "A backup, or another computer's home.")
        String folder = "";

        @Mixin
        Confirmation confirmation = new Confirmation();

        @Override
        public int run(Invocation invocation) throws IOException {
            Path path = invocation.environment().resolve(folder).normalize();
            Backups backups = invocation.loci().backups();
            preview(backups.offer(invocation.caller(), path), invocation.terminal());
            var result = new Result(false, new VaultMerge(0, 0, 0, 0, 0, List.of()), 0);
            if (confirmation.ask("Merge it into this home?", invocation.terminal())) {
                new WorkerClient(invocation.loci().home()).stop();
                Backups.Restored restored = backups.restore(invocation.caller(), path);
                result = new Result(true, restored.files(), restored.memories());
                invocation.wakeWorker();
            }
            Terminal terminal = invocation.terminal();
            if (json) {
                terminal.printJson(result);
            } else if (result.restored()) {
                terminal.print("Restored %s. Memories added or updated: %d."
                        .formatted(counts(result.files()), result.memories()));
            } else {
                terminal.print("Nothing was changed.");
            }
            return status(result.files(), terminal);
        }

        private static void preview(Backups.Offer offer, Terminal terminal) {
            terminal.tell("It holds " + Wording.count(offer.files(), "original") + ".");
            if (!offer.forgets().isEmpty()) {
                terminal.tell("These were forgotten there, and will be here:");
                offer.forgets()
                        .forEach(item -> terminal.tell(
                                Terminal.plain("  %s  %s  %s".formatted(item.kind(), item.id(), item.project()))));
            }
            if (offer.texts()) {
                terminal.tell("Texts that were forgotten there will be overwritten here too.");
            }
        }
    }
}
