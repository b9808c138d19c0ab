package dev.loci.fixes;

import static java.util.Objects.requireNonNullElse;

import dev.loci.fixes.Failure.Change;
import dev.loci.index.Entries;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.text.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows each error of one conversation until its command passes.
 *
 * <p>When a command goes from one error to another, the changes up to then are the first error's fix, but only once the command
 * has passed: until then the second error may merely hide the first.
 */
final class Failures {
    private static final int MOST_CHANGES = 8;
    private static final int MOST_OTHER_ERRORS = 6;
    private static final int LONGEST_DIFF = 600;
    private static final int LONGEST_COMMAND = 300;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final Pattern BOOKKEEPING = Pattern.compile("git (?:add|commit|push)\\b|gh ");

    /** A place in the conversation, by the changes made and the time worked until then. */
    private record Moment(int changes, Duration worked) {}

    private static final class Open {
        final List<String> errors;
        final Quote failed;
        final List<Task> tasks;
        final List<Task> waiting;
        final Moment from;

        @Nullable
        Moment until;

        Instant lastSeen;
        int times = 1;
        boolean startedDifferently;

        Open(List<String> errors, Quote failed, List<Task> tasks, Moment from) {
            this.errors = errors;
            this.failed = failed;
            this.tasks = tasks;
            this.waiting = new ArrayList<>(tasks);
            this.from = from;
            this.lastSeen = failed.time();
        }
    }

    private final Session session;
    private final List<Failure> closed = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final Set<Change> formatting = new HashSet<>();
    private Duration worked = Duration.ZERO;
    private @Nullable Instant last;

    private Failures(Session session) {
        this.session = session;
    }

    /** Subagents work side by side, often in other worktrees, so each is followed apart from the rest. */
    static List<Failure> of(View view, Session session) throws IOException {
        Map<Integer, Failures> byAgent = new TreeMap<>();
        View.Loader loader = view.loader();
        Entries entries = view.entries();
        for (int number : view.conversation(session)) {
            if (entries.isMessage(number) || entries.isUndone(number)) {
                continue;
            }
            Failures agent = byAgent.computeIfAbsent(
                    entries.isSubagent(number) ? entries.source(number) : -1, _ -> new Failures(session));
            Entry entry = loader.load(number);
            agent.advanceTo(entry.time());
            if (entry.body() instanceof Body.Command command) {
                agent.ran(command, Quote.of(view, number, entry, Texts.oneLine(command.line(), LONGEST_COMMAND)));
            } else if (entry.body() instanceof Body.Edit edit) {
                List<String> files =
                        edit.paths().stream().map(session::relative).toList();
                var change = new Change(
                        "Edited " + String.join(", ", files),
                        files,
                        changedLines(edit.diff()),
                        entry.time(),
                        view.cite(number, entry));
                // The main agent may have handed the repair to a subagent.
                Stream.of(agent, byAgent.getOrDefault(-1, agent))
                        .distinct()
                        .forEach(affected -> affected.changes.add(change));
            }
        }
        return byAgent.values().stream().flatMap(Failures::all).toList();
    }

    private Stream<Failure> all() {
        return Stream.concat(closed.stream(), open.stream().map(error -> failure(error, null, false)));
    }

    private void advanceTo(Instant time) {
        Duration pause = last == null ? Duration.ZERO : Duration.between(last, time);
        worked = worked.plus(pause.isNegative() ? Duration.ZERO : Collections.min(List.of(pause, LONGEST_PAUSE)));
        last = time;
    }

    private void ran(Body.Command command, Quote quote) {
        Run run = Run.of(command);
        for (Task task : run.tasks()) {
            boolean retried =
                    open.stream().anyMatch(error -> error.waiting.stream().anyMatch(task::isSameAs));
            if (!run.failed()
                    && !retried
                    && !Purpose.onlyChecks(task.key())
                    && !BOOKKEEPING.matcher(task.key()).lookingAt()) {
                changes.add(new Change(
                        "Ran " + Texts.oneLine(task.text(), LONGEST_COMMAND),
                        List.of(),
                        "",
                        quote.time(),
                        quote.source()));
                if (Purpose.FORMAT.isServedBy(task.key())) {
                    formatting.add(changes.getLast());
                }
            }
            if (run.passed().contains(task)) {
                passed(task, quote);
            }
        }
        if (run.failed()) {
            ErrorLines.main(command.output())
                    .ifPresent(error -> failed(run.suspects(), error, command.output(), quote));
        }
    }

    private void failed(List<Task> tasks, String error, String output, Quote quote) {
        List<String> errors = Stream.concat(Stream.of(error), ErrorLines.all(output).stream())
                .distinct()
                .toList();
        List<List<String>> seen = errors.stream().map(ErrorLines::words).toList();
        boolean known = false;
        for (Open earlier : open) {
            if (earlier.tasks.stream().anyMatch(task -> tasks.stream().anyMatch(task::isSameAs))) {
                int place = seen.indexOf(ErrorLines.words(earlier.errors.getFirst()));
                earlier.until = place >= 0 ? null : requireNonNullElse(earlier.until, now());
                if (place == 0 && !known) {
                    known = true;
                    earlier.times++;
                    earlier.lastSeen = quote.time();
                }
            }
        }
        if (!known) {
            open.add(new Open(errors.stream().limit(1 + MOST_OTHER_ERRORS).toList(), quote, tasks, now()));
        }
    }

    private void passed(Task task, Quote quote) {
        for (Open error : List.copyOf(open)) {
            error.startedDifferently |=
                    error.waiting.stream().anyMatch(failed -> failed.isSameAs(task) && !startsAlike(failed, task));
            if (error.waiting.removeIf(task::isSameAs) && error.waiting.isEmpty()) {
                open.remove(error);
                closed.add(close(error, quote));
            }
        }
    }

    /** Variables and wrappers stand before the program, and can be the whole fix. */
    private static boolean startsAlike(Task failed, Task passed) {
        String program = failed.key().split(" ", 2)[0] + " ";
        return launcher(failed, program).equals(launcher(passed, program));
    }

    private static String launcher(Task task, String program) {
        return task.text().substring(0, Math.max(0, (task.text() + " ").indexOf(program)));
    }

    private Failure close(Open error, Quote passed) {
        Moment until = requireNonNullElse(error.until, now());
        List<Change> between = changes.subList(error.from.changes(), until.changes());
        if (between.isEmpty() && !error.startedDifferently) {
            return failure(error, null, true);
        }
        // A formatter runs after most edits, and is the fix only where nothing else changed.
        List<Change> beyondFormat =
                between.stream().filter(change -> !formatting.contains(change)).toList();
        between = beyondFormat.isEmpty() ? between : beyondFormat;
        List<Change> shown = between.stream()
                .sorted(Comparator.comparing(change -> !isNamed(change, error.errors)))
                .limit(MOST_CHANGES)
                .toList();
        return failure(
                error,
                new Failure.Fix(
                        shown,
                        between.size() - shown.size(),
                        passed,
                        until.worked().minus(error.from.worked()).toSeconds()),
                false);
    }

    private static boolean isNamed(Change change, List<String> errors) {
        return change.files().stream()
                .map(file -> file.substring(file.lastIndexOf('/') + 1))
                .anyMatch(name -> errors.stream().anyMatch(error -> error.contains(name)));
    }

    private Failure failure(Open error, Failure.@Nullable Fix fix, boolean passedUnchanged) {
        return new Failure(
                error.errors.getFirst(),
                List.copyOf(error.errors.subList(1, error.errors.size())),
                session.id(),
                error.failed,
                error.times,
                error.lastSeen,
                fix,
                passedUnchanged);
    }

    private Moment now() {
        return new Moment(changes.size(), worked);
    }

    /** Some clients give the old and the new text whole, so lines on both sides are context. */
    private static String changedLines(String diff) {
        Set<String> lines = diff.lines().collect(Collectors.toSet());
        return Texts.start(
                diff.lines()
                        .filter(line -> (line.startsWith("+") && !lines.contains("-" + line.substring(1)))
                                || (line.startsWith("-") && !lines.contains("+" + line.substring(1))))
                        .collect(Collectors.joining("\n")),
                LONGEST_DIFF);
    }
}
