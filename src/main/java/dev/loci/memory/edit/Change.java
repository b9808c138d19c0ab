package dev.loci.memory.edit;

import dev.loci.memory.Backing;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Decay;
import dev.loci.memory.Evidence;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.project.Wing;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing to say about a new memory, or to change in an old one. */
public sealed interface Change {
    record Text(String text) implements Change {}

    record Title(String title) implements Change {}

    record OfKind(Kind kind) implements Change {}

    /** A namespace under one of MIF's roots also sets the type. */
    record InNamespace(String namespace) implements Change {}

    record InRoom(String room) implements Change {}

    record MoveTo(Wing wing) implements Change {}

    /** Replaces the tags. */
    record Tags(List<String> tags) implements Change {}

    record MoreTags(List<String> tags) implements Change {}

    record Confidence(double value) implements Change {}

    /** Who worked it out. The source type is one of MIF's, such as {@code agent_inferred}. */
    record Source(String sourceType, String agent) implements Change {}

    /** What an agent's memory rests on. It means nothing in one of the person's. */
    record Backed(Backing backing) implements Change {}

    record ValidFrom(Instant time) implements Change {}

    /** Null leaves the end open. */
    record ValidUntil(@Nullable Instant time) implements Change {}

    /** Null removes the limit. */
    record TimeToLive(@Nullable String length) implements Change {}

    record DecayModel(Decay.Model model) implements Change {}

    record HalfLife(String length) implements Change {}

    /** Its target is anything that {@link Snapshot#find} takes. A {@code supersedes} link ends the target's validity. */
    record Relate(Link link) implements Change {}

    /** Removes the links that have this target. */
    record Unrelate(String target) implements Change {}

    record CiteUrl(String url) implements Change {}

    record CitePassage(Evidence evidence) implements Change {}

    record ReferToCode(CodeRef place) implements Change {}

    record DropCodeRef(String file) implements Change {}

    /** A field of the memory's entity, such as {@code entity_type}; the value is read as YAML. */
    record EntityField(String name, String value) implements Change {}

    /** A personal memory stays on this computer. */
    record Personal(boolean personal) implements Change {}

    /** So does one that no person has confirmed. */
    record Unreviewed(boolean unreviewed) implements Change {}
}
