package dev.loci.project;

import dev.loci.model.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder in which work was done.
 *
 * @param project what the folder said then; it may have gone or changed since
 */
public record WorkFolder(String folder, Project project) {
    private static final Pattern PULL_REQUEST = Pattern.compile("(https?://.+?)/(?:-/)?(?:pull|merge_requests)/\\d+");

    public static WorkFolder of(Path folder) {
        return new WorkFolder(folder.toString(), Checkout.of(folder).project());
    }

    /** Claude Code records no remote, but a pull request's address tells it. */
    public WorkFolder openingPullRequests(List<String> addresses) {
        Matcher address = PULL_REQUEST.matcher(addresses.isEmpty() ? "" : addresses.getFirst());
        if (project.basis() != Project.Basis.FOLDER || !address.matches()) {
            return this;
        }
        // Only if the names agree: a conversation can open a pull request in any repository.
        return Checkout.ofRemote(address.group(1))
                .filter(hosted -> Project.shortName(hosted.name()).equals(project.name()))
                .map(hosted -> new WorkFolder(folder, hosted))
                .orElse(this);
    }
}
