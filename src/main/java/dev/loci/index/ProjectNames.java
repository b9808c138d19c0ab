package dev.loci.index;

import dev.loci.disk.ArrayFile;
import dev.loci.home.Projects;
import dev.loci.model.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Settles which project each folder is: sessions with the same folder share the surest name that any of them has. */
public final class ProjectNames {
    private static final Pattern PULL_REQUEST = Pattern.compile("(https?://.+?)/(?:-/)?(?:pull|merge_requests)/\\d+");

    private record Claim(Project project, Instant time) {}

    private final Map<String, Claim> byFolder = new HashMap<>();
    private final Map<String, String> renamed;

    ProjectNames(List<Source> sources, Map<String, String> renamed) {
        this.renamed = renamed;
        for (Source source : sources) {
            if (source.folder() != null) {
                byFolder.merge(
                        Projects.mainFolder(source.folder()),
                        new Claim(claimed(source), source.begun()),
                        ProjectNames::surer);
            }
        }
    }

    ProjectNames(ArrayFile.In in, Map<String, String> renamed) {
        this.renamed = renamed;
        for (Iterator<String> saved = in.texts().iterator(); saved.hasNext(); ) {
            byFolder.put(
                    saved.next(),
                    new Claim(new Project(saved.next(), Project.Basis.valueOf(saved.next())), Instant.EPOCH));
        }
    }

    void save(ArrayFile.Out out) throws IOException {
        out.texts(byFolder.entrySet().stream()
                .flatMap(claim -> Stream.of(
                        claim.getKey(),
                        claim.getValue().project().name(),
                        claim.getValue().project().basis().name()))
                .toList());
    }

    /** The project of the folder that a command runs in. */
    public String of(Path folder) {
        return of(Projects.of(folder), folder.toString());
    }

    /** The name that the user gave the project, or its own. */
    public String renamed(String name) {
        return renamed.getOrDefault(name, name);
    }

    /** The renamings in force, by the name that was resolved at capture. */
    public Map<String, String> renamings() {
        return renamed;
    }

    String of(Source source) {
        return source.folder() == null ? renamed(source.project().name()) : of(source.project(), source.folder());
    }

    private String of(Project own, String folder) {
        String path = Projects.mainFolder(folder);
        Claim shared = byFolder.get(path);
        Project project =
                shared != null && shared.project().basis().compareTo(own.basis()) >= 0 ? shared.project() : own;
        // A folder that was gone at capture has only its own name, but it may lie inside a repository that we know.
        for (int slash = path.lastIndexOf('/');
                slash > 0 && project.basis() == Project.Basis.FOLDER;
                slash = path.lastIndexOf('/', slash - 1)) {
            Claim outer = byFolder.get(path.substring(0, slash));
            project = outer != null && outer.project().basis() != Project.Basis.FOLDER ? outer.project() : project;
        }
        return renamed(project.name());
    }

    /** Claude Code records no remote, but a pull request's address tells it. */
    private static Project claimed(Source source) {
        if (source.project().basis() != Project.Basis.FOLDER
                || source.summary().pullRequests().isEmpty()) {
            return source.project();
        }
        Matcher address = PULL_REQUEST.matcher(source.summary().pullRequests().getFirst());
        String name = source.project().name();
        // Only if the names agree: a conversation can open a pull request in any repository.
        return (address.matches() ? Projects.ofRemote(address.group(1)) : Optional.<Project>empty())
                .filter(project -> Project.shortName(project.name()).equals(name))
                .orElse(source.project());
    }

    private static Claim surer(Claim one, Claim other) {
        int order = one.project().basis().compareTo(other.project().basis());
        return (order != 0 ? order : one.time().compareTo(other.time())) >= 0 ? one : other;
    }
}
