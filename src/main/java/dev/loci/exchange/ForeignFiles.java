package dev.loci.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Json;
import dev.loci.memory.Inference;
import dev.loci.memory.Kind;
import dev.loci.memory.Layout;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Rooms;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.JsonLd;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.project.WorkFolder;
import dev.loci.redact.Redactor;
import dev.loci.text.Decoding;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Recognises other tools' memory files by their content, and reads them. A bad record is reported, and the rest is read. */
public final class ForeignFiles {
    private static final int LARGEST_COLLECTION = 256 << 20;
    private static final int SNIFFED_BYTES = 64 << 10;
    private static final Pattern OTHER_JSON = Pattern.compile("\"(?:sessionId|parentUuid|session_meta)\"");
    private static final Pattern DRAWER =
            Pattern.compile("\"(?:wing|acde)\"\\s*:|\"room\"\\s*:[^\\n]*\"content\"\\s*:");
    private static final Pattern LINKED_DATA = Pattern.compile(
            "\"@type\"\\s*:\\s*\\[?\\s*\"(?:Concept|Memory|MemoryCorpus)\"|\"(?:conceptType|memoryType)\"\\s*:");
    private static final Pattern PALACE_INDEX = Pattern.compile("\"rooms\"\\s*:\\s*\\[");

    /** What a file holds. A palace's index says nothing that its drawers do not. */
    enum Format {
        MIF,
        JSON_LD,
        PALACE,
        PALACE_INDEX
    }

    private final Supplier<MemoryReader> readers;
    private final Wings wings;
    private @Nullable Rooms rooms;
    final List<Arrival> arrivals = new ArrayList<>();
    final List<FileProblem> problems = new ArrayList<>();
    final List<FileProblem> remarks = new ArrayList<>();

    /** Tells the wing of the project in a folder. */
    @FunctionalInterface
    interface Wings {
        Wing of(WorkFolder folder) throws IOException;
    }

    ForeignFiles(Supplier<MemoryReader> readers, Wings wings) {
        this.wings = wings;
        this.readers = readers;
    }

    /** How many memories have been read. */
    public int count() {
        return arrivals.size();
    }

    /** The report of an import that stores nothing. */
    public Importer.Report unstored() {
        return new Importer.Report(0, 0, 0, 0, problems, remarks);
    }

    /** Looks only at the start of the file. */
    static Optional<Format> recognise(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        if (name.endsWith(Layout.SUFFIX)) {
            return Optional.of(Format.MIF);
        }
        if (name.matches(".*(\\.bak|\\.tmp|\\.swp|~|\\.zst)") || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(SNIFFED_BYTES);
        }
        String text = SavedText.glance(start).stripLeading();
        if (text.startsWith("---")) {
            return MifFile.looksLikeOne(start) ? Optional.of(Format.MIF) : Optional.empty();
        }
        if (!(text.startsWith("{") || text.startsWith("[") || name.endsWith(".jsonl"))
                || OTHER_JSON.matcher(text).find()
                || text.contains("\"$schema\"")) {
            return Optional.empty();
        }
        if (DRAWER.matcher(text).find() && !text.matches("(?s)\\[?\\s*\\{\\s*\"@.*")) {
            return Optional.of(Format.PALACE);
        }
        if (LINKED_DATA.matcher(text).find()) {
            return Optional.of(Format.JSON_LD);
        }
        return name.equals("index.json") && PALACE_INDEX.matcher(text).find()
                ? Optional.of(Format.PALACE_INDEX)
                : Optional.empty();
    }

    /** Reads a file found under {@code start}, the file or folder that the user named. */
    void read(Path file, Format format, Path start) {
        attempt(file, 0, () -> {
            switch (format) {
                case MIF -> {
                    MifFile written = MifFile.parse(SavedText.bytes(file, SavedText.MAX_BYTES));
                    add(written, file, start);
                    Dialects.remarks(written).forEach(remark -> remarks.add(remark.in(file)));
                }
                case JSON_LD -> {
                    List<JsonNode> memories = JsonLd.memoriesIn(json(collection(file)));
                    if (memories.isEmpty()) {
                        throw new Malformed(1, "nothing in it has an @id and the @type of a memory");
                    }
                    for (JsonNode memory : memories) {
                        attempt(file, 0, () -> add(JsonLd.toFile(memory), file, start));
                    }
                }
                case PALACE -> readPalace(file);
                case PALACE_INDEX -> {}
            }
        });
    }

    /** One of the notes that Claude Code keeps for itself. No person has confirmed it, so it arrives unreviewed. */
    void readAgentNote(Path file, Wing wing) {
        attempt(file, 0, () -> {
            byte[] bytes = SavedText.bytes(file, SavedText.MAX_BYTES);
            String whole = SavedText.decode(bytes).text();
            MifFile note =
                    whole.stripLeading().startsWith("---") ? MifFile.parse(bytes) : MifFile.of(Trees.object(), whole);
            String text = Redactor.redact(note.body());
            // MEMORY.md is often only a list of links to the other notes.
            if (text.lines().allMatch(line -> line.matches("\\s*|#.*|\\s*[-*] *\\[.*]\\(.*\\.md\\).*"))) {
                return;
            }
            JsonNode head = note.front();
            String type = Trees.text(
                    head.has("type") ? head.path("type") : head.path("metadata").path("type"));
            Kind kind = type.equals("user") || type.equals("feedback") ? Kind.PREFERENCE : Inference.kind(text);
            FileEditor editor = FileEditor.start(
                            Ids.named("claude/" + wing + "/" + file.getFileName()),
                            kind,
                            text,
                            Files.getLastModifiedTime(file).toInstant())
                    .apply(new Change.InRoom(rooms().roomOf(text)))
                    .apply(new Change.Tags(Inference.tags(text, rooms())))
                    .apply(new Change.Source("agent_inferred", "claude"))
                    .apply(new Change.Confidence(0.5))
                    .apply(new Change.Unreviewed(true));
            if (!Trees.text(head.path("description")).isEmpty()) {
                editor.apply(
                        new Change.Title(Texts.oneLine(Redactor.redact(Trees.text(head.path("description"))), 120)));
            }
            MifFile memory =
                    editor.file().editFront(front -> Keys.editLoci(front).set("note", head));
            arrivals.add(new Arrival(Dialects.current(memory).redacted(), wing, stem(file), false, file));
        });
    }

    private void readPalace(Path file) throws IOException, Malformed {
        String text = collection(file);
        List<String> lines = text.lines().toList();
        boolean recordsSpanLines =
                text.stripLeading().startsWith("[") || text.stripLeading().matches("(?s)\\{[ \\t]*\\n.*");
        if (recordsSpanLines) {
            for (JsonNode record : Trees.items(json(text))) {
                attempt(file, 0, () -> addDrawer(record, file));
            }
            return;
        }
        for (int at = 0; at < lines.size(); at++) {
            // Joining files leaves a byte order mark at the start of a line.
            String line = Decoding.lenient(lines.get(at).getBytes(UTF_8));
            if (!line.isBlank()) {
                attempt(file, at + 1, () -> {
                    for (JsonNode record : Trees.items(json(line))) {
                        addDrawer(record, file);
                    }
                });
            }
        }
    }

    private void addDrawer(JsonNode record, Path file) throws Malformed {
        if (!Drawers.isDrawer(record) && !Drawers.isSession(record)) {
            throw new Malformed(1, "this is neither a drawer, with a room and content, nor a session record");
        }
        Wing wing = Drawers.wingOf(record, stem(file));
        arrive(Drawers.toMemory(record, wing, rooms()), wing, "", false, file);
    }

    private void add(MifFile written, Path file, Path start) throws IOException, Malformed {
        String path = placeInSource(file, start);
        MifFile marked = Layout.isLocal(path)
                ? Dialects.current(written)
                        .editFront(front -> Keys.editLoci(front).put("personal", true))
                : written;
        arrive(marked, wingFromPath(file, path), stem(file), Layout.isArchived(path), file);
    }

    /** An export says in each file where it belongs. In the store the folder says it, so the note is taken out again. */
    private void arrive(MifFile written, @Nullable Wing wing, String name, boolean archived, Path source)
            throws Malformed {
        MifFile file = Dialects.current(written).redacted();
        JsonNode loci = Keys.loci(file.front());
        String stated = Trees.text(loci.path("project"));
        boolean exported = !stated.isEmpty();
        arrivals.add(new Arrival(
                exported ? Exporter.withoutPlace(file) : file,
                exported ? Wing.parse(stated) : wing,
                exported ? "" : name,
                archived || Trees.isYes(loci.path("archived")),
                source));
    }

    /** The path below Mnemonic's own folder if the file is in one, else below the folder that the user named. */
    private static String placeInSource(Path file, Path start) {
        String whole = file.toString().replace('\\', '/');
        Matcher mnemonic = Pattern.compile("/(?:\\.claude|share)/mnemonic/").matcher(whole);
        return mnemonic.find()
                ? whole.substring(mnemonic.end())
                : start.relativize(file).toString().replace('\\', '/').replaceFirst("^(?:mnemonic|memories)/", "");
    }

    private @Nullable Wing wingFromPath(Path file, String path) throws IOException {
        int repositoryEnd = file.toString().replace('\\', '/').indexOf("/.claude/mnemonic/");
        if (repositoryEnd > 0 && path.matches("[^/]+/project/[^/]+")) {
            return wings.of(WorkFolder.of(Path.of(file.toString().substring(0, repositoryEnd))));
        }
        String mnemonicLayout =
                "(?:[^/]+/){0,2}_(?:semantic|episodic|procedural)/.+|(?:[^/]+/){1,2}(?:semantic|episodic|procedural)/.+\\.memory\\.md|[^/]+/[^/]+/user/[^/]+";
        String plain = path.replaceFirst("^(?:_local/)?(?:\\.archive/)?", "");
        // Without a folder above the namespace, nothing says that the memory is meant for more than the project at
        // hand.
        return plain.matches(mnemonicLayout) && (!plain.startsWith("_") || repositoryEnd > 0)
                ? Layout.wingOf(plain)
                : null;
    }

    private Rooms rooms() {
        if (rooms == null) {
            rooms = readers.get().rooms();
        }
        return rooms;
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(\\.memory)?\\.\\w+$", "");
    }

    private static String collection(Path file) throws IOException, Malformed {
        return SavedText.decode(SavedText.bytes(file, LARGEST_COLLECTION)).text();
    }

    /** Several values in a row read as a list of them. */
    private static JsonNode json(String text) throws Malformed {
        try (var values = Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(text)) {
            return JsonNodeFactory.instance.arrayNode().addAll(values.readAll());
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
            throw new Malformed(
                    line, "not valid JSON (%s)".formatted(Texts.oneLine(Redactor.redact(e.getOriginalMessage()), 120)));
        }
    }

    @FunctionalInterface
    private interface Reading {
        void run() throws IOException, Malformed;
    }

    /** @param line where the record is, or 0 if the fault knows its own line */
    private void attempt(Path file, int line, Reading reading) {
        try {
            reading.run();
        } catch (Malformed e) {
            problems.add(
                    line == 0 ? e.in(file) : new FileProblem(file.toString(), line, String.valueOf(e.getMessage())));
        } catch (IOException | LociException e) {
            problems.add(new FileProblem(file.toString(), Math.max(1, line), LociException.describe(e)));
        }
    }
}
