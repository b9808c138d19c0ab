package dev.loci.fixes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.fixes.Failure.Change;
import dev.loci.index.Entries;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.ShellLine;
import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows each line of error in one conversation until its command passes.
 *
 * <p>When a command goes from one error to another, the first error's cure lies among the changes up to then, but only once the
 * command has passed: until then the second error may merely hide the first.
 */
final class Failures {
    private static final int MOST_CHANGES = 8;
    private static final int MOST_ERRORS_OF_A_RUN = 16;
    private static final int MOST_OTHER_ERRORS = 6;
    private static final int LONGEST_DIFF = 600;
    private static final int LONGEST_COMMAND = 300;
    private static final int LONGEST_REASON = 400;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final Pattern SETS_UP_THE_SHELL = Pattern.compile("(?:export|source|\\.) ");

    /** A place in the conversation, by what had been done and said, and the time worked until then. */
    private record Moment(int attempts, int remark, int turn, Duration worked) {}

    private static final class Open {
        final String error;
        final List<String> words;
        final List<String> others;
        final String output;
        final Quote failed;
        final List<Task> tasks;
        final List<Task> waiting;
        final Moment from;
        Moment last;

        @Nullable
        Moment until;

        Instant lastSeen;
        int times = 1;
        boolean leading;
        boolean startedDifferently;

        Open(String error, List<String> errors, String output, Quote failed, List<Task> tasks, Moment from) {
            this.error = error;
            this.words = ErrorLines.words(error);
            this.others = errors.stream()
                    .filter(other -> !other.equals(error))
                    .limit(MOST_OTHER_ERRORS)
                    .toList();
            this.output = output;
            this.failed = failed;
            this.tasks = tasks;
            this.waiting = new ArrayList<>(tasks);
            this.from = from;
            this.last = from;
            this.lastSeen = failed.time();
        }
    }

    private final Session session;
    private final List<Sighting> closed = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private Duration worked = Duration.ZERO;
    private @Nullable Instant last;
    private @Nullable Quote said;
    private int remark;
    private int turn;

    private Failures(Session session) {
        this.session = session;
    }

    /** Subagents work side by side, often in other worktrees, so each is followed apart from the rest. */
    static List<Sighting> of(View view, Session session) throws IOException {
        Map<Integer, Failures> byAgent = new TreeMap<>();
        View.Loader loader = view.loader();
        Entries entries = view.entries();
        for (int number : view.conversation(session)) {
            if (entries.isUndone(number)) {
                continue;
            }
            Failures agent = byAgent.computeIfAbsent(
                    entries.isSubagent(number) ? entries.source(number) : -1, _ -> new Failures(session));
            if (entries.isMessage(number) && agent.open.isEmpty()) {
                continue;
            }
            Entry entry = loader.load(number);
            switch (entry.body()) {
                case Body.Message message
                when message.role() == Role.ASSISTANT -> {
                    agent.remark++;
                    agent.said = Quote.of(view, number, entry, Sentences.first(message.text(), LONGEST_REASON));
                }
                case Body.Message _ -> agent.turn += entry.beginsTurn() ? 1 : 0;
                case Body.Command command -> {
                    agent.advanceTo(entry.time());
                    agent.ran(command, Quote.of(view, number, entry, Texts.oneLine(command.line(), LONGEST_COMMAND)));
                }
                case Body.Edit edit -> {
                    agent.advanceTo(entry.time());
                    List<String> files =
                            edit.paths().stream().map(session::relative).toList();
                    String lines = changedLines(edit.diff());
                    var change = new Change(
                            "Edited " + String.join(", ", files),
                            files,
                            Texts.start(lines, LONGEST_DIFF),
                            entry.time(),
                            view.cite(number, entry));
                    // The main agent may have handed the repair to a subagent.
                    Stream.of(agent, byAgent.getOrDefault(-1, agent))
                            .distinct()
                            .forEach(affected -> affected.tried(change, lines));
                }
                case Body.Call _ -> agent.advanceTo(entry.time());
            }
        }
        return byAgent.values().stream().flatMap(Failures::all).toList();
    }

    private Stream<Sighting> all() {
        return Stream.concat(closed.stream(), open.stream().map(error -> sighting(error, null, false)));
    }

    private void advanceTo(Instant time) {
        Duration pause = last == null ? Duration.ZERO : Duration.between(last, time);
        worked = worked.plus(pause.isNegative() ? Duration.ZERO : Collections.min(List.of(pause, LONGEST_PAUSE)));
        last = time;
    }

    private void tried(Change change, String text) {
        if (!open.isEmpty()) {
            attempts.add(new Attempt(change, text, said, remark, turn));
        }
    }

    private void tried(String command, Quote quote) {
        tried(
                new Change(
                        "Ran " + Texts.oneLine(command, LONGEST_COMMAND), List.of(), "", quote.time(), quote.source()),
                command);
    }

    private void ran(Body.Command command, Quote quote) {
        Run run = Run.of(command);
        List<String> parts = ShellLine.split(command.line()).stream()
                .map(part -> String.join(" ", part.words()))
                .toList();
        parts.stream()
                .filter(part -> SETS_UP_THE_SHELL.matcher(part).lookingAt() && !run.failed())
                .forEach(part -> tried(part, quote));
        for (Task task : run.tasks()) {
            if (!run.failed() && !Purpose.onlyChecks(task.key())) {
                tried(task.text(), quote);
            }
            if (run.passed().contains(task)) {
                passed(task, quote);
            }
        }
        if (run.failed()) {
            failed(run.suspects(), ErrorLines.ofFailure(command.output()), true, command, quote);
        } else if (!parts.isEmpty()) {
            // A command that only looks around can fail too, and so can one whose status was lost.
            List<String> errors = ErrorLines.reportedBy(command.line(), command.output());
            var look = new Task(parts.getLast(), parts.getLast(), null, Task.Witness.EXIT_STATUS);
            if (!errors.isEmpty()) {
                failed(command.failed() ? List.of(look) : List.of(), errors, false, command, quote);
            } else if (Objects.equals(command.exitCode(), 0)
                    && run.tasks().stream().noneMatch(look::isSameAs)) {
                open.stream()
                        .filter(error -> error.waiting.contains(look))
                        .toList()
                        .forEach(error -> close(error, quote));
            }
        }
    }

    private void failed(List<Task> tasks, List<String> errors, boolean leads, Body.Command command, Quote quote) {
        Map<List<String>, String> lines = new LinkedHashMap<>();
        errors.forEach(error -> lines.putIfAbsent(ErrorLines.words(error), error));
        Map<List<String>, Open> followed = new HashMap<>();
        for (Open earlier : open) {
            Optional<Task> again = tasks.stream()
                    .filter(task -> earlier.tasks.stream().anyMatch(task::isSameAs))
                    .findFirst();
            if (again.isPresent() && lines.containsKey(earlier.words)) {
                followed.put(earlier.words, earlier);
                earlier.until = null;
                earlier.last = now();
                earlier.times++;
                earlier.lastSeen = quote.time();
            } else if (again.isPresent()
                    && earlier.until == null
                    && (attempts.size() > earlier.last.attempts() || startsDifferently(earlier, again.get()))) {
                earlier.until = now();
            }
        }
        for (List<String> words :
                lines.keySet().stream().limit(MOST_ERRORS_OF_A_RUN).toList()) {
            String line = requireNonNull(lines.get(words));
            Open error = followed.get(words);
            if (error == null) {
                error = new Open(line, errors, command.output(), quote, tasks, now());
                // With no command to pass, there is nothing to wait for.
                boolean _ = tasks.isEmpty() ? closed.add(sighting(error, null, false)) : open.add(error);
            }
            error.leading |= leads && line.equals(errors.getFirst());
        }
    }

    private void passed(Task task, Quote quote) {
        for (Open error : List.copyOf(open)) {
            error.startedDifferently |= startsDifferently(error, task);
            if (error.waiting.removeIf(failed -> task.isSameAs(failed) || task.takesIn(failed))
                    && error.waiting.isEmpty()) {
                close(error, quote);
            }
        }
    }

    private static boolean startsDifferently(Open error, Task task) {
        return error.waiting.stream()
                .anyMatch(failed -> failed.isSameAs(task) && !failed.launcher().equals(task.launcher()));
    }

    /** What was done before the error was last seen did not cure it. */
    private void close(Open error, Quote passed) {
        open.remove(error);
        Moment until = requireNonNullElse(error.until, now());
        List<Attempt> between = attempts.subList(error.last.attempts(), until.attempts()).stream()
                .filter(each -> error.tasks.stream().noneMatch(each::repeats))
                .toList();
        List<Attempt> cures = Cures.among(
                between,
                error.error,
                error.output,
                error.last.turn(),
                error.tasks.stream().anyMatch(Task::runsCode));
        int others = (int) between.stream()
                .filter(each -> !cures.contains(each) && !each.isBookkeeping() && !each.formats())
                .count();
        if (cures.isEmpty() && others == 0 && !error.startedDifferently) {
            closed.add(sighting(error, null, true));
            return;
        }
        Set<String> texts = new HashSet<>();
        List<Change> credited = cures.stream()
                .filter(each -> each.isEdit() || texts.add(each.text()))
                .map(Attempt::change)
                .toList();
        List<Change> shown = credited.subList(0, Math.min(credited.size(), MOST_CHANGES));
        Quote reason = cures.isEmpty()
                ? (remark == error.last.remark() + 1 ? said : null)
                : (cures.getFirst().remark() > error.last.remark()
                        ? cures.getFirst().reason()
                        : null);
        var ending = new Failure.Fix(
                shown,
                credited.size() - shown.size(),
                others,
                reason,
                passed,
                until.worked().minus(error.from.worked()).toSeconds());
        closed.add(sighting(error, ending, false));
    }

    private Sighting sighting(Open error, Failure.@Nullable Fix ending, boolean passedUnchanged) {
        boolean explained = ending != null && (!ending.changes().isEmpty() || ending.otherChanges() == 0);
        return new Sighting(
                new Failure(
                        error.error,
                        error.others,
                        session.id(),
                        error.failed,
                        error.times,
                        error.lastSeen,
                        explained ? ending : null,
                        passedUnchanged),
                error.leading,
                ending,
                error.leading ? error.output : "");
    }

    private Moment now() {
        return new Moment(attempts.size(), remark, turn, worked);
    }

    /** Some clients give the old and the new text whole, so lines on both sides are context. */
    private static String changedLines(String diff) {
        Set<String> lines = diff.lines().collect(Collectors.toSet());
        return diff.lines()
                .filter(line -> (line.startsWith("+") && !lines.contains("-" + line.substring(1)))
                        || (line.startsWith("-") && !lines.contains("+" + line.substring(1))))
                .collect(Collectors.joining("\n"));
    }
}
