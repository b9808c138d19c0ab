package dev.loci.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.clients.claude.ClaudeClient;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Checkout;
import dev.loci.project.Scope;
import dev.loci.project.Wing;
import dev.loci.project.WorkFolder;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Importing and exporting memories. */
public final class MemoryExchange {
    private static final Set<String> NEVER_ENTERED =
            Set.of(".git", "node_modules", ".codex", ".obsidian", ".blackboard");
    private static final List<String> CLAUDE_STORES = List.of("mnemonic", "palace");
    private static final Pattern WORKING_FOLDER = Pattern.compile("\"cwd\"\\s*:\\s*(\"[^\"\\n]{1,4000}\")");

    /**
     * What an import would take, read without changing anything.
     *
     * @param files those that were recognised, readable or not
     * @param unknown the other files in the tools' own folders, where nothing else looks
     */
    public record Found(ForeignFiles sources, Set<String> files, List<String> unknown) {}

    /** What an export wrote, and how many it left out for being local or of other projects. */
    public record Exported(String folder, Exporter.Format format, int exported, long local, long elsewhere) {}

    private final MemoryAccess access;

    public MemoryExchange(MemoryAccess access) {
        this.access = access;
    }

    /**
     * Reads whatever memories the paths hold.
     *
     * @param paths if empty, Mnemonic's and memory-palace's own folders
     * @param isTranscript tells files that need no second look
     * @param agentNotes whether to read Claude Code's own memory folders too
     */
    public Found find(Caller caller, List<Path> paths, Predicate<Path> isTranscript, boolean agentNotes)
            throws IOException {
        MemoryStore store = access.store(caller);
        Environment environment = caller.environment();
        var files = new TreeMap<Path, Path>();
        for (Path start : paths.isEmpty() ? usualFolders(environment) : paths) {
            if (Files.isDirectory(start)) {
                walk(
                        start,
                        folder -> !folder.equals(store.root())
                                && !folder.equals(store.home().root()),
                        file -> files.putIfAbsent(file, start));
            } else if (Files.isRegularFile(start)) {
                files.put(start, start);
            }
        }
        files.keySet().removeIf(isTranscript);
        List<Path> notes =
                agentNotes ? Folders.list(new ClaudeClient().home(environment).resolve("projects")) : List.of();
        var found = new Found(new ForeignFiles(store::reader, access::claim), new HashSet<>(), new ArrayList<>());
        for (var file : files.entrySet()) {
            Optional<ForeignFiles.Format> format =
                    Files.isReadable(file.getKey()) ? ForeignFiles.recognise(file.getKey()) : Optional.empty();
            if (format.isPresent()) {
                found.sources().read(file.getKey(), format.get(), file.getValue());
                found.files().add(file.getKey().toString());
                caller.progress().report("Reading memories", found.files().size(), files.size());
            } else if (paths.isEmpty()) {
                found.unknown().add(file.getKey().toString());
            }
        }
        for (Path project : notes) {
            for (Path note : Files.isDirectory(project.resolve("memory"))
                    ? Folders.list(project.resolve("memory"))
                    : List.<Path>of()) {
                if (note.toString().endsWith(".md")) {
                    found.sources().readAgentNote(note, projectOf(project, environment));
                    found.files().add(note.toString());
                }
            }
        }
        return found;
    }

    /** A named project takes them all. Otherwise each goes where its source says, or else to the current project. */
    public Importer.Report store(Caller caller, Found found, Scope scope) throws IOException {
        if (found.sources().count() == 0) {
            return found.sources().unstored();
        }
        MemoryAccess.Look look = access.claim(caller, scope, access.look(caller, scope, null));
        Wing home = look.viewpoint().home();
        Importer.Report report = Importer.store(
                look.store(), found.sources(), stated -> scope instanceof Scope.Named ? home : stated.orElse(home));
        // Reading them into the catalog now spares the next command, which may be a hook's.
        look.store().snapshot();
        return report;
    }

    /** Superseded, expired and archived memories go too. */
    public Exported export(Caller caller, Scope scope, Exporter.Format format, Path folder) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        MemoryAccess.warnOfProblems(caller, look.snapshot().problems());
        List<Memory> memories =
                look.snapshot().memories().stream().filter(look::sees).toList();
        int exported = memories.isEmpty() ? 0 : new Exporter(look.store()).export(memories, format, folder);
        return new Exported(
                folder.toString(),
                format,
                exported,
                memories.size() - exported,
                look.snapshot().memories().size() - memories.size());
    }

    private static List<Path> usualFolders(Environment environment) throws IOException {
        Path user = environment.userHome();
        Path claude = new ClaudeClient().home(environment);
        var folders =
                new ArrayList<>(CLAUDE_STORES.stream().map(claude::resolve).toList());
        folders.add(user.resolve(".local/share/mnemonic"));
        try {
            Json.read(user.resolve(".config/mnemonic/config.json"), JsonNode.class)
                    .map(config -> Trees.text(config.path("memory_store_path")))
                    .filter(path -> !path.isEmpty())
                    .ifPresent(path -> folders.add(user.resolve(path.replaceFirst("^~/?", ""))));
        } catch (LociException e) {
            // Mnemonic, too, falls back on its usual folder when that file is broken.
        }
        return folders;
    }

    private static void walk(Path folder, Predicate<Path> mayEnter, Consumer<Path> files) throws IOException {
        if (!mayEnter.test(folder) || !Files.isReadable(folder)) {
            return;
        }
        for (Path entry : Folders.list(folder)) {
            String name = String.valueOf(entry.getFileName());
            if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                if (!folder.endsWith(".claude")
                        && Stream.of(".md", ".json", ".jsonl", ".jsonld").anyMatch(name::endsWith)) {
                    files.accept(entry);
                }
            } else if (folder.endsWith(".claude") ? CLAUDE_STORES.contains(name) : !NEVER_ENTERED.contains(name)) {
                walk(entry, mayEnter, files);
            }
        }
    }

    /** Claude Code's folder names cannot be read back into paths, but a transcript beside the notes names the path. */
    private Wing projectOf(Path folder, Environment environment) throws IOException {
        String name = String.valueOf(folder.getFileName());
        if (name.equals(environment.workingFolder().toString().replaceAll("[^A-Za-z0-9]", "-"))) {
            return access.claim(WorkFolder.of(environment.workingFolder()));
        }
        for (Path file : Folders.list(folder)) {
            if (file.toString().endsWith(".jsonl") && Files.isRegularFile(file)) {
                try (InputStream in = Files.newInputStream(file)) {
                    Matcher path = WORKING_FOLDER.matcher(new String(in.readNBytes(1 << 18), UTF_8));
                    if (path.find()) {
                        String worked = Json.MAPPER.readValue(path.group(1), String.class);
                        return access.claim(
                                new WorkFolder(worked, Checkout.of(worked, null).project()));
                    }
                } catch (JacksonException e) {
                    // A damaged transcript names no folder; the next may.
                }
            }
        }
        return Wing.ofProject(name.replaceFirst("^-+", ""));
    }
}
