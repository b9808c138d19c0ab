package dev.loci.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The memories that a project sees, and those that it owns.
 *
 * @param names the wings that are its own, the one for new memories first
 * @param borrowed wings with its bare name that no folder has claimed: it sees them, but they may be another's
 * @param checkout the project's folder, if the caller is in it
 * @param everything whether other projects count too
 */
public record Viewpoint(List<Wing> names, List<Wing> borrowed, Optional<Path> checkout, boolean everything) {
    public static final int ELSEWHERE = 3;

    public Wing home() {
        return names.getFirst();
    }

    /** Only these are forgotten or shared with the project. */
    public boolean owns(Wing wing) {
        return isAmong(names, wing);
    }

    /** 0 for the project, 1 for its organisation, 2 for everywhere and 3 for another project. */
    public int distance(Wing wing) {
        if (wing.isProject()) {
            return owns(wing) || isAmong(borrowed, wing) ? 0 : ELSEWHERE;
        }
        return wing.organisation().isEmpty()
                ? 2
                : names.stream().map(Wing::wholeOrganisation).anyMatch(wing::isSameAs) ? 1 : ELSEWHERE;
    }

    public boolean sees(Wing wing) {
        return everything || distance(wing) < ELSEWHERE;
    }

    private static boolean isAmong(List<Wing> wings, Wing wanted) {
        for (Wing wing : wings) {
            if (wing.isSameAs(wanted)) {
                return true;
            }
        }
        return false;
    }
}
