package dev.loci.cli.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.disk.Publisher;
import dev.loci.exchange.Exporter;
import dev.loci.exchange.MemoryExchange;
import dev.loci.model.LociException;
import dev.loci.sessions.Conversation;
import dev.loci.sessions.SessionExport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a conversation to a file, or memories to a folder.")
public final class ExportCommand extends LociCommand {
    enum Format {
        MIF,
        JSONLD,
        PALACE,
        MARKDOWN,
        HTML
    }

    /** Its JSON is a promise to scripts. Without a file, the document is in {@code text}. */
    record Exported(
            String sessionId,
            SessionExport.Format format,
            @Nullable String path,
            @Nullable String text) {}

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(names = "--session", paramLabel = "ID", description = "Export this conversation, with secrets redacted.")
    @Nullable
    String session;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "For memories mif (the default), jsonld or palace; for a conversation markdown or html.")
    @Nullable
    Format format;

    @Option(names = "--tools", description = "Add a conversation's command output and diffs.")
    boolean tools;

    @Option(names = "--force", description = "Replace the conversation's file if it exists.")
    boolean force;

    @Parameters(
            arity = "0..2",
            paramLabel = "PATH",
            description = "The folder for memories, or the file for a conversation, which is otherwise printed.")
    List<String> places = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        boolean document = format == Format.MARKDOWN || format == Format.HTML;
        if (session != null && format != null && !document) {
            throw LociException.usage("A conversation is exported as markdown or html.");
        }
        if (session != null && places.size() <= 1) {
            return exportSession(invocation, session, places);
        }
        if (session == null && document && !places.isEmpty()) {
            return exportSession(invocation, places.getFirst(), places.subList(1, places.size()));
        }
        if (places.size() != 1 || tools || (format == null && looksLikeASession(places.getFirst()))) {
            throw LociException.usage(
                    "Give `--session ID [FILE]` for a conversation, or `--format mif|jsonld|palace DIR` for memories.");
        }
        return exportMemories(
                invocation,
                Exporter.Format.valueOf(requireNonNullElse(format, Format.MIF).name()),
                places.getFirst());
    }

    /** A folder of memories named after a session is hardly ever what was meant. */
    private static boolean looksLikeASession(String word) {
        return word.matches("(?=.*[a-f-])[0-9a-f]{8}[0-9a-f-]*");
    }

    private int exportSession(Invocation invocation, String id, List<String> files) throws IOException {
        Path file = files.isEmpty() || files.getFirst().equals("-")
                ? null
                : invocation.environment().resolve(files.getFirst());
        if (file != null && Files.exists(file) && !(force && Files.isRegularFile(file))) {
            throw LociException.usage(
                    "%s exists, and was left as it is. Name a new file, or replace a file with --force."
                            .formatted(file));
        }
        boolean html =
                format == null ? file != null && file.toString().matches("(?is).*\\.html?") : format == Format.HTML;
        SessionExport.Format form = html ? SessionExport.Format.HTML : SessionExport.Format.MARKDOWN;
        try (Conversation conversation = invocation.loci().library().open(invocation.caller(), id)) {
            Terminal terminal = invocation.terminal();
            Publisher.Content content = out -> SessionExport.write(conversation, form, tools, out);
            if (file != null) {
                invocation.loci().publisher().publish(file, content);
                if (json) {
                    terminal.printJson(new Exported(conversation.info().id(), form, file.toString(), null));
                } else {
                    terminal.print(Terminal.plain("Wrote %s to %s"
                            .formatted(Wording.count(conversation.info().messages(), "message"), file)));
                }
            } else if (json) {
                var text = new ByteArrayOutputStream();
                SessionExport.write(conversation, form, tools, text);
                terminal.printJson(new Exported(conversation.info().id(), form, null, text.toString(UTF_8)));
            } else {
                SessionExport.write(conversation, form, tools, terminal.out());
            }
        }
        return DONE;
    }

    private int exportMemories(Invocation invocation, Exporter.Format form, String folder) throws IOException {
        MemoryExchange.Exported result = invocation
                .loci()
                .memoryExchange()
                .export(
                        invocation.caller(),
                        scope.scope(),
                        form,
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
