package dev.loci.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.Rooms;
import dev.loci.memory.mif.JsonLd;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/** Writes memories for other tools, in the current MIF dialect and redacted. Local memories never leave. */
public final class Exporter {
    /** The forms of an export. */
    public enum Format {
        MIF,
        JSONLD,
        PALACE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final MemoryStore store;

    Exporter(MemoryStore store) {
        this.store = store;
    }

    /** Returns how many were written. */
    int export(List<Memory> memories, Format format, Path folder) throws IOException {
        if (folder.startsWith(store.root())) {
            throw LociException.usage("%s is inside the memories' own folder. Choose another.".formatted(folder));
        }
        List<Memory> shared = memories.stream()
                .filter(memory -> !memory.is(Memory.Mark.LOCAL))
                .sorted(Memory.NEWEST_FIRST.reversed())
                .toList();
        try (Publisher.Batch batch = store.publisher().batch()) {
            if (format == Format.PALACE) {
                writePalace(shared, folder, batch);
            } else {
                for (Memory memory : shared) {
                    MifFile file = open(memory);
                    String path = format == Format.MIF
                            ? memory.path()
                            : memory.path().replaceFirst("(\\.memory)?\\.md$", ".jsonld");
                    byte[] content = format == Format.MIF
                            ? file.bytes()
                            : Json.pretty(JsonLd.project(file)).getBytes(UTF_8);
                    batch.add(folder.resolve(path), out -> out.write(content));
                }
            }
            batch.commit();
        }
        return shared.size();
    }

    /** A file that leaves its folder has to say for itself what the folder said. */
    static MifFile withPlace(MifFile file, Wing wing, boolean archived) {
        return file.editFront(front -> {
            Keys.editLoci(front).put("project", wing.toString());
            if (archived) {
                Keys.editLoci(front).put("archived", true);
            }
        });
    }

    static MifFile withoutPlace(MifFile file) {
        return file.editFront(front -> {
            if (Keys.editLoci(front).remove(List.of("project", "archived")).isEmpty()) {
                ObjectNode extensions = Trees.child(front, "extensions");
                extensions.remove("loci");
                if (extensions.isEmpty()) {
                    front.remove("extensions");
                }
            }
        });
    }

    private MifFile open(Memory memory) throws IOException {
        MifFile file = withPlace(store.openClean(memory), memory.wing(), memory.is(Memory.Mark.ARCHIVED));
        String name = Layout.fileNameOf(memory.path());
        boolean keepsItsName = name.equals(Layout.fileName(memory.title(), memory.id()))
                || name.endsWith(memory.briefId() + Layout.SUFFIX);
        return keepsItsName
                ? file
                : file.editFront(
                        front -> Keys.editLoci(front).put("formerName", name.replaceFirst("(\\.memory)?\\.md$", "")));
    }

    private void writePalace(List<Memory> memories, Path folder, Publisher.Batch batch) throws IOException {
        Rooms rooms = store.reader().rooms();
        var files = new TreeMap<String, StringBuilder>();
        ObjectNode index = Trees.object();
        for (Memory memory : memories) {
            ObjectNode record = Drawers.toRecord(memory, open(memory), rooms);
            String wingName = Drawers.wingName(memory.wing());
            String name = Layout.safeName(wingName) + (Drawers.isSession(record) ? "-sessions" : "") + ".jsonl";
            files.computeIfAbsent(name, _ -> new StringBuilder())
                    .append(Json.MAPPER.writeValueAsString(record))
                    .append('\n');
            if (!Drawers.isSession(record)) {
                ObjectNode entry = Trees.child(index, wingName);
                if (!Trees.texts(entry.path("rooms")).contains(Trees.text(record.path("room")))) {
                    Trees.list(entry, "rooms").add(record.path("room"));
                }
                entry.put("lastUpdate", Times.format(memory.dates().created()));
            }
        }
        files.put("index.json", new StringBuilder(Json.pretty(index)));
        for (var file : files.entrySet()) {
            Path target = folder.resolve(file.getKey());
            byte[] content = file.getValue().toString().getBytes(UTF_8);
            // A wing's file may hold drawers that were never imported.
            if (Files.exists(target) && !Arrays.equals(Files.readAllBytes(target), content)) {
                throw LociException.usage("%s exists and differs, so nothing was written. Export into an empty folder."
                        .formatted(target));
            }
            batch.add(target, out -> out.write(content));
        }
    }
}
