package dev.loci.memory;

import dev.loci.memory.mif.Ids;
import dev.loci.project.Wing;
import dev.loci.text.Terms;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one memory without opening its file.
 *
 * @param path relative to the store
 * @param confidence from 0 to 1, if the file states one
 * @param aliases other names that links may use, such as an old slug id
 * @param entityType its type in an ontology, or empty
 * @param codeFiles the files that its code references name
 * @param cited SHA-256 of each passage of a conversation that it cites
 * @param length of the text, in characters
 * @param content read from the catalog only when asked for, since most commands show a few memories of many
 */
public record Memory(
        String id,
        String path,
        Wing wing,
        Kind kind,
        MemoryType type,
        String namespace,
        String room,
        List<String> tags,
        @Nullable Double confidence,
        Dates dates,
        Decay decay,
        List<Link> links,
        List<String> aliases,
        String entityType,
        List<String> codeFiles,
        List<String> cited,
        Backing backing,
        Set<Mark> marks,
        int length,
        Content content) {

    /** The bulky part of what is known. */
    public interface Content {
        String title();

        /** The first sentences of the text. */
        String gist();

        Terms terms();

        /** The id that git gives the file's content; it changes with every edit. */
        String version();
    }

    record ReadContent(String title, String gist, Terms terms, String version) implements Content {}

    /**
     * When a memory was written down, and when it holds.
     *
     * @param validUntil its own end, or that of its time to live if that is sooner
     * @param handedOver an end that the file states beside a successor's name, and that counts only while a successor stands
     */
    public record Dates(
            Instant created,
            Instant modified,
            Instant recorded,
            Instant validFrom,
            @Nullable Instant validUntil,
            @Nullable Instant handedOver) {}

    /** Things that are either true of a memory or not. */
    public enum Mark {
        /** Stays on this computer: never committed, shared or exported. */
        LOCAL,
        /** No person has confirmed it yet. */
        UNREVIEWED,
        ARCHIVED,
        COMPRESSED,
        /** Its file names a guard, which need not be on. */
        GUARDED
    }

    /** Where a memory stands at some time. Only a current one is offered as true. */
    public enum Status {
        CURRENT,
        UPCOMING,
        SUPERSEDED,
        EXPIRED,
        ARCHIVED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final Comparator<Memory> NEWEST_FIRST = (a, b) -> {
        int order = b.dates.created.compareTo(a.dates.created);
        return order != 0 ? order : a.path.compareTo(b.path);
    };

    public String title() {
        return content.title();
    }

    public String gist() {
        return content.gist();
    }

    public Terms terms() {
        return content.terms();
    }

    public String version() {
        return content.version();
    }

    /** All else follows from the file's place and content. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Memory memory
                && path.equals(memory.path)
                && version().equals(memory.version());
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    public boolean is(Mark mark) {
        return marks.contains(mark);
    }

    /** Whether agents may be told it unasked: the person stands behind it, or its evidence was found. */
    public boolean isVouchedFor() {
        return !is(Mark.UNREVIEWED) && backing.supports(kind);
    }

    public String briefId() {
        return Ids.brief(id);
    }

    public boolean hasTag(String tag) {
        return tags.stream().anyMatch(tag::equalsIgnoreCase);
    }
}
