package dev.loci.distil;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.curate.Concern;
import dev.loci.home.Caller;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.memory.Backing;
import dev.loci.memory.Kind;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.edit.Change;
import dev.loci.project.Scope;
import dev.loci.remember.Quotations;
import dev.loci.remember.Remembering;
import dev.loci.text.TokenCount;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turning the ledger's suggestions into memories with a model's help. Each verdict is stored at once, so a run can stop anywhere. */
public final class Distilling {
    /**
     * What a run would send. Its JSON is a promise to scripts.
     *
     * @param suggestions the person's messages, each with the agent's around it
     */
    public record Load(int suggestions, int requests, long bytes, long tokens) {}

    /**
     * What a run did. Its JSON is a promise to scripts.
     *
     * @param left suggestions that got no verdict, or one that did not check out
     */
    public record Result(@JsonUnwrapped Load load, List<MemoryInfo> kept, int dropped, int left) {}

    /** Is asked once, before anything is sent. */
    @FunctionalInterface
    public interface Permission {
        boolean ask(Load load) throws IOException;
    }

    /** Is told of each memory as it is stored. */
    @FunctionalInterface
    public interface Listener {
        void kept(MemoryInfo memory) throws IOException;
    }

    private final Vault vault;
    private final Views views;
    private final Decisions decisions;
    private final Remembering remembering;

    public Distilling(Vault vault, Views views, Decisions decisions, Remembering remembering) {
        this.vault = vault;
        this.views = views;
        this.decisions = decisions;
        this.remembering = remembering;
    }

    /** Takes the {@code limit} most promising suggestions; 0 takes all. */
    public Result run(Caller caller, Scope scope, int limit, Judge judge, Permission permission, Listener listener)
            throws IOException {
        List<Decision> suggested = decisions.matching(caller, scope, Decisions.Filter.SUGGESTIONS);
        try (View view = views.stored(caller)) {
            List<Batch> batches = Batch.of(Suggestion.of(view, suggested, limit));
            String instructions = Batch.instructions();
            List<String> requests =
                    batches.stream().map(batch -> instructions + batch.prompt()).toList();
            var load = new Load(
                    batches.stream()
                            .mapToInt(batch -> batch.suggestions().size())
                            .sum(),
                    batches.size(),
                    requests.stream()
                            .mapToLong(text -> text.getBytes(UTF_8).length)
                            .sum(),
                    requests.stream().mapToLong(TokenCount::of).sum());
            List<MemoryInfo> kept = new ArrayList<>();
            int dropped = 0;
            int settled = 0;
            int done = 0;
            for (Batch batch : !batches.isEmpty() && permission.ask(load) ? batches : List.<Batch>of()) {
                caller.progress().report("Distilling", done++, batches.size());
                Map<String, List<Batch.Kept>> verdicts = batch.verdicts(judge.ask(instructions, batch.prompt()));
                List<String> finished = new ArrayList<>();
                for (Suggestion suggestion : batch.suggestions()) {
                    List<Batch.Kept> wanted = verdicts.get(suggestion.first().id());
                    int before = kept.size();
                    if (wanted != null
                            && store(caller, view, suggestion, wanted, memory -> {
                                kept.add(memory);
                                listener.kept(memory);
                            })) {
                        suggestion.entries().forEach(entry -> finished.add(entry.id()));
                        dropped += kept.size() == before ? 1 : 0;
                        settled++;
                    }
                }
                decisions.drop(caller, finished);
            }
            return new Result(load, kept, dropped, load.suggestions() - settled);
        }
    }

    /** False if the person should look at it: a quote was not found, or it may contradict a memory. */
    private boolean store(Caller caller, View view, Suggestion suggestion, List<Batch.Kept> wanted, Listener listener)
            throws IOException {
        boolean settled = true;
        for (Batch.Kept memory : wanted) {
            Optional<Kind> kind = Kind.named(memory.kind());
            Optional<Quotations.Found> found =
                    kind.isEmpty() || memory.text().isBlank() || !Quotations.isOfAUsableLength(memory.quote())
                            ? Optional.empty()
                            : new Quotations(vault, memory.quote(), memory.text())
                                    .findAmong(
                                            view,
                                            Stream.of(suggestion.stretch()),
                                            caller.environment().clock().instant())
                                    .filter(place -> place.backing().supports(kind.get()));
            if (found.isEmpty()) {
                settled = false;
                continue;
            }
            List<Change> changes = new ArrayList<>(List.of(
                    new Change.Source(Backing.BY_AGENT, "distil"),
                    new Change.OfKind(kind.orElseThrow()),
                    new Change.ValidFrom(suggestion.first().time())));
            changes.addAll(found.get().changes());
            Remembering.Remembered result = remembering.remember(
                    caller,
                    new Remembering.Request(
                            new Scope.Named(suggestion.first().project()),
                            Remembering.Breadth.PROJECT,
                            memory.text(),
                            changes,
                            null,
                            null),
                    concerns -> concerns.stream().noneMatch(concern -> concern.memoryId() != null));
            if (result.outcome() == Remembering.Outcome.STORED) {
                listener.kept(result.memory());
            }
            settled &= result.concerns().stream().noneMatch(concern -> concern.type() == Concern.Type.CONTRADICTION);
        }
        return settled;
    }
}
