package dev.loci.cli.remember;

import dev.loci.Loci;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.disk.Hashes;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.memory.Layout;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.edit.Change;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.remember.Remembering;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Change a memory.",
            "With nothing but the id, it opens in your editor. If the facts changed, use `remember --supersedes`."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class EditCommand extends LociCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "A memory's id, or the start of it.")
    String id = "";

    @Parameters(index = "1..*", paramLabel = "TEXT", description = "Its new text; - reads it from standard input.")
    List<String> words = new ArrayList<>();

    @Mixin
    MemoryOptions options = new MemoryOptions();

    @Option(names = "--add-tags", paramLabel = "A", split = ",", description = "More tags.")
    List<String> moreTags = new ArrayList<>();

    @Option(names = "--unlink", paramLabel = "ID", description = "Remove its links to that memory.")
    List<String> unlinked = new ArrayList<>();

    @Option(names = "--shared", description = "It is personal no longer.")
    boolean shared;

    @Option(names = "--reviewed", description = "Confirm a memory that is unreviewed or an agent's.")
    boolean reviewed;

    @Option(names = "--if-version", paramLabel = "V", description = "Stop if it no longer has this version.")
    @Nullable
    String version;

    @Override
    public int run(Invocation invocation) throws IOException {
        if (shared && options.personal) {
            throw LociException.usage("Give --personal or --shared, not both.");
        }
        Remembering remembering = invocation.loci().remembering();
        List<Change> changes = options.changes(invocation);
        if (!words.isEmpty()) {
            changes.addFirst(new Change.Text(MemoryOptions.text(words, invocation)));
        }
        if (options.quote != null) {
            String text = changes.isEmpty() || !(changes.getFirst() instanceof Change.Text(String typed))
                    ? remembering.find(invocation.caller(), id).gist()
                    : typed;
            changes.addAll(invocation
                    .loci()
                    .remembering()
                    .citing()
                    .quote(invocation.caller(), options.scope(), options.quote, text));
        }
        if (options.project != null || options.breadth() != Remembering.Breadth.PROJECT) {
            changes.add(new Change.MoveTo(remembering.wing(invocation.caller(), options.scope(), options.breadth())));
        }
        if (shared) {
            changes.add(new Change.Personal(false));
        }
        if (reviewed) {
            changes.add(new Change.Unreviewed(false));
        }
        if (!moreTags.isEmpty()) {
            changes.add(new Change.MoreTags(moreTags));
        }
        unlinked.forEach(target -> changes.add(new Change.Unrelate(target)));
        MemoryInfo edited =
                changes.isEmpty() ? inEditor(invocation) : remembering.edit(invocation.caller(), id, version, changes);
        return MemoryWording.report("Saved", edited, json, invocation.terminal());
    }

    /** The editor gets a copy, so that a mistake never reaches the store, and the copy stays if it is refused. */
    private MemoryInfo inEditor(Invocation invocation) throws IOException {
        Environment environment = invocation.environment();
        Loci loci = invocation.loci();
        MemoryInfo memory = loci.remembering().find(invocation.caller(), id);
        String editor = environment
                .variable("VISUAL")
                .or(() -> environment.variable("EDITOR"))
                .orElseThrow(() -> LociException.usage(
                        "Give the new text or an option, or set EDITOR. The file is " + memory.path()));
        byte[] before = Files.readAllBytes(Path.of(memory.path()));
        Path copy = loci.home().create().path(HomeFile.DRAFTS).resolve(Hashes.randomHex() + Layout.SUFFIX);
        loci.publisher().publish(copy, before);
        var builder = new ProcessBuilder(
                environment.platform() == Environment.Platform.WINDOWS
                        ? List.of("cmd", "/c", editor, copy.toString())
                        : List.of("sh", "-c", editor + " \"$1\"", "sh", copy.toString()));
        int status = builder.inheritIO().start().onExit().join().exitValue();
        try {
            if (status != 0) {
                throw LociException.failure(
                        "The editor ended with status %d, so nothing was changed.".formatted(status));
            }
            byte[] after = SavedText.bytes(copy, SavedText.MAX_BYTES);
            MifFile file = MifFile.parse(after);
            Dialects.current(file);
            MemoryInfo saved = Arrays.equals(before, after)
                    ? memory
                    : loci.remembering().rewrite(invocation.caller(), memory.id(), memory.version(), file.redacted());
            loci.publisher().delete(copy);
            return saved;
        } catch (Malformed e) {
            throw LociException.usage(e.in(copy) + ". The memory is unchanged, and your edit is kept in that file.");
        } catch (LociException e) {
            throw LociException.failure(e.getMessage() + " Your edit is kept in " + copy, e);
        }
    }
}
