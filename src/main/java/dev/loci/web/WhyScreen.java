package dev.loci.web;

import dev.loci.code.Code;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conversations behind a file, a line, a commit or a pull request.
 *
 * @param result null if nothing was asked, or the target was refused
 */
public record WhyScreen(String project, List<String> projects, Code.@Nullable Why result, String refusal, int limit) {
    public static final int STEP = 10;
    public static final int MOST = 100;

    static Response show(Visit visit) throws IOException {
        List<String> projects = visit.site.browsing.overview(visit.caller).projects();
        String project = visit.has("project") || projects.isEmpty() ? visit.text("project") : projects.getFirst();
        int limit = Math.clamp(visit.number("limit"), STEP, MOST);
        Code.Why result = null;
        String refusal = "";
        try {
            if (visit.has("target") && !project.isEmpty()) {
                result = visit.loci.code().why(visit.caller, new Scope.Named(project), visit.text("target"), limit);
            }
        } catch (LociException e) {
            refusal = LociException.describe(e);
        }
        return new Response.Page(
                Section.ASK, "Why this code?", "why", new WhyScreen(project, projects, result, refusal, limit));
    }

    public static String label(Code.Part part) {
        return switch (part) {
            case REQUEST -> "You said";
            case PROPOSAL -> "The agent proposed";
            case REASON -> "The agent, at this edit";
            case REPLY -> "The agent ended";
        };
    }
}
