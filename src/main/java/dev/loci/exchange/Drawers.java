package dev.loci.exchange;

import dev.loci.memory.Evidence;
import dev.loci.memory.Inference;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.memory.Rooms;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.JsonLd;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A palace's drawer as a memory, and back.
 *
 * <p>What a drawer has and MIF lacks is kept under {@code extensions.loci.drawer}. What a memory has and a drawer
 * lacks travels in the drawer's extra field {@code mif}. So neither round trip loses anything.
 */
final class Drawers {
    private static final String WHOLE_MEMORY = "mif";
    private static final String SESSION_PARTS = "acde";
    private static final List<Kind> PALACE_KINDS =
            List.of(Kind.DECISION, Kind.DISCOVERY, Kind.ERROR, Kind.CONSTRAINT, Kind.PATTERN);

    private Drawers() {}

    static boolean isDrawer(JsonNode record) {
        return record.path("content").isValueNode() && (record.has("wing") || record.has("room"));
    }

    /** The records of a {@code -sessions} file are known by their shape, since a wing's own name may end that way. */
    static boolean isSession(JsonNode record) {
        return record.path(SESSION_PARTS).isObject();
    }

    static Wing wingOf(JsonNode record, String fileStem) {
        String stated = Trees.text(Keys.loci(record.path(WHOLE_MEMORY)).path("project"));
        String wingName = Trees.text(record.path(isSession(record) ? "project" : "wing"));
        String fallback = isSession(record) ? fileStem.replaceFirst("-sessions$", "") : fileStem;
        return stated.isEmpty() ? Wing.ofProject(wingName.isEmpty() ? fallback : wingName) : Wing.parse(stated);
    }

    static MifFile toMemory(JsonNode record, Wing wing, Rooms rooms) throws Malformed {
        if (JsonLd.isMemory(record.path(WHOLE_MEMORY))) {
            return JsonLd.toFile(record.path(WHOLE_MEMORY));
        }
        String text = isSession(record)
                ? sessionText(record)
                : SavedText.withUnixLineEnds(Trees.text(record.path("content")));
        JsonNode stamp = record.path("timestamp");
        Optional<Instant> time = Times.instant(stamp);
        if (text.isBlank() || time.isEmpty()) {
            throw new Malformed(
                    1,
                    text.isBlank()
                            ? "the drawer has no content"
                            : "timestamp is '%s', but should be a time such as 2026-04-07T14:30:00Z"
                                    .formatted(Texts.oneLine(Trees.text(stamp), 60)));
        }
        String drawerId = Trees.text(record.path("id"));
        String id = Ids.named("palace/" + wing + "/" + (drawerId.isEmpty() ? time.get() + text : drawerId));
        String clean = Redactor.redact(text);
        Kind kind = isSession(record)
                ? Kind.HANDOFF
                : Kind.named(Trees.text(record.path("type"))).orElseGet(() -> Inference.kind(clean));
        String room = Trees.text(record.path("room"));
        return FileEditor.start(id, kind, clean, time.get())
                .apply(new Change.InRoom(room.isEmpty() ? rooms.roomOf(clean) : room))
                .file()
                .editFront(front -> {
                    front.set("tags", Trees.array(Trees.texts(record.path("tags"))));
                    ObjectNode provenance = front.putObject("provenance").put("sourceType", "external_import");
                    Stream.of("agent", "session_id")
                            .filter(key -> record.path(key).isString())
                            .forEach(key -> provenance.set(key, record.path(key)));
                    ObjectNode rest = Keys.editLoci(front).putObject("drawer").setAll((ObjectNode) record);
                    rest.remove(List.of("content", "tags"));
                });
    }

    /** @param file in the current dialect, naming its project */
    static ObjectNode toRecord(Memory memory, MifFile file, Rooms rooms) {
        JsonNode kept = Keys.loci(file.front()).path("drawer");
        ObjectNode record = kept instanceof ObjectNode fields ? fields.deepCopy() : ownFields(memory, file.front());
        if (!isSession(record)) {
            // A drawer has no title, so one that came with a heading needs it back.
            String content = kept.isObject() ? file.body() : file.text();
            record.put("content", content.isEmpty() ? memory.title() : content).set("tags", Trees.array(memory.tags()));
            if (!Rooms.name(Trees.text(record.path("room"))).equals(memory.room())) {
                record.put("room", memory.room());
            }
            if (Kind.named(Trees.text(record.path("type")))
                    .filter(kind -> kind != memory.kind())
                    .isPresent()) {
                record.put("type", palaceType(memory.kind()));
            }
        }
        return saysItAll(record, memory, file, rooms) ? record : record.set(WHOLE_MEMORY, JsonLd.project(file));
    }

    static String wingName(Wing wing) {
        return wing.isProject() ? wing.name() : wing.organisation().isEmpty() ? "default" : wing.organisation();
    }

    private static ObjectNode ownFields(Memory memory, JsonNode front) {
        JsonNode provenance = front.path("provenance");
        return Trees.object()
                .put("id", "d-" + memory.id().substring(0, 12))
                .put("wing", wingName(memory.wing()))
                .put("room", memory.room())
                .putNull("content")
                .putNull("tags")
                .put("timestamp", Times.format(memory.dates().created()))
                .put(
                        "session_id",
                        Evidence.in(front).stream()
                                .map(Evidence::sessionId)
                                .findFirst()
                                .orElse(provenance.path("session_id").asString("unknown")))
                .put("agent", provenance.path("agent").asString("unknown"))
                .put("type", palaceType(memory.kind()));
    }

    private static String palaceType(Kind kind) {
        return (PALACE_KINDS.contains(kind)
                        ? kind
                        : kind == Kind.RUNBOOK
                                ? Kind.PATTERN
                                : kind == Kind.PREFERENCE ? Kind.CONSTRAINT : Kind.DISCOVERY)
                .toString();
    }

    private static boolean saysItAll(ObjectNode record, Memory memory, MifFile file, Rooms rooms) {
        try {
            Wing wing = wingOf(record, wingName(memory.wing()));
            MifFile again = Exporter.withPlace(Dialects.current(toMemory(record, wing, rooms)), wing, false);
            return Trees.same(again.front(), file.front()) && again.body().equals(file.body());
        } catch (Malformed e) {
            return false;
        }
    }

    private static String sessionText(JsonNode record) {
        var text = new StringBuilder("# Session of " + Trees.text(record.path("timestamp")));
        for (var part : record.path(SESSION_PARTS).properties()) {
            if (!Trees.texts(part.getValue()).isEmpty()) {
                text.append("\n\n## ").append(part.getKey()).append('\n');
                Trees.texts(part.getValue()).forEach(item -> text.append("\n- ").append(item));
            }
        }
        return text.toString();
    }
}
