package dev.loci.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends long output through {@code $PAGER} or {@code less} when a person is reading, and straight out otherwise. */
public final class Pager implements Closeable {
    private final OutputStream out;
    private final @Nullable Process process;

    private Pager(OutputStream out, @Nullable Process process) {
        this.out = out;
        this.process = process;
    }

    public static Pager open(Invocation invocation) {
        Terminal terminal = invocation.terminal();
        if (terminal.isInteractive()) {
            var builder = new ProcessBuilder(invocation
                            .environment()
                            .variable("PAGER")
                            .map(pager -> List.of("sh", "-c", pager))
                            .orElse(List.of("less")))
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            // As git has it: leave at once if it all fits, pass colours through, and keep the text on the screen.
            builder.environment().putIfAbsent("LESS", "FRX");
            try {
                Process process = builder.start();
                return new Pager(process.getOutputStream(), process);
            } catch (IOException noPager) {
                return new Pager(terminal.out(), null);
            }
        }
        return new Pager(terminal.out(), null);
    }

    public boolean isPaging() {
        return process != null;
    }

    public void print(String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            try {
                out.close();
            } finally {
                process.onExit().join();
            }
        }
    }
}
