package dev.loci.web;

import dev.loci.browse.SessionPages;
import dev.loci.curate.Concern;
import dev.loci.git.GitRepository;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.edit.Change;
import dev.loci.model.Body;
import dev.loci.model.LociException;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import dev.loci.project.Wing;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The form for a new or an old memory. Whatever stops it from being saved, it comes back with all that was typed.
 *
 * @param problem why it was not saved, or empty
 * @param conflict the difference between the file on disk and the draft, if the file has changed meanwhile
 */
public record EditorScreen(Draft draft, List<String> wings, String problem, String conflict) {
    private static final String EVERYWHERE = Wing.EVERYWHERE.toString();
    /**
     * The form's fields; an empty one is inferred or left as it is.
     *
     * @param id with {@code version}, of the memory that is edited
     * @param cite the message that a new one rests on, as {@code SESSION#NUMBER}
     * @param replaces the id of the memory that a new one ends
     */
    public record Draft(
            String id,
            String version,
            String project,
            String cite,
            String replaces,
            String title,
            String text,
            String kind,
            String room,
            String tags) {
        static Draft of(Visit visit) {
            return new Draft(
                    visit.text("id"),
                    visit.text("version"),
                    visit.text("project"),
                    visit.text("cite"),
                    visit.text("replaces"),
                    visit.text("title").strip(),
                    visit.text("text"),
                    visit.text("kind"),
                    visit.text("room").strip(),
                    visit.text("tags").strip());
        }

        static Draft of(Memories.Detail detail) {
            MemoryInfo it = detail.memory();
            return new Draft(
                    it.id(),
                    it.version(),
                    it.project(),
                    "",
                    "",
                    it.title(),
                    detail.text(),
                    it.kind().toString(),
                    it.room(),
                    String.join(", ", it.tags()));
        }

        Draft against(String newVersion) {
            return new Draft(id, newVersion, project, cite, replaces, title, text, kind, room, tags);
        }

        /** A new memory in this one's place. Its title is inferred anew, since the old one may no longer be true. */
        Draft successor() {
            return new Draft("", "", project, "", id, "", text, kind, room, tags);
        }

        Scope scope() {
            return breadth() == Remembering.Breadth.EVERYWHERE ? new Scope.All() : new Scope.Named(project);
        }

        Remembering.Breadth breadth() {
            return project.isBlank() || project.equals(EVERYWHERE)
                    ? Remembering.Breadth.EVERYWHERE
                    : Remembering.Breadth.PROJECT;
        }

        /** Only what differs, so that the rest of a file stays as its author wrote it. */
        List<Change> changesFrom(Draft old) {
            List<Change> changes = new ArrayList<>();
            if (!old.id.isEmpty() && !text.stripTrailing().equals(old.text)) {
                changes.add(new Change.Text(text));
            }
            if (!title.isEmpty() && !title.equals(old.title)) {
                changes.add(new Change.Title(title));
            }
            if (!kind.isEmpty() && !kind.equals(old.kind)) {
                changes.add(new Change.OfKind(Kind.parse(kind)));
            }
            if (!room.isEmpty() && !room.equals(old.room)) {
                changes.add(new Change.InRoom(room));
            }
            if (!tags.equals(old.tags)) {
                changes.add(new Change.Tags(Arrays.stream(tags.split(",", -1))
                        .map(String::strip)
                        .filter(tag -> !tag.isEmpty())
                        .toList()));
            }
            return changes;
        }

        String summary() {
            return "Title: %s\nKind: %s\nRoom: %s\nTags: %s\n\n%s\n".formatted(title, kind, room, tags, text.strip());
        }
    }

    static Response edit(Visit visit) throws IOException {
        return page(visit, Draft.of(MemoryScreen.open(visit, visit.required("id"))), "", "");
    }

    static Response save(Visit visit) throws IOException {
        Draft draft = Draft.of(visit);
        try {
            Draft stored = Draft.of(MemoryScreen.open(visit, visit.required("id")));
            if (!stored.version().equals(draft.version())) {
                return page(
                                visit,
                                draft.against(stored.version()),
                                "The file has changed on disk since you opened it, so nothing was written.",
                                GitRepository.diff(stored.summary(), draft.summary()))
                        .withStatus(409);
            }
            Remembering remembering = visit.loci.remembering();
            List<Change> changes = draft.changesFrom(stored);
            if (!draft.project().isEmpty() && !draft.project().equals(stored.project())) {
                changes.add(new Change.MoveTo(remembering.wing(visit.caller, draft.scope(), draft.breadth())));
            }
            remembering.edit(visit.caller, draft.id(), draft.version(), changes);
            return new Response.Redirect(visit.backOr(Address.memory(draft.id())), Notice.done("Saved."));
        } catch (LociException | IOException e) {
            return refused(visit, draft, e);
        }
    }

    static Response draft(Visit visit) throws IOException {
        if (visit.has("replaces")) {
            return page(
                    visit,
                    Draft.of(MemoryScreen.open(visit, visit.text("replaces"))).successor(),
                    "",
                    "");
        }
        if (!visit.has("session")) {
            return page(visit, newDraft(visit.text("project"), "", ""), "", "");
        }
        int number = visit.number("at");
        SessionPages.Leaf leaf = visit.loci.browsing().pages().read(visit.caller, visit.text("session"), number, 1);
        String text = leaf.lines().stream()
                .map(SessionPages.Line::item)
                .filter(item -> item.number() == number && item.entry().body() instanceof Body.Message)
                .map(item -> item.entry().body().text())
                .findFirst()
                .orElseThrow(() -> LociException.notFound("The conversation has no message %d.".formatted(number)));
        return page(visit, newDraft(leaf.session().project(), leaf.session().id() + "#" + number, text), "", "");
    }

    static Response remember(Visit visit) throws IOException {
        Draft draft = Draft.of(visit);
        try {
            List<Change> changes = draft.changesFrom(newDraft("", "", ""));
            if (!draft.cite().isEmpty()) {
                changes.addAll(visit.loci.remembering().citing().cite(visit.caller, draft.cite()));
            }
            if (!draft.replaces().isEmpty()) {
                changes.add(new Change.Relate(new Link(Link.SUPERSEDES, draft.replaces())));
                MemoryInfo old = visit.loci.remembering().find(visit.caller, draft.replaces());
                if (old.local() && !old.unreviewed()) {
                    changes.add(new Change.Personal(true));
                }
            }
            var request = new Remembering.Request(draft.scope(), draft.breadth(), draft.text(), changes, null, null);
            Remembering.Remembered result = visit.loci.remembering().remember(visit.caller, request, _ -> true);
            result.concerns().stream().map(Concern::message).forEach(visit.warnings::add);
            return new Response.Redirect(
                    visit.backOr(Address.memory(result.memory().id())),
                    result.outcome() == Remembering.Outcome.STORED ? remembered(visit, result.memory()) : null);
        } catch (LociException | IOException e) {
            return refused(visit, draft, e);
        }
    }

    /** Its own page can delete it. Another page, on which one key made it, needs an undo. */
    private static Notice remembered(Visit visit, MemoryInfo memory) {
        return visit.has("back")
                ? Notice.undoable(
                        "Remembered.",
                        Address.to("/memory").with("id", memory.id()).with("do", "delete"))
                : Notice.done("Remembered.");
    }

    private static Draft newDraft(String project, String cite, String text) {
        return new Draft("", "", project, cite, "", "", text, "", "", "");
    }

    private static Response refused(Visit visit, Draft draft, Exception cause) throws IOException {
        return page(visit, draft, LociException.describe(cause), "")
                .withStatus(cause instanceof LociException known ? FailureScreen.status(known) : 500);
    }

    private static Response.Page page(Visit visit, Draft draft, String problem, String conflict) throws IOException {
        return new Response.Page(
                Section.PALACE,
                draft.id().isEmpty() ? "Remember" : "Edit " + draft.title(),
                "editor",
                new EditorScreen(draft, wings(visit, draft), problem, conflict));
    }

    /** Everywhere, each project, and then each organisation. */
    private static List<String> wings(Visit visit, Draft draft) throws IOException {
        List<String> projects = visit.site.browsing.projects(visit.caller);
        return Stream.of(
                        Stream.of(EVERYWHERE),
                        projects.stream(),
                        projects.stream()
                                .map(project -> Wing.ofProject(project)
                                        .wholeOrganisation()
                                        .toString()),
                        Stream.of(draft.project()).filter(wing -> !wing.isEmpty()))
                .flatMap(wings -> wings)
                .distinct()
                .toList();
    }
}
