package dev.loci.cli.serve;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.web.demo.Demo;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Open the app on a throw-away palace of fictional conversations.",
            "It reads and writes nothing of yours. Ctrl-C ends it and removes the palace."
        })
public final class DemoCommand extends LociCommand {
    @Option(
            names = {"--no-browser", "--print-url"},
            description = "Print the address and start no browser. It still runs until Ctrl-C.")
    boolean noBrowser;

    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        var demo = new Demo(invocation.environment());
        Runtime.getRuntime().addShutdownHook(new Thread(demo::close));
        try (demo) {
            OpenCommand.present(demo.open(), noBrowser, json, invocation);
            return OpenCommand.serveUntilEnded(invocation);
        }
    }
}
