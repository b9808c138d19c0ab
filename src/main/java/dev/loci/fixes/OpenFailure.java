package dev.loci.fixes;

import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A command that failed, and of which nothing later suggests that it passes. In doubt there is none.
 *
 * @param entry its number in the view
 * @param error the line of its output that says what went wrong, or nothing
 * @param editedSince whether files were edited after it
 */
public record OpenFailure(Body.Command command, int entry, String error, boolean editedSince) {
    /** A failure with this many commands after it has been worked around. */
    private static final int COMMANDS_UNTIL_STALE = 5;

    /** The client's sandbox or its permissions stopped it, which says nothing about the work. */
    private static final Pattern NOT_ALLOWED =
            Pattern.compile("(?i)operation not permitted|requires approval|permission .{0,40}was denied");

    private static final class Watched {
        final Body.Command command;
        final int entry;
        final List<Task> tasks;

        /** Checks and pushes are meant to pass. Any other command may be a probe, and counts only as the last thing done. */
        final boolean mustPass;

        boolean edited;
        int commandsSince;

        Watched(Body.Command command, int entry, List<Task> suspects) {
            this.command = command;
            this.entry = entry;
            List<Task> meant = suspects.stream()
                    .filter(task -> Purpose.isAnyServedBy(task.key()) || isPush(task))
                    .toList();
            mustPass = !meant.isEmpty();
            tasks = mustPass ? meant : suspects;
        }

        /** After a repair, agents often run only the part that had failed. */
        boolean isRepeatedBy(Run run) {
            return run.tasks().stream()
                    .anyMatch(later -> tasks.stream()
                            .anyMatch(failed -> failed.key().equals(later.key())
                                    || (isPush(failed) && isPush(later))
                                    || Check.of(later).covers(Check.of(failed))
                                    || (edited && Check.of(failed).covers(Check.of(later)))));
        }

        private static boolean isPush(Task task) {
            return task.key().matches("git (?:-C \\S+ )?push\\b.*");
        }
    }

    /** The latest in that stretch, which is the end of the session. */
    public static Optional<OpenFailure> in(View view, Session session, int[] stretch) throws IOException {
        List<Watched> open = new ArrayList<>();
        View.Loader loader = view.loader();
        for (int number : stretch) {
            Body body = view.entries().isMessage(number)
                    ? null
                    : loader.load(number).body();
            if (body instanceof Body.Edit) {
                open.removeIf(failure -> !failure.mustPass);
                open.forEach(failure -> failure.edited = true);
            } else if (body instanceof Body.Command command) {
                Run run = Run.of(command);
                if (!run.tasks().isEmpty()) {
                    // A run that fails again takes the place of the earlier one.
                    open.removeIf(failure -> !failure.mustPass
                            || failure.isRepeatedBy(run)
                            || command.commit() != null
                            || ++failure.commandsSince >= COMMANDS_UNTIL_STALE);
                }
                if (run.failed()
                        && !view.entries().isSubagent(number)
                        && !NOT_ALLOWED.matcher(command.output()).find()) {
                    open.add(new Watched(command, number, run.suspects()));
                }
            } else if (view.entries().form(number) == Body.Form.REPLY) {
                open.removeIf(failure -> !failure.mustPass);
            }
        }
        for (Watched failure : open.reversed()) {
            if (!passedElsewhere(view, session, failure)) {
                return Optional.of(new OpenFailure(
                        failure.command,
                        failure.entry,
                        ErrorLines.main(failure.command.output()).orElse(""),
                        failure.edited));
            }
        }
        return Optional.empty();
    }

    /** A pass on another branch says nothing about this one. */
    private static boolean passedElsewhere(View view, Session session, Watched failure) throws IOException {
        Entries entries = view.entries();
        long failedAt = entries.millis(failure.entry);
        View.Loader loader = view.loader();
        for (Session other : view.catalog().sessionsWithin(session.project())) {
            if (other.number() == session.number() || other.updated().toEpochMilli() <= failedAt) {
                continue;
            }
            for (int number : view.conversation(other)) {
                Entry entry =
                        entries.isCommand(number) && entries.millis(number) > failedAt ? loader.load(number) : null;
                if (entry != null
                        && entry.body() instanceof Body.Command command
                        && (entry.branch() == null
                                || session.branch() == null
                                || entry.branch().equals(session.branch()))) {
                    Run run = Run.of(command);
                    if (!run.failed() && failure.isRepeatedBy(run)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
