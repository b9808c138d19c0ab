package dev.loci.cli.sessions;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write out a conversation's original file, byte for byte.",
            "It is verified, decompressed and not redacted."
        })
public final class SourceCommand extends LociCommand {
    @Parameters(index = "0", paramLabel = "SESSION", description = "A session's id, or the start of it.")
    String session = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "Which of its files; by default the main one.")
    @Nullable
    String path;

    @Option(
            names = "--revision",
            paramLabel = "N",
            description = "An earlier version of a file that was rewritten, from 1.")
    @Nullable
    Integer revision;

    @Override
    public int run(Invocation invocation) throws IOException {
        invocation
                .loci()
                .library()
                .source(
                        invocation.caller(),
                        session,
                        path,
                        revision,
                        invocation.terminal().out());
        return DONE;
    }
}
