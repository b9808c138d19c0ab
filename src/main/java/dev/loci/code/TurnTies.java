package dev.loci.code;

import dev.loci.code.Origin.Evidence;
import dev.loci.index.Session;
import dev.loci.index.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's turns with what each changed, the latest first, and how they are tied to code.
 *
 * <p>A commit leads to a session that recorded making it. Where that is missing, because the person committed or the commit was
 * squashed, it leads to the turns whose edits hold its lines.
 */
final class TurnTies {
    /** Fewer shared lines may be chance, unless they are most of an edit to the same file. */
    private static final int CONVINCING_LINES = 3;

    record Step(Session session, Turn turn, List<CodeChange> changes) {
        boolean edited(Collection<String> paths) {
            return changes.stream().anyMatch(change -> !Collections.disjoint(change.paths(), paths));
        }

        /** Whether one edit wrote some of those lines and is mostly in the change, even if the rest of the turn's work is not. */
        boolean hasEditIn(CodeChange change, Focus focus) {
            Set<Integer> added = new HashSet<>(change.added());
            return edited(change.paths())
                    && turn.edits().stream()
                            .anyMatch(edit -> focus.isEditedBy(edit)
                                    && !Collections.disjoint(edit.added(), focus.lines())
                                    && 2 * Lines.within(edit.added(), added).size()
                                            >= edit.added().size());
        }

        int wrote(Set<Integer> lines) {
            return changes.stream()
                    .mapToInt(change -> Lines.within(change.added(), lines).size())
                    .sum();
        }
    }

    record Tie(Step step, Evidence evidence, @Nullable ProjectCommit commit, Focus focus) {
        Tie(Step step, Evidence evidence, @Nullable ProjectCommit commit) {
            this(step, evidence, commit, Focus.NONE);
        }
    }

    private final List<Step> steps = new ArrayList<>();

    TurnTies(View view, Turns turns, List<Session> sessions, String project, @Nullable Path root) throws IOException {
        for (Session session : sessions) {
            for (Turn turn : turns.of(view, session)) {
                steps.add(new Step(
                        session,
                        turn,
                        session.project().equals(project)
                                ? Places.changes(session, turn, root)
                                : Places.changesFromOutside(turn, project)));
            }
        }
        steps.sort(Comparator.comparing((Step step) -> step.turn().time()).reversed());
    }

    Stream<Step> steps() {
        return steps.stream();
    }

    /** Of all that lies behind the commit, the turns that wrote these very lines. */
    List<Tie> behind(Git.Blamed part, CodeChange change) {
        ProjectCommit commit = part.commit();
        Set<Integer> lines = Lines.of(part.lines().stream());
        boolean tooShortToTell = lines.isEmpty();
        List<Tie> behind = behind(commit, List.of(change));
        List<Tie> ties = new ArrayList<>();
        for (Tie tie : behind) {
            if (tie.step().wrote(lines) > 0) {
                ties.add(
                        new Tie(tie.step(), tie.evidence(), commit, new Focus(Set.of(part.path()), Set.copyOf(lines))));
                // A line goes to the last turn that wrote it.
                tie.step().changes().forEach(written -> written.added().forEach(lines::remove));
            }
        }
        var left = new Focus(Set.of(part.path()), lines);
        for (Step step : steps) {
            if (isBefore(step, commit) && step.hasEditIn(change, left)) {
                ties.add(new Tie(step, Evidence.LINES, commit, new Focus(left.paths(), Set.copyOf(lines))));
                step.turn().edits().forEach(written -> written.added().forEach(lines::remove));
            }
        }
        if (ties.isEmpty()) {
            List<Tie> possible = behind.stream()
                    .filter(tie -> tie.evidence() != Evidence.LINES || tooShortToTell)
                    .toList();
            possible.stream()
                    .filter(tie -> tie.step().edited(change.paths()))
                    .findFirst()
                    .or(() -> possible.stream().findFirst())
                    .map(tie -> new Tie(
                            tie.step(), tie.evidence() == Evidence.LINES ? Evidence.FILE : tie.evidence(), commit))
                    .ifPresent(ties::add);
        }
        return ties;
    }

    /** The turns behind those changes of a commit, or of the work tree if it is null. */
    List<Tie> behind(@Nullable ProjectCommit commit, List<CodeChange> changes) {
        List<Tie> found = new ArrayList<>();
        List<String> paths =
                changes.stream().flatMap(change -> change.paths().stream()).toList();
        for (Step step : steps) {
            for (Turn.Made made : step.turn().commits()) {
                if (commit != null && (made.is(commit) || made.wasRewrittenAs(commit))) {
                    leadingTo(step).stream()
                            .filter(each -> each.edited(paths) || each.equals(step))
                            .forEach(each -> found.add(
                                    new Tie(each, made.is(commit) ? Evidence.COMMIT : Evidence.REWRITTEN, commit)));
                }
            }
        }
        for (CodeChange change : changes) {
            Set<Integer> added = new HashSet<>(change.added());
            Set<Integer> removed = new HashSet<>(change.removed());
            steps.stream()
                    .filter(step -> isBefore(step, commit)
                            && step.changes().stream().anyMatch(edit -> holds(edit, change.paths(), added, removed)))
                    .forEach(step -> found.add(new Tie(step, Evidence.LINES, commit)));
        }
        return found;
    }

    private static boolean isBefore(Step step, @Nullable ProjectCommit commit) {
        return commit == null || step.turn().time().isBefore(commit.committed().plus(Tracer.CLOCK_LEEWAY));
    }

    private static boolean holds(CodeChange edit, List<String> paths, Set<Integer> added, Set<Integer> removed) {
        List<Integer> own = edit.added().isEmpty() ? edit.removed() : edit.added();
        int shared = Lines.within(own, edit.added().isEmpty() ? removed : added).size();
        boolean most = shared > 0 && 2 * shared >= own.size();
        return Collections.disjoint(edit.paths(), paths)
                ? most && shared >= CONVINCING_LINES
                : most || shared >= CONVINCING_LINES;
    }

    /** The session's turns since its previous commit, up to the one that commits: "commit it" alone explains nothing. */
    List<Step> leadingTo(Step committing) {
        List<Step> earlier = steps.stream()
                .filter(step -> step.session().equals(committing.session())
                        && step.turn().first() < committing.turn().first())
                .takeWhile(step -> step.turn().commits().isEmpty())
                .toList();
        return (committing.changes().isEmpty()
                        ? Stream.concat(earlier.stream(), Stream.of(committing))
                        : Stream.concat(Stream.of(committing), earlier.stream()))
                .toList();
    }
}
