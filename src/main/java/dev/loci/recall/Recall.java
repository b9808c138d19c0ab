package dev.loci.recall;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.loci.code.Code;
import dev.loci.code.CodeLabels;
import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.embed.Embeddings;
import dev.loci.home.Caller;
import dev.loci.index.Catalog;
import dev.loci.index.Filter;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decisions;
import dev.loci.memory.Decay;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.project.Scope;
import dev.loci.recap.Recap;
import dev.loci.recap.Recapping;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Asking a question of memories and conversations together. */
public final class Recall {
    /** A note kept on purpose goes before talk that covers up to this much more of the question. */
    private static final double HEAD_START = 0.3;

    /** One of the two things that a hit can be. */
    public sealed interface Source {}

    /** A passage of a conversation. */
    public record Said(@JsonValue Answer.Hit hit) implements Source {}

    /** A memory. */
    public record Kept(@JsonValue MemoryHit hit) implements Source {}

    /**
     * The conversations' answer with memories among its hits. If no memory answers, its JSON is that answer's.
     *
     * @param recap the answer to a question about the work as a whole, if there was any; the hits are then its conversations
     */
    @JsonPropertyOrder({"verdict", "confidence", "hits", "nearest"})
    public record Result(
            Answer.Verdict verdict,
            double confidence,
            List<Source> hits,
            List<Answer.Hit> nearest,

            @JsonUnwrapped @JsonIgnoreProperties({"verdict", "confidence", "hits", "nearest"})
            Answer conversations,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Recap recap,

            @JsonIgnore boolean aboutTheWhole) {
        /** Why nothing was found, as every front end says it. */
        public String nothingInWords() {
            return !aboutTheWhole
                    ? ("Insufficient evidence. " + conversations.doubt().inWords()).strip()
                    : "No such work is known in that time. Name another, as in \"since March\".";
        }

        public boolean hasMemories() {
            return hits.stream().anyMatch(Kept.class::isInstance);
        }
    }

    private final Views views;
    private final MemoryAccess access;
    private final Embeddings embeddings;
    private final Decisions decisions;
    private final Code code;
    private final Recapping recapping;

    public Recall(Stores stores, Embeddings embeddings, Decisions decisions, Code code, Recapping recapping) {
        this.recapping = recapping;
        this.views = stores.views();
        this.access = stores.memories();
        this.embeddings = embeddings;
        this.decisions = decisions;
        this.code = code;
    }

    /** For a process that will ask once: gets ready on another thread what that needs, in the order of need. */
    public void loadAhead(boolean forJson) {
        Thread.ofPlatform().daemon().name("model").start(() -> {
            Embeddings.State _ = embeddings.forSearch();
            decisions.prepareToLabel();
            if (forJson) {
                Json.prepareToWrite(Result.class, Said.class, Answer.Hit.class);
            }
        });
    }

    /** The scope decides the project, whichever the question's filter names. */
    public Result ask(Caller caller, Scope scope, Question question) throws IOException {
        Optional<RecapQuestion> whole =
                RecapQuestion.in(question, caller.environment().clock());
        return whole.isPresent() ? recap(caller, scope, whole.get(), question) : search(caller, scope, question);
    }

    private Result recap(Caller caller, Scope scope, RecapQuestion asked, Question question) throws IOException {
        try (View view = views.synced(caller)) {
            List<Session> sessions =
                    view.catalog().sessionsWithin(view.catalog().project(scope, caller.environment()));
            Recap all = recapping.of(caller, view, scope, asked.period(sessions));
            Recap recap = asked.openOnly() ? all.stillOpen() : all;
            Answer answer = Answer.of(asked.sources(view, sessions, recap, question.mostHits()));
            List<Source> hits = answer.hits().stream().<Source>map(Said::new).toList();
            return new Result(
                    answer.verdict(),
                    answer.confidence(),
                    hits,
                    List.of(),
                    answer,
                    recap.days().isEmpty() ? null : recap,
                    true);
        }
    }

    private Result search(Caller caller, Scope scope, Question question) throws IOException {
        // Both wait for the disk, so they run side by side. What the first says of an empty project may turn out beside
        // the point.
        var warnings = new ArrayList<String>();
        var answers = new ArrayList<Answer>();
        var matching = new ArrayList<MatchingMemories>();
        Parallel.forEach(List.of(true, false), 2, conversations -> {
            if (conversations) {
                answers.add(conversations(caller.warningTo(warnings::add), scope, question));
            } else {
                memories(caller, scope, question).ifPresent(matching::add);
            }
        });
        Answer answer = answers.getFirst();
        List<MemoryHit> memories =
                matching.isEmpty() ? List.of() : answering(caller, matching.getFirst(), answer, question);
        for (String warning : warnings) {
            if (warning.startsWith(Caller.INDEX_IS_BEHIND)
                    && memories.isEmpty()
                    && answer.hits().isEmpty()) {
                throw LociException.failure(warning);
            }
        }
        warnings.stream()
                .filter(warning -> memories.isEmpty() || !Catalog.isAboutAnEmptyScope(warning))
                .forEach(caller.warnings());
        return new Result(
                memories.isEmpty() ? answer.verdict() : Answer.Verdict.FOUND,
                memories.stream().mapToDouble(MemoryHit::coverage).reduce(answer.confidence(), Math::max),
                merged(memories, answer, question),
                memories.isEmpty() ? answer.nearest() : List.of(),
                answer,
                null,
                false);
    }

    /**
     * Asks an open view alone. It still answers if the ledger cannot.
     *
     * @param asking a conversation to leave out, which would mostly find its own words
     */
    public Answer passages(Caller caller, View view, Question question, @Nullable SessionId asking, CodeLabels labels)
            throws IOException {
        Answer answer = new PassageSearch(view, embeddings, caller.environment().clock(), caller.warnings())
                .ask(question, asking);
        try {
            return new HitLabels(view, decisions.ledgers(caller, view), labels).label(answer);
        } catch (IOException | LociException e) {
            caller.warnings().accept("The sources do not say whether they were agreed: " + LociException.describe(e));
            return answer;
        }
    }

    /** Asks the wanted memories alone. */
    public MatchingMemories notes(Caller caller, MemoryAccess.Look look, String question, Predicate<Memory> wanted) {
        return new MatchingMemories(
                look,
                new MemorySearch(
                        look.snapshot(), embeddings, caller.environment().clock(), look::distance, question),
                wanted);
    }

    private Answer conversations(Caller caller, Scope scope, Question question) throws IOException {
        if (question.text().isBlank()) {
            throw LociException.usage("The question is empty.");
        }
        if (!question.regex()) {
            embeddings.loadAhead();
        }
        try (View view = views.synced(caller)) {
            return passages(
                    caller,
                    view,
                    question.in(view.catalog().projectFor(caller, scope)),
                    null,
                    code.labels(caller, view, CodeLabels.PATIENT));
        }
    }

    private Optional<MatchingMemories> memories(Caller caller, Scope scope, Question question) {
        Filter filter = question.filter();
        if (question.regex() || filter.client() != null || filter.role() != null || filter.branch() != null) {
            return Optional.empty();
        }
        try {
            if (!Files.isDirectory(access.store(caller).root())) {
                return Optional.empty();
            }
            MemoryAccess.Look look = access.look(caller, scope, null);
            return Optional.of(
                    notes(caller, look, question.text(), memory -> look.sees(memory) && passes(memory, filter)));
        } catch (IOException | LociException e) {
            warnOfMemories(caller, e);
            return Optional.empty();
        }
    }

    private static List<MemoryHit> answering(
            Caller caller, MatchingMemories matching, Answer answer, Question question) {
        var hits = new ArrayList<MemoryHit>();
        try {
            for (MatchingMemories.Noted note :
                    matching.answering(answer.doubt().unknownWords()::contains, question.mostHits())) {
                hits.add(matching.hit(note));
            }
        } catch (IOException | LociException e) {
            warnOfMemories(caller, e);
        }
        return hits;
    }

    private static void warnOfMemories(Caller caller, Exception failure) {
        caller.warnings().accept("Memories may be missing from this answer: " + LociException.describe(failure));
    }

    private static boolean passes(Memory memory, Filter filter) {
        String file = filter.file();
        return (filter.since() == null || !memory.dates().modified().isBefore(filter.since()))
                && (filter.until() == null || memory.dates().recorded().isBefore(filter.until()))
                && (file == null || memory.codeFiles().stream().anyMatch(path -> ("/" + path).endsWith("/" + file)));
    }

    /**
     * Strong memories lead, but leave room for the best passage. Faded, unreviewed and weaker ones follow the passages.
     * A memory and the passage that it cites count as one hit.
     */
    private static List<Source> merged(List<MemoryHit> memories, Answer answer, Question question) {
        int limit = question.mostHits();
        int mostLeading = answer.hits().isEmpty() ? limit : Math.max(1, limit - 1);
        List<MemoryHit> leading = memories.stream()
                .filter(hit -> answer.hits().isEmpty() || outranksTalk(hit, answer.coverage()))
                .limit(mostLeading)
                .toList();
        var hits = new ArrayList<Source>(leading.stream().map(Kept::new).toList());
        answer.hits().stream()
                .filter(said -> leading.stream().noneMatch(kept -> standsFor(kept, said, question)))
                .forEach(said -> hits.add(new Said(said)));
        memories.stream()
                .filter(kept -> !leading.contains(kept)
                        && answer.hits().stream().noneMatch(said -> standsFor(kept, said, question)))
                .forEach(kept -> hits.add(new Kept(kept)));
        return hits.subList(0, Math.min(limit, hits.size()));
    }

    private static boolean outranksTalk(MemoryHit hit, double talkCovers) {
        return !hit.memory().unreviewed()
                && hit.memory().strength() >= Decay.FADED
                && hit.coverage() + HEAD_START >= talkCovers;
    }

    private static boolean standsFor(MemoryHit kept, Answer.Hit said, Question question) {
        return said.sessionId().equals(kept.sessionId())
                && (question.onePerSession()
                        || said.source().sha256().equals(kept.source().sha256()));
    }
}
