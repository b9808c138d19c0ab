package dev.loci.cli.common;

import dev.loci.model.LociException;
import dev.loci.project.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose projects. */
public final class ScopeOptions {
    @Option(names = "--project", paramLabel = "P", description = "Look at this project, not at the current folder's.")
    @Nullable
    String project;

    @Option(names = "--all-projects", description = "Look at every project.")
    public boolean allProjects;

    public Scope scope() {
        return scope(project, allProjects);
    }

    /** For commands that have no {@code --all-projects}. */
    public static Scope one(@Nullable String project) {
        return project == null ? new Scope.Current() : new Scope.Named(project);
    }

    public static Scope scope(@Nullable String project, boolean allProjects) {
        if (project != null && allProjects) {
            throw LociException.usage("Give --project or --all-projects, not both.");
        }
        return allProjects ? new Scope.All() : one(project);
    }
}
