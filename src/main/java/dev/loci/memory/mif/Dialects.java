package dev.loci.memory.mif;

import dev.loci.text.Malformed;
import dev.loci.text.Texts;
import dev.loci.time.Lengths;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns front matter of any MIF or Mnemonic generation into the current form, which passes MIF's schema.
 *
 * <p>Nothing is dropped, and the current form comes through unchanged. A value that decides what a memory means (its
 * id, type, dates, decay and confidence) must be readable; any other that does not fit is set aside as a leftover.
 */
public final class Dialects {
    private static final List<String> TOP = List.of(
            "id",
            "type",
            "conceptType",
            "memoryType",
            "created",
            "modified",
            "namespace",
            "title",
            "summary",
            "tags",
            "aliases",
            "compressedAt",
            "temporal",
            "provenance",
            "embedding",
            "relationships",
            "citations",
            "extensions",
            "confidence",
            "strength",
            "halfLife",
            "decayModel",
            "lastAccessed",
            "validFrom",
            "validUntil",
            "recordedAt",
            "ttl");
    private static final List<String> TEMPORAL = List.of(
            "@type",
            "validFrom",
            "validUntil",
            "recordedAt",
            "ttl",
            "decay",
            "accessCount",
            "lastAccessed",
            "reinforcementHistory");
    private static final List<String> DECAY =
            List.of("model", "halfLife", "currentStrength", "strength", "lastReinforced");
    private static final List<String> PROVENANCE = List.of(
            "sourceType",
            "confidence",
            "trustLevel",
            "sourceRef",
            "agent",
            "agentVersion",
            "wasGeneratedBy",
            "wasAttributedTo",
            "wasDerivedFrom");
    private static final List<String> EMBEDDING =
            List.of("@type", "model", "modelVersion", "dimensions", "sourceText", "vectorUri", "normalized");
    private static final List<String> TRUST_LEVELS =
            List.of("verified", "user_stated", "high_confidence", "moderate_confidence", "low_confidence", "uncertain");
    private static final Pattern RFC_3339 =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{?\\w+}?|.*PLACEHOLDER.*");

    private final MifFile file;
    private final ObjectNode front;
    private final ForeignValues leftovers = new ForeignValues();

    private Dialects(MifFile file) {
        this.file = file;
        this.front = Keys.respelled(file.front().deepCopy(), TOP);
    }

    public static MifFile current(MifFile file) throws Malformed {
        var dialects = new Dialects(file);
        dialects.identity();
        dialects.description();
        dialects.temporal();
        dialects.provenance();
        dialects.attachments();
        dialects.leftovers.addTo(dialects.front);
        return file.withFront(dialects.front);
    }

    /** What a reader of the file should know although it is usable. */
    public static List<Malformed> remarks(MifFile file) {
        var remarks = new ArrayList<Malformed>();
        String id = Ids.withoutUrn(Trees.text(file.front().path("id")));
        if (!id.isEmpty() && !Ids.isUuid(id)) {
            remarks.add(new Malformed(
                    file.lineOf("id"), "the id '%s' is not a UUID, so Loci derives one from it".formatted(id)));
        }
        List<String> untidy = Trees.texts(file.front().path("tags")).stream()
                .filter(tag -> !tag.equals(tag.toLowerCase(Locale.ROOT)) || tag.contains(" "))
                .toList();
        if (!untidy.isEmpty()) {
            remarks.add(
                    new Malformed(file.lineOf("tags"), "tags are usually lower case with hyphens, unlike " + untidy));
        }
        return remarks;
    }

    private void identity() throws Malformed {
        rename("@id", "id");
        rename("conceptType", "type");
        rename("memoryType", "type");
        front.remove(List.of("conceptType", "memoryType"));
        leftovers.require("", front, "@context", JsonNode::isString);
        leftovers.require("", front, "@type", JsonNode::isString);
        front.remove(List.of("@context", "@type"));
        leftovers.require("", front, "extensions", JsonNode::isObject);
        List<String> missing = Stream.of("id", "type", "created")
                .filter(key -> Trees.text(front.path(key)).isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            throw new Malformed(file.lineOf("id"), "the front matter lacks " + String.join(" and ", missing));
        }
        String id = Ids.withoutUrn(Trees.text(front.path("id")));
        if (PLACEHOLDER.matcher(id).matches()) {
            leftovers.keep("id", front.path("id"));
            front.put("id", Ids.named(front.path("created").asString() + Trees.text(front.path("title"))));
        } else {
            front.put("id", Ids.of(id));
            if (!Ids.isUuid(id) && !Trees.texts(front.path("aliases")).contains(id)) {
                Trees.list(front, "aliases").add(id);
            }
        }
        type();
        times(front, "created", "modified", "compressedAt");
    }

    private void type() throws Malformed {
        String written = lower(front.path("type"));
        String type = switch (written) {
            case "semantic", "memory", "decision", "preference", "fact", "learning", "context" -> "semantic";
            case "episodic", "episode" -> "episodic";
            case "procedural", "pattern" -> "procedural";
            default -> throw wrong(front, "type", "semantic, episodic or procedural");
        };
        if (!type.equals(written)) {
            leftovers.keep("type", front.path("type"));
        }
        front.put("type", type);
    }

    private void description() throws Malformed {
        leftovers.requireText("", front, "title", "namespace", "summary");
        leftovers.require("", front, "summary", summary -> summary.asString().length() <= 500);
        if (file.body().isEmpty() && Trees.text(front.path("title")).isEmpty()) {
            throw new Malformed(1, "the memory has neither a title nor any text");
        }
        String namespace = Trees.text(front.path("namespace"));
        String tidy = Arrays.stream(namespace.split("[/\\\\]", -1))
                .map(segment -> segment.strip().replaceAll("[^\\w-]+", "-"))
                .filter(segment -> !segment.isEmpty())
                .collect(Collectors.joining("/"));
        leftovers.require(
                "",
                front,
                "namespace",
                written -> !tidy.isEmpty() && written.asString().equals(tidy));
        if (!tidy.isEmpty()) {
            front.put("namespace", tidy);
        }
        for (String key : List.of("tags", "aliases")) {
            JsonNode value = front.path(key);
            leftovers.require("", front, key, list -> Trees.items(list).stream().allMatch(JsonNode::isValueNode));
            if (!Trees.isAbsent(value)) {
                boolean typedInOne = key.equals("tags") && value.isString();
                front.set(
                        key,
                        Trees.array(
                                typedInOne
                                        ? List.of(Trees.text(value).split("\\s*[,;]\\s*", -1))
                                        : Trees.texts(value)));
            }
        }
    }

    private void temporal() throws Malformed {
        ObjectNode temporal = mapping(front, "temporal", TEMPORAL);
        if (temporal.path("decay").isString()) {
            temporal.set("decay", Trees.object().set("model", temporal.path("decay")));
        }
        ObjectNode decay = mapping(temporal, "decay", DECAY);
        for (String key : List.of("validFrom", "validUntil", "recordedAt", "ttl", "lastAccessed")) {
            nest(key, temporal, key);
        }
        nest("decayModel", decay, "model");
        nest("halfLife", decay, "halfLife");
        nest("strength", decay, "strength");
        times(temporal, "validFrom", "validUntil", "recordedAt", "lastAccessed");
        times(decay, "lastReinforced");
        length(temporal, "ttl");
        length(decay, "halfLife");
        fraction(decay, "strength");
        fraction(decay, "currentStrength");
        leftovers.require("temporal.decay", decay, "model", _ -> true);
        if (decay.has("model")) {
            if (!List.of("none", "linear", "exponential", "step").contains(lower(decay.path("model")))) {
                throw wrong(decay, "model", "exponential, linear, step or none");
            }
            decay.put("model", lower(decay.path("model")));
        }
        leftovers.require(
                "temporal", temporal, "accessCount", count -> count.isIntegralNumber() && count.doubleValue() >= 0);
        if (temporal.get("reinforcementHistory") instanceof ArrayNode history) {
            for (int at = 0; at < history.size(); at++) {
                history.set(
                        at,
                        Keys.respelled(history.path(at), List.of("timestamp", "event", "strengthDelta", "context")));
            }
        }
        leftovers.close("temporal.decay", decay, DECAY);
        leftovers.close("temporal", temporal, TEMPORAL);
        setOrRemove(temporal, "decay", decay);
        setOrRemove(front, "temporal", temporal);
    }

    private void provenance() throws Malformed {
        ObjectNode provenance = mapping(front, "provenance", PROVENANCE);
        nest("confidence", provenance, "confidence");
        fraction(provenance, "confidence");
        leftovers.requireText("provenance", provenance, "sourceRef", "agent", "agentVersion");
        leftovers.require("provenance", provenance, "trustLevel", level -> TRUST_LEVELS.contains(Trees.text(level)));
        for (String key : List.of("wasGeneratedBy", "wasAttributedTo", "wasDerivedFrom")) {
            leftovers.require(
                    "provenance",
                    provenance,
                    key,
                    nodes -> Trees.items(nodes).stream()
                            .allMatch(node -> node.isString() || node.has("@id") || node.has("id")));
        }
        String written = lower(provenance.path("sourceType"));
        String source = switch (written) {
            case "user_explicit", "manual" -> "user_explicit";
            case "user_implicit", "conversation" -> "user_implicit";
            case "system_generated", "system" -> "system_generated";
            case "agent_inferred", "inferred", "extraction", "codebase_analysis", "observation" -> "agent_inferred";
            default -> "external_import";
        };
        if (!written.isEmpty() && !source.equals(written)) {
            leftovers.keep("provenance.sourceType", provenance.path("sourceType"));
        }
        if (written.isEmpty()) {
            leftovers.require("provenance", provenance, "sourceType", _ -> false);
        } else {
            provenance.put("sourceType", source);
        }
        setOrRemove(front, "provenance", provenance);
    }

    private void attachments() {
        ObjectNode embedding = mapping(front, "embedding", EMBEDDING);
        leftovers.requireText("embedding", embedding, "model", "modelVersion", "sourceText");
        leftovers.close("embedding", embedding, EMBEDDING);
        setOrRemove(front, "embedding", embedding);

        if (front.path("ontology").isString()) {
            front.set("ontology", Trees.object().set("id", front.path("ontology")));
        }
        ObjectNode ontology = mapping(front, "ontology", List.of());
        ObjectNode entity = mapping(front, "entity", List.of());
        for (String key : List.of("entity_type", "entity_id")) {
            if (ontology.has(key) && !entity.has(key)) {
                entity.set(key, ontology.remove(key));
            }
        }
        leftovers.requireText("entity", entity, "name", "entity_type", "entity_id");
        if (!entity.isEmpty() && !entity.has("name")) {
            entity.put("name", Trees.text(front.path(front.has("title") ? "title" : "id")));
        }
        leftovers.requireText("ontology", ontology, "id", "version");
        leftovers.require(
                "ontology", ontology, "version", version -> version.asString().matches("\\d+\\.\\d+\\.\\d+.*"));
        leftovers.close(
                "ontology", ontology, ontology.has("id") ? List.of("@type", "id", "version", "uri") : List.of());
        setOrRemove(front, "ontology", ontology);
        setOrRemove(front, "entity", entity);
        References.modernise(front, leftovers);
    }

    private ObjectNode mapping(ObjectNode parent, String key, List<String> known) {
        leftovers.require("", parent, key, JsonNode::isObject);
        return Keys.respelled(parent.path(key), known);
    }

    /** Moves a top-level value into its mapping. One that is there already wins. */
    private void nest(String topKey, ObjectNode mapping, String key) {
        if (front.path(topKey).isValueNode() && Trees.isAbsent(mapping.path(key))) {
            mapping.set(key, front.remove(topKey));
        }
    }

    private void rename(String from, String to) {
        if (front.has(from) && !front.has(to)) {
            front.set(to, front.remove(from));
        }
    }

    private void times(ObjectNode mapping, String... keys) throws Malformed {
        for (String key : keys) {
            if (isGiven(mapping, key)) {
                String text = Trees.text(mapping.path(key));
                Times.Span span = Times.span(text)
                        .orElseThrow(() -> wrong(mapping, key, "a date such as 2026-01-23 or 2026-01-23T10:30:00Z"));
                mapping.put(key, RFC_3339.matcher(text).matches() ? text : Times.format(span.first()));
            }
        }
    }

    private void length(ObjectNode mapping, String key) throws Malformed {
        if (isGiven(mapping, key)) {
            String text = Trees.text(mapping.path(key));
            if (Lengths.of(text).filter(Duration::isPositive).isEmpty()) {
                throw wrong(mapping, key, "a length of time such as P30D, P2W or PT12H");
            }
            mapping.put(key, Lengths.iso(text));
        }
    }

    private void fraction(ObjectNode mapping, String key) throws Malformed {
        if (isGiven(mapping, key)) {
            String text = Trees.text(mapping.path(key)).replace(',', '.').replaceFirst("\\s*%$", "e-2");
            if (!text.matches("\\+?(\\d{1,3}\\.?\\d{0,30}|\\.\\d{1,30})([eE][-+]?\\d{1,2})?")
                    || Double.parseDouble(text) > 1) {
                throw wrong(mapping, key, "a number from 0 to 1");
            }
            if (!mapping.path(key).isNumber()) {
                mapping.put(key, new BigDecimal(text));
            }
        }
    }

    /** Drops an empty value, except the null that MIF allows for an open end of validity. */
    private static boolean isGiven(ObjectNode mapping, String key) {
        JsonNode value = mapping.path(key);
        boolean given = value.isContainer() || !Trees.text(value).isEmpty();
        if (!given && !(value.isNull() && key.startsWith("valid"))) {
            mapping.remove(key);
        }
        return given;
    }

    private Malformed wrong(ObjectNode mapping, String key, String expected) {
        JsonNode value = mapping.path(key);
        return new Malformed(
                file.lineOf(key),
                "%s is '%s', but should be %s"
                        .formatted(
                                key,
                                Texts.oneLine(value.isValueNode() ? value.asString() : value.toString(), 60),
                                expected));
    }

    private static void setOrRemove(ObjectNode parent, String key, ObjectNode mapping) {
        if (mapping.isEmpty()) {
            parent.remove(key);
        } else {
            parent.set(key, mapping);
        }
    }

    private static String lower(JsonNode value) {
        return Trees.text(value).toLowerCase(Locale.ROOT);
    }
}
