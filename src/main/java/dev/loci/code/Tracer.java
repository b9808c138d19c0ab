package dev.loci.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.model.CodeState;
import dev.loci.model.CodeState.State;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows work through a repository's history.
 *
 * <p>It looks for the commits that brought the work's lines, whatever their ids, first behind HEAD and then on the other branches.
 * Lines that arrived are then looked for in HEAD, under the names that their files have by now.
 */
final class Tracer {
    /** Two computers' clocks, and a transcript's, do not quite agree. */
    static final Duration CLOCK_LEEWAY = Duration.ofHours(1);

    /** With this share of its lines left, work counts as still there; with as many gone, as undone. */
    private static final double NEARLY_ALL = 0.9;

    private static final int FEWEST_LINES_WITHOUT_A_COMMIT = 3;

    /** What a line of history did with the work's lines. */
    private static final class Course {
        int wanted;
        int arrived;
        int left;
        boolean restored = true;

        @Nullable
        ProjectCommit brought;

        @Nullable
        ProjectCommit took;

        boolean hasArrived() {
            return arrived > 0 && 2 * arrived >= wanted;
        }
    }

    private final Git git;
    private final @Nullable String branch;

    Tracer(Git git, @Nullable String branch) {
        this.git = git;
        this.branch = branch;
    }

    Optional<CodeState> trace(Work work) throws IOException {
        Optional<ProjectCommit> checkedOut = git.find("HEAD");
        if (checkedOut.isEmpty()) {
            return Optional.empty();
        }
        String head = checkedOut.get().id();
        List<ProjectCommit> made = new ArrayList<>();
        for (Turn.Made commit : work.commits()) {
            git.find(commit.id()).ifPresent(made::add);
        }
        Instant since = made.stream()
                .map(ProjectCommit::committed)
                .reduce(work.time(), (a, b) -> a.isBefore(b) ? a : b)
                .minus(CLOCK_LEEWAY);
        List<ProjectCommit> log = git.log(head, null, since);
        if (log.size() == Git.MOST_COMMITS) {
            return Optional.empty();
        }
        if (made.isEmpty()) {
            log.stream()
                    .filter(commit -> work.commits().stream().anyMatch(own -> own.wasRewrittenAs(commit)))
                    .forEach(made::add);
        }
        Optional<CodeState> state = trace(work.changes(), head, log, since);
        // Commits tell of files that were changed by commands, and of edits that a formatter went over.
        List<CodeChange> committed = new ArrayList<>();
        for (ProjectCommit commit : state.isPresent() ? List.<ProjectCommit>of() : made) {
            committed.addAll(git.changes(commit));
        }
        return state.isPresent() ? state : trace(committed, head, log, since);
    }

    private Optional<CodeState> trace(List<CodeChange> changes, String head, List<ProjectCommit> log, Instant since)
            throws IOException {
        if (changes.stream()
                .allMatch(change -> change.added().isEmpty() && change.removed().isEmpty())) {
            return Optional.empty();
        }
        Course here = follow(changes, head, log);
        if (here.hasArrived()) {
            return Optional.of(judge(here));
        }
        if (isIn(changes, head)) {
            return Optional.of(new CodeState(State.ON_BRANCH, branch, null));
        }
        for (var tip : git.branches().entrySet()) {
            Course there = follow(changes, tip.getValue(), git.log(tip.getValue(), head, since));
            if (there.hasArrived() && there.left > 0) {
                return Optional.of(new CodeState(
                        State.UNMERGED,
                        tip.getKey(),
                        requireNonNull(there.brought).id()));
            }
        }
        return Optional.empty();
    }

    /** The commit of that log which brought the changes' lines, if most of them came. */
    Optional<ProjectCommit> arrival(List<CodeChange> changes, String tip, List<ProjectCommit> log) throws IOException {
        Course course = follow(changes, tip, log);
        return Optional.ofNullable(course.brought).filter(_ -> course.hasArrived());
    }

    private CodeState judge(Course course) {
        if (course.left >= NEARLY_ALL * course.arrived) {
            return new CodeState(
                    State.ON_BRANCH, branch, requireNonNull(course.brought).id());
        }
        ProjectCommit took = course.took;
        boolean undone = course.arrived - course.left >= NEARLY_ALL * course.arrived
                && (course.restored || (took != null && took.saysItReverts()));
        return new CodeState(undone ? State.REVERTED : State.CHANGED, branch, took == null ? null : took.id());
    }

    /** For a history that does not show the arrival, such as one whose dates were rewritten. */
    private boolean isIn(List<CodeChange> changes, String head) throws IOException {
        int lines = 0;
        for (CodeChange change : changes) {
            Set<Integer> now = git.lines(head, change.paths());
            if (!now.containsAll(change.added())
                    || !Lines.within(change.removed(), now).isEmpty()) {
                return false;
            }
            lines += change.added().size();
        }
        return lines >= FEWEST_LINES_WITHOUT_A_COMMIT;
    }

    private Course follow(List<CodeChange> changes, String tip, List<ProjectCommit> log) throws IOException {
        var course = new Course();
        // Work that only deletes is judged by the lines that it took out.
        boolean deletes = changes.stream().allMatch(change -> change.added().isEmpty());
        for (CodeChange change : log.isEmpty() ? List.<CodeChange>of() : changes) {
            follow(change, deletes, tip, log, course);
        }
        return course;
    }

    private void follow(CodeChange change, boolean deletes, String tip, List<ProjectCommit> log, Course course)
            throws IOException {
        List<Integer> wanted = deletes ? change.removed() : change.added();
        Set<String> names = new LinkedHashSet<>(change.paths());
        Set<Integer> arrived = new HashSet<>();
        Set<Integer> original = null;
        for (ProjectCommit commit : wanted.isEmpty() ? List.<ProjectCommit>of() : log.reversed()) {
            if (commit.isMerge() || !touches(commit, names)) {
                continue;
            }
            Set<Integer> before = git.lines(commit.parent(), names);
            Set<Integer> after = git.lines(commit.id(), names);
            Set<Integer> held = holding(wanted, before, deletes);
            Set<Integer> holds = holding(wanted, after, deletes);
            if (arrived.addAll(Lines.without(holds, held))) {
                course.brought = requireNonNullElse(course.brought, commit);
                original = requireNonNullElse(original, before);
            } else if (!Lines.without(Lines.within(arrived, held), holds).isEmpty()) {
                course.took = commit;
            }
        }
        Set<Integer> now = git.lines(tip, names);
        Set<Integer> holdsNow = holding(wanted, now, deletes);
        if (original == null) {
            // Lines that were there all along say nothing, and neither does a file that git does not track.
            course.wanted += now.isEmpty() ? 0 : wanted.size() - holdsNow.size();
            return;
        }
        course.wanted += wanted.size() - holding(wanted, original, deletes).size();
        course.arrived += arrived.size();
        course.left += Lines.within(arrived, holdsNow).size();
        List<Integer> replaced = Lines.within(change.removed(), original);
        // A new file that is gone may have been moved and reworked, so that alone is no revert.
        course.restored &= replaced.isEmpty() ? !now.isEmpty() && now.equals(original) : now.containsAll(replaced);
    }

    /** Those of the wanted lines that are as the work left them. */
    private static Set<Integer> holding(List<Integer> wanted, Set<Integer> file, boolean deletes) {
        return new HashSet<>(deletes ? Lines.without(wanted, file) : Lines.within(wanted, file));
    }

    /** Adds to {@code names} those that the commit moved the files to. */
    private boolean touches(ProjectCommit commit, Set<String> names) throws IOException {
        boolean touched = false;
        for (String name : List.copyOf(names)) {
            if (git.touches(commit, name)) {
                touched = true;
                if (!git.has(commit.id(), name)) {
                    git.movedTo(commit, name).ifPresent(names::add);
                }
            }
        }
        return touched;
    }
}
