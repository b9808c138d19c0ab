package dev.loci.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.text.Sentences;
import dev.loci.text.Terms;
import dev.loci.text.Texts;
import dev.loci.time.Lengths;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the facts of a {@link Memory} out of its file and its place in the store. They are redacted, since a file written by hand was not. */
public final class MemoryReader {
    private static final int GIST_LENGTH = 300;

    private final Rooms rooms;

    public MemoryReader(Rooms rooms) {
        this.rooms = rooms;
    }

    public Rooms rooms() {
        return rooms;
    }

    public Memory read(String path, byte[] content) throws Malformed {
        return describe(path, MifFile.parse(content), versionOf(content));
    }

    public Memory describe(String path, MifFile written, String version) throws Malformed {
        MifFile file = Dialects.current(written);
        ObjectNode front = file.front();
        JsonNode loci = Keys.loci(front);
        MemoryType type = MemoryType.named(Trees.text(front.path("type"))).orElseThrow();
        String namespace = front.has("namespace") ? Trees.text(front.path("namespace")) : Layout.namespaceOf(path);
        Kind kind = Kind.named(Trees.text(loci.path("kind")))
                .or(() -> Kind.named(Trees.text(loci.path("original").path("type"))))
                .orElseGet(() -> Kind.of(namespace, type));
        String text = Redactor.redact(file.text());
        String stated = Trees.text(front.path("title"));
        String title = stated.isEmpty()
                ? Inference.title(Redactor.redact(file.body()))
                : Texts.oneLine(Redactor.redact(stated), 500);
        List<String> tags =
                Trees.texts(front.path("tags")).stream().map(Redactor::redact).toList();
        String room = Rooms.name(Trees.text(loci.path("room")));
        String searchable = String.join(
                "\n",
                title,
                String.join(" ", tags),
                Trees.text(front.path("entity").path("name")),
                text);
        JsonNode confidence = front.path("provenance").path("confidence");
        List<Link> links = links(file);
        Memory.Dates dates =
                dates(front, links.stream().anyMatch(link -> link.type().equals(Link.SUPERSEDED_BY)));
        return new Memory(
                Trees.text(front.path("id")),
                path,
                Layout.wingOf(path),
                kind,
                type,
                namespace.isEmpty() ? kind.namespace() : namespace,
                room.isEmpty() ? rooms.roomOf(searchable) : room,
                tags,
                confidence.isNumber() ? confidence.doubleValue() : null,
                dates,
                decay(front.path("temporal"), kind, dates.created()),
                links,
                aliases(front),
                Trees.text(front.path("entity").path("entity_type")),
                CodeRef.in(front).stream().map(CodeRef::file).distinct().toList(),
                Evidence.in(front).stream()
                        .map(evidence -> evidence.source().sha256())
                        .toList(),
                Backing.of(front),
                marks(path, namespace, front),
                text.length(),
                new Memory.ReadContent(title, gist(text), Terms.of(searchable), version));
    }

    /** Git's id for a file with this content. */
    public static String versionOf(byte[] content) {
        MessageDigest sha1 = Ids.sha1();
        sha1.update(("blob " + content.length + "\0").getBytes(UTF_8));
        return HexFormat.of().formatHex(sha1.digest(content));
    }

    private static String gist(String text) {
        String start = Texts.start(text, 8 * GIST_LENGTH);
        List<String> sentences = Sentences.ofMarkdown(start).stream()
                .map(sentence ->
                        ".!?:;。".indexOf(sentence.charAt(sentence.length() - 1)) < 0 ? sentence + ";" : sentence)
                .toList();
        return Texts.oneLine(
                sentences.isEmpty() ? start : String.join(" ", sentences).replaceFirst(";$", ""), GIST_LENGTH);
    }

    private static Memory.Dates dates(JsonNode front, boolean namesASuccessor) {
        JsonNode temporal = front.path("temporal");
        Instant created = time(front, "created").orElseThrow();
        Optional<Instant> stated = time(temporal, "validUntil");
        Instant end = Stream.of(
                        stated.filter(_ -> !namesASuccessor),
                        length(temporal, "ttl").map(created::plus))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .orElse(null);
        return new Memory.Dates(
                created,
                time(front, "modified").orElse(created),
                time(temporal, "recordedAt").orElse(created),
                time(temporal, "validFrom").orElse(created),
                end,
                stated.filter(_ -> namesASuccessor).orElse(null));
    }

    private static Decay decay(JsonNode temporal, Kind kind, Instant created) {
        JsonNode decay = temporal.path("decay");
        Decay.Model model = decay.has("model")
                ? Decay.Model.valueOf(Trees.text(decay.path("model")).toUpperCase(Locale.ROOT))
                : kind.fades() || decay.has("halfLife") ? Decay.Model.EXPONENTIAL : Decay.Model.NONE;
        Duration span = length(temporal, "ttl")
                .filter(_ -> model != Decay.Model.EXPONENTIAL)
                .or(() -> length(decay, "halfLife"))
                .orElse(kind.halfLife());
        Instant since = Stream.of(time(decay, "lastReinforced"), time(temporal, "lastAccessed"))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder())
                .orElse(created);
        JsonNode strength = decay.path(decay.has("currentStrength") ? "currentStrength" : "strength");
        return new Decay(model, span, strength.isNumber() ? strength.doubleValue() : 1, since);
    }

    private static List<Link> links(MifFile file) {
        return Stream.concat(
                        Trees.items(file.front().path("relationships")).stream()
                                .map(link -> Link.of(Trees.text(link.path("type")), Trees.text(link.path("target")))),
                        BodyLinks.in(file.body()).stream())
                .distinct()
                .toList();
    }

    private static List<String> aliases(JsonNode front) {
        JsonNode entity = front.path("entity");
        return Stream.of(
                        front.path("aliases"),
                        entity.path("entity_id"),
                        entity.path("name"),
                        Keys.loci(front).path("drawer").path("id"),
                        Keys.loci(front).path("formerName"))
                .flatMap(names -> Trees.texts(names).stream())
                .toList();
    }

    private static Set<Memory.Mark> marks(String path, String namespace, JsonNode front) {
        var marks = EnumSet.noneOf(Memory.Mark.class);
        JsonNode loci = Keys.loci(front);
        if (Trees.isYes(loci.path("unreviewed"))) {
            marks.add(Memory.Mark.UNREVIEWED);
        }
        if (!marks.isEmpty()
                || Trees.isYes(loci.path("personal"))
                || Layout.isLocal(path)
                || Layout.isLocal(namespace + "/")) {
            marks.add(Memory.Mark.LOCAL);
        }
        if (Layout.isArchived(path)) {
            marks.add(Memory.Mark.ARCHIVED);
        }
        if (front.has("compressedAt")) {
            marks.add(Memory.Mark.COMPRESSED);
        }
        if (GuardField.read(front).isPresent()) {
            marks.add(Memory.Mark.GUARDED);
        }
        return marks;
    }

    private static Optional<Instant> time(JsonNode mapping, String key) {
        return Times.instant(Trees.text(mapping.path(key))).map(time -> time.truncatedTo(ChronoUnit.MILLIS));
    }

    private static Optional<Duration> length(JsonNode mapping, String key) {
        return Lengths.of(Trees.text(mapping.path(key)));
    }
}
