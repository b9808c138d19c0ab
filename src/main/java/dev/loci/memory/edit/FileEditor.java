package dev.loci.memory.edit;

import dev.loci.memory.Backing;
import dev.loci.memory.BodyLinks;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Decay;
import dev.loci.memory.Evidence;
import dev.loci.memory.GuardField;
import dev.loci.memory.Inference;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Rooms;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.mif.References;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.time.Lengths;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import dev.loci.yaml.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Applies changes to one file, in the dialect that the file already has. Whatever is typed is redacted on the way in. */
public final class FileEditor {
    private static final List<String> KEY_ORDER =
            List.of("id", "type", "namespace", "created", "modified", "title", "tags", "temporal", "provenance");

    /** Says that the opening heading came with the text, so that a new title leaves it alone. */
    private static final String OWN_HEADING = "ownHeading";

    private final ObjectNode front;
    private final boolean snakeCase;
    private MifFile file;

    public FileEditor(MifFile file) {
        this.file = file;
        this.front = file.front().deepCopy();
        this.snakeCase = Stream.of(front, front.path("temporal"), front.path("provenance"))
                .anyMatch(Keys::isSnakeCase);
    }

    /** A Level 3 file with everything that its kind implies. */
    public static FileEditor start(String id, Kind kind, String text, Instant created) {
        String time = Times.format(created);
        ObjectNode front = Trees.object();
        KEY_ORDER.forEach(front::putNull);
        front.put("id", id).put("created", time).put("modified", time).put("title", Inference.title(text));
        front.putArray("tags");
        front.putObject("temporal").put("validFrom", time).put("recordedAt", time);
        front.putObject("provenance").put("sourceType", "user_explicit").put("confidence", 0.95);
        var editor = new FileEditor(MifFile.of(front, text));
        editor.setKind(kind);
        editor.resetDecay(kind);
        editor.setFlag(OWN_HEADING, editor.file.heading().isPresent());
        return editor;
    }

    /**
     * A second version of a memory as a memory of its own, linked to the first so that the curator asks about them.
     *
     * @param distinction the same one gives the same id again
     */
    public static MifFile rivalOf(MifFile version, String id, String distinction) {
        return new FileEditor(version.editFront(front -> front.put("id", Ids.named(id + "/" + distinction))))
                .apply(new Change.Relate(new Link(Link.CONFLICTS_WITH, id)))
                .file();
    }

    public MifFile file() {
        return file.withFront(front.deepCopy());
    }

    public FileEditor touch(Instant now) {
        Keys.put(front, "modified", Times.format(now));
        return this;
    }

    /** Links must name their target by id here. */
    public FileEditor apply(Change change) {
        switch (change) {
            case Change.Text(String text) -> setText(required(text, "text"));
            case Change.Title(String title) -> setTitle(required(title, "title").replaceAll("\\s+", " "));
            case Change.OfKind(Kind kind) -> setKind(kind);
            case Change.InNamespace(String namespace) -> setNamespace(namespace.strip());
            case Change.InRoom(String room) -> Keys.editLoci(front).put("room", Rooms.name(required(room, "room")));
            case Change.Tags(List<String> tags) -> setTags(List.of(), tags);
            case Change.MoreTags(List<String> tags) -> setTags(currentTags(), tags);
            case Change.Confidence(double value) ->
                (front.has("confidence") ? front : mapping(front, "provenance")).put("confidence", value);
            case Change.Source(String sourceType, String agent) -> {
                put(mapping(front, "provenance"), "sourceType", sourceType);
                put(mapping(front, "provenance"), "agent", required(agent, "agent"));
            }
            case Change.Backed(Backing backing) -> setBacking(backing);
            case Change.ValidFrom(Instant time) -> setTemporal("validFrom", Times.format(time));
            case Change.ValidUntil until ->
                setTemporal("validUntil", until.time() == null ? null : Times.format(until.time()));
            case Change.TimeToLive ttl -> setTemporal("ttl", ttl.length() == null ? null : Lengths.iso(ttl.length()));
            case Change.DecayModel(Decay.Model model) -> put(decay(), "model", model.toString());
            case Change.HalfLife(String length) -> {
                put(decay(), "halfLife", Lengths.iso(length));
                if (Trees.text(decay().path("model")).equals("none")) {
                    decay().put("model", Decay.Model.EXPONENTIAL.toString());
                }
            }
            case Change.Relate(Link link) ->
                addOnce(
                        "relationships",
                        Trees.object()
                                .put("type", snakeCase ? link.type().replace('-', '_') : link.type())
                                .put("target", snakeCase ? link.target() : Ids.URN + link.target()));
            case Change.Unrelate(String target) -> unrelate(target);
            case Change.CiteUrl(String url) ->
                addOnce("citations", citation(Redactor.redact(url.strip()).replace(Redactor.MARK, "REDACTED")));
            case Change.CitePassage(Evidence evidence) -> addOnce("documents", evidence.toDocument());
            case Change.ReferToCode(CodeRef place) -> {
                Trees.list(front, Keys.spelling(front, CodeRef.KEY))
                        .removeIf(entry -> CodeRef.of(entry)
                                .filter(old -> !place.lines().isEmpty()
                                        && old.toString().equals(place.toString()))
                                .isPresent());
                addOnce(CodeRef.KEY, place.toEntry());
            }
            case Change.DropCodeRef(String path) ->
                removeItems(
                        CodeRef.KEY,
                        entry -> CodeRef.of(entry)
                                .filter(place -> place.file().equals(path))
                                .isPresent());
            case Change.EntityField(String name, String value) -> setEntityField(name, value);
            case Change.Personal(boolean personal) -> setFlag("personal", personal);
            case Change.Unreviewed(boolean unreviewed) -> setFlag("unreviewed", unreviewed);
            case Change.Guarded guarded -> GuardField.write(front, guarded.guard());
            case Change.MoveTo _ -> {}
        }
        return this;
    }

    /** Adds the items of another file's lists to this file's. */
    public void adopt(MifFile other, List<String> keys) {
        keys.forEach(key -> Trees.items(other.front().path(key)).forEach(item -> addOnce(key, item)));
    }

    void resetDecay(Kind kind) {
        put(decay(), "model", (kind.fades() ? Decay.Model.EXPONENTIAL : Decay.Model.NONE).toString());
        decay().remove(Keys.spelling(decay(), "halfLife"));
        if (kind.fades()) {
            put(decay(), "halfLife", "P" + kind.halfLife().toDays() + "D");
        }
    }

    private void setText(String text) {
        file = file().withText(text);
        if (text.startsWith("# ") || file.heading().isEmpty()) {
            setFlag(OWN_HEADING, file.heading().isPresent());
        }
    }

    private void setTitle(String title) {
        if (file().titleHeading().isPresent() && !Trees.isYes(Keys.loci(front).path(OWN_HEADING))) {
            file = file.withBody("# " + title + file.body().replaceFirst(".*", ""));
        }
        Keys.put(front, "title", title);
    }

    private List<String> currentTags() {
        JsonNode tags = front.path(Keys.spelling(front, "tags"));
        return tags.isString() ? List.of(Trees.text(tags).split("\\s*[,;]\\s*", -1)) : Trees.texts(tags);
    }

    private void setTags(List<String> kept, List<String> typed) {
        Stream<String> tidy = typed.stream().map(Redactor::redact).map(Inference::tag);
        front.set(
                Keys.spelling(front, "tags"),
                Trees.array(Stream.concat(kept.stream(), tidy)
                        .filter(tag -> !tag.isEmpty())
                        .distinct()
                        .toList()));
    }

    private void setKind(Kind kind) {
        Keys.editLoci(front).put("kind", kind.toString());
        setNamespace(kind.namespace());
    }

    private void setNamespace(String namespace) {
        if (!namespace.matches("[\\w-]{1,100}(/[\\w-]{1,100}){0,8}")) {
            throw LociException.usage("'%s' is not a namespace: use letters, digits, _ and -, with / between the parts."
                    .formatted(namespace));
        }
        Keys.put(front, "namespace", namespace);
        MemoryType.ofRoot(namespace.split("/", -1)[0]).ifPresent(type -> Keys.put(front, "type", type.toString()));
    }

    private void setTemporal(String key, @Nullable String value) {
        ObjectNode temporal = mapping(front, "temporal");
        front.remove(Keys.spelling(front, key));
        if (value == null) {
            temporal.remove(Keys.spelling(temporal, key));
        } else {
            put(temporal, key, value);
        }
    }

    private void setEntityField(String name, String value) {
        ObjectNode entity = mapping(front, "entity");
        entity.putIfAbsent("name", JsonNodeFactory.instance.stringNode(Trees.text(front.path("title"))));
        String clean = MifFile.redactValue(name, value);
        try {
            JsonNode typed = new Yaml("value: " + clean, 1).tree().path("value");
            boolean isText = !clean.startsWith("[") && !Trees.text(typed).equals(clean);
            entity.set(name, isText || clean.startsWith(Redactor.MARK) ? entity.stringNode(clean) : typed);
        } catch (Malformed e) {
            entity.put(name, clean);
        }
    }

    private void setBacking(Backing backing) {
        JsonNode provenance = front.path(Keys.spelling(front, "provenance"));
        if (backing != Backing.NONE
                && Trees.text(provenance.path(Keys.spelling(provenance, "sourceType")))
                        .equals(Backing.BY_AGENT)) {
            Keys.editLoci(front).put(Backing.KEY, backing.stated());
        } else {
            setFlag(Backing.KEY, false);
        }
    }

    private void setFlag(String name, boolean on) {
        if (on) {
            Keys.editLoci(front).put(name, true);
        } else if (Keys.loci(front).has(name)) {
            Keys.editLoci(front).remove(name);
        }
    }

    private void unrelate(String target) {
        removeItems(
                "relationships",
                entry -> References.relationship(entry)
                        .filter(link ->
                                Ids.withoutUrn(Trees.text(link.path("target"))).equals(target))
                        .isPresent());
        String body = BodyLinks.rewrite(file.body(), link -> !link.target().equals(target));
        file = body.equals(file.body()) ? file : file.withBody(body);
    }

    private ObjectNode citation(String url) {
        if (!References.isUrl(url)) {
            throw LociException.usage("'%s' is not an address such as https://example.com/page.".formatted(url));
        }
        ObjectNode citation = snakeCase
                ? Trees.object().put("type", "documentation")
                : Trees.object()
                        .put("@type", "Citation")
                        .put("citationType", "website")
                        .put("citationRole", "source");
        return citation.put("title", url).put("url", url);
    }

    private void addOnce(String key, JsonNode item) {
        ArrayNode list = Trees.list(front, Keys.spelling(front, key));
        if (list.values().stream().noneMatch(other -> Trees.same(other, item))) {
            list.add(item);
        }
    }

    private void removeItems(String name, Predicate<JsonNode> unwanted) {
        String key = Keys.spelling(front, name);
        if (Trees.list(front, key).removeIf(unwanted).isEmpty()) {
            front.remove(key);
        }
    }

    private ObjectNode decay() {
        return mapping(mapping(front, "temporal"), "decay");
    }

    private void put(ObjectNode mapping, String key, String value) {
        String spelled = Keys.spelling(mapping, key);
        mapping.put(snakeCase && !mapping.has(spelled) ? Keys.separated(key, "_") : spelled, value);
    }

    private static ObjectNode mapping(ObjectNode parent, String key) {
        return Trees.child(parent, Keys.spelling(parent, key));
    }

    private static String required(String typed, String what) {
        if (typed.isBlank()) {
            throw LociException.usage("The %s is empty. Nothing was stored.".formatted(what));
        }
        return Redactor.redact(typed);
    }
}
