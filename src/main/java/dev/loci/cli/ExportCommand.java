package dev.loci.cli;

import dev.loci.app.MemoryExchange;
import dev.loci.memory.exchange.Exporter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write memories to a folder, for another tool or computer.")
final class ExportCommand extends LociCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--format",
            paramLabel = "mif|jsonld|palace",
            description = "MIF Markdown (the default), MIF JSON-LD, or a palace folder.")
    Exporter.Format format = Exporter.Format.MIF;

    @Parameters(paramLabel = "DIR")
    String folder = "";

    @Override
    int run(Invocation invocation) throws IOException {
        MemoryExchange.Exported result = invocation
                .loci()
                .memoryExchange()
                .export(
                        invocation.caller(),
                        scope.scope(),
                        format,
                        invocation.environment().resolve(folder));
        Terminal terminal = invocation.terminal();
        if (result.elsewhere() > 0) {
            terminal.tell("Left out: %s of other projects. --all-projects takes them too."
                    .formatted(MemoryWording.count(result.elsewhere())));
        }
        if (result.local() > 0) {
            terminal.tell("Left out: %s, personal or unreviewed.".formatted(MemoryWording.count(result.local())));
        }
        if (json) {
            terminal.printJson(result);
        } else {
            terminal.print(Terminal.plain(
                    "Wrote %s to %s".formatted(MemoryWording.count(result.exported()), result.folder())));
        }
        return result.exported() == 0 ? NOTHING_FOUND : DONE;
    }
}
