package dev.loci.memory.store;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Publisher;
import dev.loci.memory.Backing;
import dev.loci.memory.Decay;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.project.Wing;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cards in a {@link CacheFile}, since JSON would take longer to read than a whole command may. Texts that recur, such as tags, are
 * stored once.
 */
final class CardFile {
    /** Raise this when the format changes, or when {@link MemoryReader} would make something else of the same file. */
    private static final int FORMAT = 7;

    private static final long NEVER = Long.MAX_VALUE;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<MemoryType> TYPES = List.of(MemoryType.values());
    private static final List<Decay.Model> MODELS = List.of(Decay.Model.values());
    private static final List<Backing> BACKINGS = List.of(Backing.values());
    private static final List<Set<Memory.Mark>> MARKS = markSets();

    private CardFile() {}

    /** @param basis identifies whatever else the cards depend on; a file made on another basis counts as empty */
    static List<Card> read(Path file, long basis) {
        return new CacheFile(file, FORMAT + "/" + basis)
                .read()
                .map(in -> {
                    var cards = new Card[in.integer()];
                    var decoder = new Decoder(in);
                    Arrays.setAll(cards, _ -> decoder.card());
                    return Arrays.asList(cards);
                })
                .orElse(List.of());
    }

    static void write(Publisher publisher, Path file, long basis, List<Card> cards) throws IOException {
        new CacheFile(file, FORMAT + "/" + basis).write(publisher, out -> {
            out.integer(cards.size());
            cards.forEach(new Encoder(out)::card);
        });
    }

    private static List<Set<Memory.Mark>> markSets() {
        var sets = new ArrayList<Set<Memory.Mark>>(List.of(EnumSet.noneOf(Memory.Mark.class)));
        for (Memory.Mark mark : Memory.Mark.values()) {
            for (Set<Memory.Mark> without : List.copyOf(sets)) {
                var with = EnumSet.of(mark);
                with.addAll(without);
                sets.add(Collections.unmodifiableSet(with));
            }
        }
        return sets;
    }

    private static final class Encoder {
        private final CacheFile.Out out;
        private final Map<String, Integer> seen = new HashMap<>();

        Encoder(CacheFile.Out out) {
            this.out = out;
        }

        void card(Card card) {
            out.text(card.path());
            out.longInteger(card.stamp());
            out.integer(card.memory() != null ? 1 : card.problem() != null ? 2 : 0);
            if (card.memory() != null) {
                memory(card.memory());
            } else if (card.problem() != null) {
                out.text(card.problem().path());
                out.integer(card.problem().line());
                out.text(card.problem().reason());
            }
        }

        private void memory(Memory memory) {
            out.text(memory.id());
            recurring(memory.wing().organisation());
            recurring(memory.wing().name());
            out.integer(KINDS.indexOf(memory.kind()));
            out.integer(TYPES.indexOf(memory.type()));
            recurring(memory.namespace());
            recurring(memory.room());
            list(memory.tags());
            out.longInteger(Double.doubleToLongBits(requireNonNullElse(memory.confidence(), -1.0)));
            Memory.Dates dates = memory.dates();
            for (Instant time : List.of(dates.created(), dates.modified(), dates.recorded(), dates.validFrom())) {
                out.longInteger(time.toEpochMilli());
            }
            for (Instant end : Arrays.asList(dates.validUntil(), dates.handedOver())) {
                out.longInteger(end == null ? NEVER : end.toEpochMilli());
            }
            out.integer(MODELS.indexOf(memory.decay().model()));
            out.longInteger(memory.decay().span().toSeconds());
            out.longInteger(Double.doubleToLongBits(memory.decay().strength()));
            out.longInteger(memory.decay().since().toEpochMilli());
            out.integer(memory.links().size());
            for (Link link : memory.links()) {
                recurring(link.type());
                out.text(link.target());
            }
            list(memory.aliases());
            recurring(memory.entityType());
            list(memory.codeFiles());
            list(memory.cited());
            out.integer(BACKINGS.indexOf(memory.backing()));
            out.integer(MARKS.indexOf(memory.marks()));
            out.integer(memory.length());
            StoredContent.write(memory.content(), out);
        }

        private void list(List<String> texts) {
            out.integer(texts.size());
            for (String text : texts) {
                recurring(text);
            }
        }

        private void recurring(String text) {
            Integer number = seen.putIfAbsent(text, seen.size());
            out.integer(number == null ? -1 : number);
            if (number == null) {
                out.text(text);
            }
        }
    }

    private static final class Decoder {
        private final CacheFile.In in;
        private final List<String> seen = new ArrayList<>();

        Decoder(CacheFile.In in) {
            this.in = in;
        }

        Card card() {
            String path = in.text();
            long stamp = in.longInteger();
            int holds = in.integer();
            return new Card(
                    path,
                    stamp,
                    holds == 1 ? memory(path) : null,
                    holds == 2 ? new FileProblem(in.text(), in.integer(), in.text()) : null);
        }

        private Memory memory(String path) {
            return new Memory(
                    in.text(),
                    path,
                    new Wing(recurring(), recurring()),
                    KINDS.get(in.integer()),
                    TYPES.get(in.integer()),
                    recurring(),
                    recurring(),
                    list(),
                    confidence(),
                    new Memory.Dates(time(), time(), time(), time(), end(), end()),
                    new Decay(
                            MODELS.get(in.integer()),
                            Duration.ofSeconds(in.longInteger()),
                            Double.longBitsToDouble(in.longInteger()),
                            time()),
                    links(),
                    list(),
                    recurring(),
                    list(),
                    list(),
                    BACKINGS.get(in.integer()),
                    MARKS.get(in.integer()),
                    in.integer(),
                    new StoredContent(in));
        }

        private @Nullable Double confidence() {
            double value = Double.longBitsToDouble(in.longInteger());
            return value < 0 ? null : value;
        }

        private Instant time() {
            return Instant.ofEpochMilli(in.longInteger());
        }

        private @Nullable Instant end() {
            long millis = in.longInteger();
            return millis == NEVER ? null : Instant.ofEpochMilli(millis);
        }

        private List<Link> links() {
            var links = new Link[in.integer()];
            for (int at = 0; at < links.length; at++) {
                links[at] = new Link(recurring(), in.text());
            }
            return links.length == 0 ? List.of() : List.of(links);
        }

        private List<String> list() {
            var texts = new String[in.integer()];
            for (int at = 0; at < texts.length; at++) {
                texts[at] = recurring();
            }
            return texts.length == 0 ? List.of() : List.of(texts);
        }

        private String recurring() {
            int number = in.integer();
            if (number < 0) {
                seen.add(in.text());
            }
            return number < 0 ? seen.getLast() : seen.get(number);
        }
    }
}
