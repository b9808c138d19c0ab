package dev.loci.remember;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.curate.Concern;
import dev.loci.git.Commit;
import dev.loci.home.Caller;
import dev.loci.instructions.Instructions;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.ProjectCode;
import dev.loci.memory.Snapshot;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.Edits;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.edit.Operation;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.History;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.sessions.Library;
import dev.loci.stores.Stores;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Storing and changing memories. Each call makes one commit at most. */
public final class Remembering {
    /** How widely a new memory applies. */
    public enum Breadth {
        PROJECT,
        ORGANISATION,
        EVERYWHERE
    }

    /**
     * Something to remember.
     *
     * @param quote words from a conversation that back it, which must be found there
     * @param operationId with one, repeating the request returns the first result
     */
    public record Request(
            Scope scope,
            Breadth breadth,
            String text,
            List<Change> changes,
            @Nullable String quote,
            @Nullable String operationId) {}

    /** Is shown the concerns before anything is stored, and says whether to go on. Other writers wait meanwhile. */
    @FunctionalInterface
    public interface Gate {
        boolean admit(List<Concern> concerns) throws IOException;
    }

    /** What became of a request. */
    public enum Outcome {
        STORED,
        /** By the same operation id, or word for word. */
        ALREADY_STORED,
        NOT_STORED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Its JSON is a promise to scripts. */
    public record Remembered(@JsonUnwrapped MemoryInfo memory, Outcome outcome, List<Concern> concerns) {}

    @FunctionalInterface
    private interface Step {
        Memory take(Transaction transaction, Memory memory) throws IOException;
    }

    private final MemoryAccess access;
    private final Citing citing;

    public Remembering(Stores stores, Library library) {
        this.access = stores.memories();
        this.citing = new Citing(stores.vault(), stores.views(), library);
    }

    public Citing citing() {
        return citing;
    }

    public Remembered remember(Caller caller, Request request, Gate gate) throws IOException {
        MemoryStore store = access.store(caller);
        List<Change> changes = new ArrayList<>(Authorship.signed(caller, request.changes()));
        if (request.quote() != null) {
            // What holds more widely was still said here.
            changes.addAll(citing.quote(
                    caller,
                    request.breadth() == Breadth.PROJECT ? request.scope() : new Scope.Current(),
                    request.quote(),
                    request.text()));
        }
        return store.change(transaction -> {
            Snapshot snapshot = transaction.snapshot();
            MemoryAccess.Look look =
                    access.claim(caller, request.scope(), access.look(caller, request.scope(), store, snapshot));
            Viewpoint viewpoint = look.viewpoint();
            Wing wing = widened(viewpoint.home(), request.breadth());
            var operation =
                    new Operation(store, request.operationId(), List.of(wing, request.text(), request.changes()));
            Optional<Memory> first = operation.earlierResult(snapshot);
            if (first.isPresent()) {
                return new Remembered(look.info(first.get()), Outcome.ALREADY_STORED, List.of());
            }
            var edits = new Edits(transaction);
            List<Change> noted =
                    withCode(wing.isProject() ? viewpoint.checkout() : Optional.empty(), request.text(), changes);
            MifFile draft = edits.draft(operation.memoryId(), request.text(), noted);
            if (Authorship.overstates(transaction.describe("new", draft), noted)) {
                draft = edits.draft(
                        operation.memoryId(),
                        request.text(),
                        Stream.concat(noted.stream(), Stream.of(new Change.OfKind(Kind.DISCOVERY)))
                                .toList());
            }
            Memory memory = edits.add(wing, draft);
            if (request.quote() != null && !memory.backing().supports(memory.kind())) {
                throw Authorship.notThePersonsWords(memory.kind());
            }
            Authorship.checkSuccession(memory, snapshot);
            Optional<Memory> twin = twinOf(memory, draft, snapshot, store);
            if (twin.isPresent()) {
                var concern = new Concern(
                        Concern.Type.DUPLICATE,
                        "This is a duplicate of %s, so it is not stored again."
                                .formatted(twin.get().briefId()),
                        twin.get().id());
                if (gate.admit(List.of(concern))) {
                    store.reinforce(List.of(twin.get()));
                    operation.finish(twin.get());
                }
                return new Remembered(look.info(twin.get()), Outcome.ALREADY_STORED, List.of(concern));
            }
            List<Concern> concerns = Concern.about(
                    memory,
                    draft.text(),
                    snapshot,
                    other -> wing.isProject() ? viewpoint.distance(other) < Viewpoint.ELSEWHERE : other.includes(wing),
                    store.now(),
                    new Instructions(viewpoint.checkout(), caller.environment()).speakingOf(draft.text()));
            boolean admitted = gate.admit(concerns);
            if (admitted) {
                operation.begin();
                transaction.commit("Remember: " + memory.title());
                operation.finish(memory);
            }
            return new Remembered(
                    look.at(store.now()).info(memory), admitted ? Outcome.STORED : Outcome.NOT_STORED, concerns);
        });
    }

    /** Changes a memory. Giving the version that the caller saw stops an edit that would overwrite another. */
    public MemoryInfo edit(Caller caller, String id, @Nullable String version, List<Change> changes)
            throws IOException {
        return change(caller, id, version, "Edit", (transaction, memory) -> {
            MemoryAccess.Look here =
                    access.look(caller, new Scope.Current(), access.store(caller), transaction.snapshot());
            Optional<Path> checkout =
                    here.viewpoint().checkout().filter(_ -> here.viewpoint().owns(memory.wing()));
            Memory changed = new Edits(transaction)
                    .change(memory, withCode(checkout, "", Authorship.ofEdit(caller, memory, changes)));
            if (caller.agent().isPresent() && !changed.links().equals(memory.links())) {
                Authorship.checkSuccession(changed, transaction.snapshot());
            }
            return changed;
        });
    }

    /** Replaces a memory's whole file with one that a person edited. */
    public MemoryInfo rewrite(Caller caller, String id, String version, MifFile edited) throws IOException {
        return change(caller, id, version, "Edit", (transaction, memory) -> {
            var editor = new FileEditor(edited).touch(transaction.now());
            if (!edited.text().equals(transaction.open(memory).text())) {
                Authorship.ofEdit(caller, memory, List.of(new Change.Text(edited.text()))).stream()
                        .filter(change -> !(change instanceof Change.Text))
                        .forEach(editor::apply);
            }
            return transaction.replace(memory, editor.file(), memory.wing());
        });
    }

    public MemoryInfo archive(Caller caller, String id) throws IOException {
        return change(
                caller,
                id,
                null,
                "Archive",
                (transaction, memory) -> new Edits(transaction)
                        .archive(Authorship.checkEnding(caller.agent().isPresent(), memory)));
    }

    public MemoryInfo unarchive(Caller caller, String id) throws IOException {
        return change(caller, id, null, "Unarchive", (transaction, memory) -> new Edits(transaction).unarchive(memory));
    }

    /** Git keeps the text, unless the memory is local. */
    public MemoryInfo delete(Caller caller, String id) throws IOException {
        return change(
                caller,
                id,
                null,
                "Delete",
                (transaction, memory) -> new Edits(transaction)
                        .delete(Authorship.checkEnding(caller.agent().isPresent(), memory)));
    }

    /** Takes back the commit whose id starts so; the empty text means the newest. */
    public Commit undo(Caller caller, String commit) throws IOException {
        return new History(access.store(caller)).undo(commit);
    }

    /** Takes back the change that deleted a memory. */
    public MemoryInfo restore(Caller caller, String id) throws IOException {
        MemoryStore store = access.store(caller);
        if (store.snapshot().matching(id).isEmpty()) {
            var history = new History(store);
            Memory deleted = history.deleted(id)
                    .orElseThrow(() ->
                            LociException.notFound("Git has no copy of a memory with the id '%s'.".formatted(id)));
            history.undo(requireNonNull(history.of(deleted).getFirst().commit()).id());
        }
        return find(caller, id);
    }

    public MemoryInfo find(Caller caller, String id) throws IOException {
        MemoryAccess.Look look = access.look(caller, new Scope.All(), null);
        return look.info(look.snapshot().find(id));
    }

    public Path folder(Caller caller) throws IOException {
        return access.store(caller).root();
    }

    /** The wing that a scope names, as a new memory would get it. */
    public Wing wing(Caller caller, Scope scope, Breadth breadth) throws IOException {
        return widened(
                access.claim(caller, scope, access.look(caller, scope, null))
                        .viewpoint()
                        .home(),
                breadth);
    }

    private MemoryInfo change(Caller caller, String id, @Nullable String version, String verb, Step step)
            throws IOException {
        MemoryStore store = access.store(caller);
        return store.change(transaction -> {
            Memory before = transaction.snapshot().find(id);
            if (version != null && !version.equals(before.version())) {
                throw LociException.failure("%s has changed since you read it, so nothing was written."
                        .formatted(store.root().resolve(before.path())));
            }
            Memory after = step.take(transaction, before);
            transaction.commit(after.is(Memory.Mark.LOCAL) ? "Withdraw a memory" : verb + ": " + after.title());
            return access.look(caller, new Scope.All(), store, transaction.snapshot())
                    .info(after);
        });
    }

    /** Notes the lines behind each code reference. Without any reference, the places that the text names become them. */
    private static List<Change> withCode(Optional<Path> checkout, String text, List<Change> changes)
            throws IOException {
        if (checkout.isEmpty()) {
            return changes;
        }
        var code = new ProjectCode(checkout.get());
        Stream<Change> named = changes.stream().anyMatch(Change.ReferToCode.class::isInstance)
                ? Stream.empty()
                : code.namedIn(Redactor.redact(text)).stream().map(Change.ReferToCode::new);
        List<Change> noted = new ArrayList<>();
        for (Change change : Stream.concat(changes.stream(), named).toList()) {
            noted.add(
                    change instanceof Change.ReferToCode(CodeRef place)
                            ? new Change.ReferToCode(code.noted(place))
                            : change);
        }
        return noted;
    }

    private static Wing widened(Wing project, Breadth breadth) {
        if (breadth == Breadth.ORGANISATION && project.organisation().isEmpty()) {
            throw LociException.usage(
                    "The project '%s' has no git remote to name its organisation. Use --project ORG/NAME, or --everywhere."
                            .formatted(project));
        }
        return switch (breadth) {
            case PROJECT -> project;
            case ORGANISATION -> project.wholeOrganisation();
            case EVERYWHERE -> Wing.EVERYWHERE;
        };
    }

    /** A memory that holds now and says exactly the same, with the same fields. */
    private static Optional<Memory> twinOf(Memory memory, MifFile draft, Snapshot snapshot, MemoryStore store)
            throws IOException {
        for (Memory other : snapshot.memories()) {
            if (other.terms().equals(memory.terms())
                    && other.title().equals(memory.title())
                    && other.wing().equals(memory.wing())
                    && snapshot.holds(other, store.now())) {
                MifFile stored = store.open(other);
                if (stored.body().equals(draft.body()) && Trees.same(timeless(stored), timeless(draft))) {
                    return Optional.of(other);
                }
            }
        }
        return Optional.empty();
    }

    private static JsonNode timeless(MifFile file) {
        String created = Trees.text(file.front().path("created"));
        return Trees.mapStrings(
                "", file.front(), (key, value) -> key.equals("id") || value.equals(created) ? "" : value);
    }
}
