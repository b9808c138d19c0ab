package dev.loci.fixes;

import dev.loci.model.Body;
import java.util.List;

/** What one shell line shows about its tasks. Where a line fails, any one of them may be to blame. */
record Run(List<Task> tasks, List<Task> passed, boolean failed) {
    /** From here on a status means that a signal ended the command, which says nothing about the code. */
    private static final int FIRST_SIGNAL = 129;

    static Run of(Body.Command command) {
        List<Task> tasks = Task.in(command.line());
        Integer status = command.exitCode();
        if (tasks.isEmpty() || status == null || status < 0 || status >= FIRST_SIGNAL) {
            return new Run(tasks, List.of(), false);
        }
        if (status != 0) {
            return new Run(tasks, List.of(), true);
        }
        boolean looksFailed = tasks.stream().anyMatch(task -> task.witness() != Task.Witness.EXIT_STATUS)
                && ErrorLines.showFailure(command.output());
        List<Task> passed = tasks.stream()
                .filter(task -> task.witness() == Task.Witness.EXIT_STATUS
                        || (task.witness() == Task.Witness.OUTPUT && !looksFailed))
                .toList();
        // Other programs print errors as data, such as a log that they fetched.
        return new Run(
                tasks,
                passed,
                looksFailed
                        && tasks.stream()
                                .anyMatch(task -> !passed.contains(task) && Purpose.isAnyServedBy(task.key())));
    }

    List<Task> suspects() {
        return failed ? tasks.stream().filter(task -> !passed.contains(task)).toList() : List.of();
    }
}
