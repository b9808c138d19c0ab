package dev.loci.web;

import dev.loci.blackboard.Blackboard;
import dev.loci.blackboard.Note;
import dev.loci.project.Scope;
import java.io.IOException;
import java.util.List;

/** One project's short-lived notes, the newest first. */
public record BlackboardScreen(String project, List<String> projects, List<Note> notes, Paging paging) {
    private static final int ON_A_PAGE = 30;

    static Response show(Visit visit) throws IOException {
        List<String> projects = visit.site.browsing.projects(visit.caller);
        String project = visit.project(projects);
        List<Note> notes =
                project.isEmpty() ? List.of() : board(visit, project).notes().reversed();
        Paging paging = Paging.of(visit.page(), notes.size(), ON_A_PAGE);
        return new Response.Page(
                Section.PALACE,
                "Blackboard",
                "blackboard",
                new BlackboardScreen(project, projects, paging.slice(notes, ON_A_PAGE), paging));
    }

    static Response change(Visit visit) throws IOException {
        String project = visit.required("project");
        if (visit.has("done")) {
            board(visit, project).complete(visit.text("done"));
        } else {
            visit.loci
                    .blackboards()
                    .toPostOn(visit.caller, new Scope.Named(project))
                    .post(visit.text("topic"), visit.text("text"), "", Note.LIFETIME);
        }
        return new Response.Redirect(
                Address.to("/blackboard").with("project", project).toString(),
                Notice.done(visit.has("done") ? "Taken off the board." : "Posted."));
    }

    private static Blackboard board(Visit visit, String project) throws IOException {
        return visit.loci.blackboards().toRead(visit.caller, new Scope.Named(project));
    }
}
