package dev.loci.fixes;

import org.jspecify.annotations.Nullable;

/**
 * One line of error in one conversation.
 *
 * @param leading whether it was the main error of a command that does something, and not one of many or a slip in looking around
 * @param ending how it ended, if the command passed after changes, whether or not any is credited
 * @param output of a leading one, in which a line of no known form can still be found
 */
record Sighting(Failure failure, boolean leading, Failure.@Nullable Fix ending, String output) {
    boolean passedUnexplained() {
        return ending != null && failure.fix() == null;
    }
}
