package dev.loci.curate;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryType;
import dev.loci.memory.Snapshot;
import dev.loci.project.Wing;
import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A reason to think again before storing a memory.
 *
 * @param memoryId the other memory concerned, if there is one
 */
public record Concern(Type type, String message, @Nullable String memoryId) {
    /** What the concern is about. */
    public enum Type {
        DUPLICATE,
        CONTRADICTION,
        CODE_ONLY,
        IN_INSTRUCTIONS,
        SHORT_LIVED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final double SIMILAR = 0.6;
    private static final int CLOSEST = 20;
    private static final Pattern CODE_LINE = Pattern.compile(
            "\\s*(?:(?:import|from|def|class|function|const|let|var|return|package|public|private|fn|func)\\s.*[(){}=;:].*|import [\\w.]+|return [\\w.]+( [-+*/] \\w+)*"
                    + "|(?:SELECT|INSERT|UPDATE|CREATE) .*|.*[{}]|.*[()=].*;|[\\w.]+\\(.*\\)|[\\w.\\[\\]]+ [-+]?= \\S+|[)\\]};,]+|//.*|(?:if|for|while|else|elif) ?.*:)\\s*");
    private static final Pattern PROGRESS = Pattern.compile(
            "\\A(?:todo|wip|debug(?:ging)?|temp|tmp)\\s*:|\\A(?:i am |i'm )?(?:currently|still) (?:working|debugging|trying)\\b",
            Pattern.CASE_INSENSITIVE);

    @JsonIgnore
    public boolean isDuplicate() {
        return type == Type.DUPLICATE;
    }

    /** The concerns about a draft. The instructions are the files such as CLAUDE.md that speak of it. */
    public static List<Concern> about(
            Memory draft, String text, Snapshot snapshot, Predicate<Wing> seen, Instant now, List<Path> instructions) {
        var concerns = new ArrayList<>(aboutOthers(draft, snapshot, seen, now));
        if (Sentences.outsideFences(text).stream()
                .allMatch(line -> line.isBlank()
                        || CODE_LINE.matcher(Texts.oneLine(line, 300)).matches())) {
            concerns.add(new Concern(
                    Type.CODE_ONLY,
                    "This is only code, which git keeps already. Say why it is so, and point to it with --ref.",
                    null));
        }
        if (PROGRESS.matcher(text.strip()).find()) {
            concerns.add(new Concern(
                    Type.SHORT_LIVED,
                    "This reads like work in progress, which belongs on the blackboard: loci blackboard post task TEXT",
                    null));
        }
        instructions.forEach(file -> concerns.add(new Concern(
                Type.IN_INSTRUCTIONS, file + " already speaks of this, and agents read that file anyway.", null)));
        return concerns;
    }

    private static List<Concern> aboutOthers(Memory draft, Snapshot snapshot, Predicate<Wing> seen, Instant now) {
        record Near(Memory memory, double similarity) {}
        var nearest = new PriorityQueue<Near>(Comparator.comparingDouble(Near::similarity));
        for (Memory other : snapshot.memories()) {
            double similarity = draft.terms().similarity(other.terms());
            boolean closer =
                    nearest.size() < CLOSEST || similarity > nearest.element().similarity();
            if (similarity > 0
                    && closer
                    && seen.test(other.wing())
                    && snapshot.holds(other, now)
                    && draft.links().stream().noneMatch(link -> link.target().equals(other.id()))) {
                nearest.add(new Near(other, similarity));
                if (nearest.size() > CLOSEST) {
                    nearest.remove();
                }
            }
        }
        List<Claim> claims = draft.type() == MemoryType.EPISODIC || nearest.isEmpty() ? List.of() : Claim.of(draft);
        var concerns = new ArrayList<Concern>();
        for (Near near : nearest.stream()
                .sorted(Comparator.comparingDouble(Near::similarity).reversed())
                .toList()) {
            Memory other = near.memory();
            String named = "%s, \"%s\"".formatted(snapshot.shortId(other.id()), other.title());
            if (other.type() != MemoryType.EPISODIC
                    && Curator.clash(claims, Claim.of(other)).isPresent()) {
                concerns.add(new Concern(
                        Type.CONTRADICTION,
                        "This may contradict %s. If it replaces that, use --supersedes %s."
                                .formatted(named, snapshot.shortId(other.id())),
                        other.id()));
            } else if (near.similarity() >= SIMILAR) {
                concerns.add(new Concern(
                        Type.DUPLICATE,
                        "This is a near-duplicate of %s. `loci edit %s` changes that one."
                                .formatted(named, snapshot.shortId(other.id())),
                        other.id()));
            }
        }
        return concerns.subList(0, Math.min(3, concerns.size()));
    }
}
