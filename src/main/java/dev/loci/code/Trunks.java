package dev.loci.code;

import dev.loci.model.Project;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a repository's main branches have taken in a pull request.
 *
 * <p>A host names the request in the commit of a merge or a squash. Failing that, the request's last commit is looked for:
 * as itself, as a rebase left it, or by its lines.
 */
final class Trunks {

    /** Comparing lines is slow, and a request that is merged at all is mostly merged soon. */
    private static final int MOST_COMPARED = 200;

    private final Git git;
    private final Project project;
    private final Map<String, String> branches;
    private final Set<String> tips = new LinkedHashSet<>();

    Trunks(Git git, Project project) throws IOException {
        this.git = git;
        this.project = project;
        branches = git.branches();
        branches.forEach((name, tip) -> {
            if (Delivery.isTrunk(name)) {
                tips.add(tip);
            }
        });
        git.find("refs/remotes/origin/HEAD").ifPresent(tip -> tips.add(tip.id()));
    }

    PullRequest judge(PullRequest request) throws IOException {
        // Numbers repeat between repositories. Only the last part of the name is compared, since a fork has another
        // owner.
        if (tips.isEmpty()
                || (project.basis() == Project.Basis.REMOTE
                        && !Project.shortName(project.name()).equalsIgnoreCase(request.repository()))) {
            return request;
        }
        Delivery.Committed made =
                request.tip() == null || Delivery.isTrunk(request.tip().branch()) ? null : request.tip();
        Optional<ProjectCommit> last = made == null ? tipOf(request.branch()) : git.find(made.id());
        Instant since = Stream.concat(
                        last.map(ProjectCommit::committed).stream(),
                        Stream.of(made == null ? request.opened() : made.time()))
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .minus(Tracer.CLOCK_LEEWAY);
        Optional<Turn.Made> sought = last.map(
                        commit -> new Turn.Made(commit.id(), commit.subject().hashCode(), commit.authored()))
                .or(() -> Optional.ofNullable(made).map(Delivery.Committed::asMade));
        for (String tip : tips) {
            List<ProjectCommit> log = git.log(tip, null, since);
            Optional<ProjectCommit> merge = log.stream()
                    .filter(commit -> commit.merges(request.number()))
                    .findFirst()
                    .or(() -> sought.flatMap(own -> log.stream()
                            .filter(commit -> own.is(commit) || own.wasRewrittenAs(commit))
                            .findFirst()));
            if (merge.isEmpty() && last.isPresent()) {
                merge = new Tracer(git, null)
                        .arrival(
                                git.changes(last.get()),
                                tip,
                                log.subList(Math.max(0, log.size() - MOST_COMPARED), log.size()));
            }
            if (merge.isPresent()) {
                return request.mergedAt(Collections.max(List.of(merge.get().committed(), request.opened())));
            }
        }
        return request.mergedAt(null);
    }

    private Optional<ProjectCommit> tipOf(@Nullable String branch) throws IOException {
        String tip = branch == null || Delivery.isTrunk(branch)
                ? null
                : branches.getOrDefault(branch, branches.get("origin/" + branch));
        return tip == null ? Optional.empty() : git.find(tip);
    }
}
