package dev.loci.mcp;

import dev.loci.Loci;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.project.Scope;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Consumer;

/** What a tool has to work with. */
record Call(Loci loci, Caller caller, Scope scope, Arguments arguments) {
    /** Editors may start the server outside the workspace, so a call can name its project by a folder too. */
    static Call of(Loci loci, Environment environment, Arguments arguments, Consumer<String> warnings) {
        String project = arguments.text(Parameter.PROJECT).orElse(".");
        if (!project.equals(".") && !new File(project).isAbsolute()) {
            return new Call(
                    loci,
                    new Caller(environment, Progress.SILENT, warnings),
                    project.equals("*") ? new Scope.All() : new Scope.Named(project),
                    arguments);
        }
        Path folder = project.equals(".") ? environment.projectFolder() : environment.resolve(project);
        if (!project.equals(".") && !Files.isDirectory(folder)) {
            throw LociException.usage(
                    "There is no folder %s. Give 'project' as a folder that exists, a name or *.".formatted(folder));
        }

        return new Call(
                loci, new Caller(environment.in(folder), Progress.SILENT, warnings), new Scope.Current(), arguments);
    }

    /** The scope of a call that writes. */
    Scope oneProject() {
        if (scope instanceof Scope.All) {
            throw LociException.usage("This works on one project. Name it, or leave 'project' out.");
        }
        return scope;
    }

    /** The project's name where results can come from several, else empty. */
    String projectLabel(String project) {
        return scope instanceof Scope.All ? project : "";
    }

    String day(Instant time) {
        return LocalDate.ofInstant(time, caller.environment().clock().getZone()).toString();
    }
}
