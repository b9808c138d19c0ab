package dev.loci.web;

import dev.loci.disk.Hashes;
import dev.loci.home.Caller;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.rules.Rulebook;
import dev.loci.rules.RulesFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A project's rules, what the person keeps repeating, and how its instruction files would change.
 *
 * @param refusal why the files cannot be written, or empty
 */
public record RulesScreen(
        String project, List<String> projects, Rulebook.Listing book, List<FileDiff> files, String refusal) {
    /** An instruction file that lacks rules, or holds some that have ended. */
    public record FileDiff(Path path, String diff) {}

    static Response show(Visit visit) throws IOException {
        List<String> projects = visit.site.browsing.projects(visit.caller);
        String project = visit.project(projects);
        Optional<Caller> there = visit.site.browsing.callerIn(visit.caller, project);
        Rulebook.Listing book = project.isEmpty()
                ? new Rulebook.Listing(List.of(), List.of(), List.of())
                : visit.loci.rules().list(there.orElse(visit.caller), new Scope.Named(project));
        List<FileDiff> files = List.of();
        String refusal = "";
        try {
            files = diffs(visit.loci.rules().files(requireFolder(there)));
        } catch (LociException e) {
            refusal = LociException.describe(e);
        }
        return new Response.Page(
                Section.DECISIONS, "Rules", "rules", new RulesScreen(project, projects, book, files, refusal));
    }

    static Response write(Visit visit) throws IOException {
        String project = visit.required("project");
        List<RulesFile> files =
                visit.loci.rules().files(requireFolder(visit.site.browsing.callerIn(visit.caller, project)));
        String back = Address.to("/rules").with("project", project).toString();
        if (!fingerprint(diffs(files)).equals(visit.text("seen"))) {
            return new Response.Redirect(
                    back,
                    Notice.failed(
                            "The rules or the file have changed since you saw the difference, so nothing was written."));
        }
        for (RulesFile file : files) {
            file.write(visit.loci.publisher());
        }
        return new Response.Redirect(
                back, Notice.done("Written. Commit it, and agents without Loci follow the rules too."));
    }

    /** Tells whether a yes is to these very changes. */
    public static String fingerprint(List<FileDiff> files) {
        return Hashes.sha256(
                files.stream().map(file -> file.path() + "\n" + file.diff()).collect(Collectors.joining()));
    }

    private static Caller requireFolder(Optional<Caller> there) {
        return there.orElseThrow(() ->
                LociException.notFound("The project has no folder on this computer, so there is no file to write."));
    }

    private static List<FileDiff> diffs(List<RulesFile> files) throws IOException {
        List<FileDiff> diffs = new ArrayList<>();
        for (RulesFile file : files) {
            if (file.changes()) {
                diffs.add(new FileDiff(file.path(), file.diff()));
            }
        }
        return diffs;
    }
}
