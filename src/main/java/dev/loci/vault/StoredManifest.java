package dev.loci.vault;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A manifest as its file has it. The current revision lists all of its segments. An earlier one refers to the runs that it
 * shares with the next, or the manifest of a file that is rewritten at each turn would outgrow that file.
 */
record StoredManifest(
        FileId file,
        @Nullable String folder,
        Project project,
        @Nullable String title,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant begun,
        List<Version> revisions) {
    record Version(
            int number,
            String path,
            Instant modified,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean altered,
            List<Part> segments) {}

    /** One segment, or those of the next revision from place {@code from} up to place {@code until}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Part(
            @Nullable Integer bytes,
            @Nullable String sha256,
            @Nullable Integer from,
            @Nullable Integer until) {}

    static StoredManifest of(Manifest manifest) {
        List<Version> versions = new ArrayList<>();
        List<Segment> next = List.of();
        for (Revision revision : manifest.revisions().reversed()) {
            versions.add(new Version(
                    revision.number(),
                    revision.path(),
                    revision.modified(),
                    revision.altered(),
                    parts(revision.segments(), next)));
            next = revision.segments();
        }
        return new StoredManifest(
                manifest.file(),
                manifest.folder(),
                manifest.project(),
                manifest.title(),
                manifest.begun(),
                versions.reversed());
    }

    /** Throws a runtime exception that says what is missing or wrong. */
    Manifest expand() {
        List<Revision> expanded = new ArrayList<>();
        List<Segment> next = List.of();
        for (Version version :
                requireNonNull(revisions, "the revisions are missing").reversed()) {
            List<Segment> segments = new ArrayList<>();
            for (Part part : requireNonNull(version.segments(), "a revision needs its segments")) {
                if (part.from() != null && part.until() != null) {
                    segments.addAll(next.subList(part.from(), part.until()));
                } else {
                    segments.add(new Segment(
                            requireNonNull(part.bytes(), "a segment needs a length"),
                            requireNonNull(part.sha256(), "a segment needs a SHA-256")));
                }
            }
            expanded.add(
                    new Revision(version.number(), version.path(), version.modified(), version.altered(), segments));
            next = segments;
        }
        return new Manifest(file, folder, project, title, begun, expanded.reversed());
    }

    private static List<Part> parts(List<Segment> segments, List<Segment> next) {
        Map<Segment, Integer> places = new HashMap<>();
        for (int at = 0; at < next.size(); at++) {
            places.putIfAbsent(next.get(at), at);
        }
        List<Part> parts = new ArrayList<>();
        int at = 0;
        while (at < segments.size()) {
            Segment segment = segments.get(at++);
            Integer from = places.get(segment);
            if (from == null) {
                parts.add(new Part(segment.bytes(), segment.sha256(), null, null));
                continue;
            }
            int until = from + 1;
            while (at < segments.size()
                    && until < next.size()
                    && segments.get(at).equals(next.get(until))) {
                at++;
                until++;
            }
            parts.add(new Part(null, null, from, until));
        }
        return parts;
    }
}
