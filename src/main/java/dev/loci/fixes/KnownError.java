package dev.loci.fixes;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One error over all of a project's conversations. Its JSON is a promise to scripts.
 *
 * @param similar whether it is only like the error that was asked about
 * @param seen how many runs failed with it
 * @param passedUnchanged how often its command then passed with no change on record
 * @param passedUnexplained how often it passed after changes of which none can be credited
 * @param latest the last time that it came up
 * @param fixed the times that it was fixed, the most focused fix first
 */
public record KnownError(
        String error,
        boolean similar,
        String project,
        int seen,
        int sessions,
        Instant lastSeen,
        int passedUnchanged,
        int passedUnexplained,
        Failure latest,
        List<Failure> fixed) {
    private static final int FEWEST_TELLING_WORDS = 4;
    private static final int FEWEST_WORDS_WITHOUT_FILE = 7;

    /** A quoted name, or a name in capitals, makes even a short error one particular problem. */
    private static final Pattern NAMES_SOMETHING =
            Pattern.compile("['\"`]\\S{3,}['\"`]|\\b(?!ERR|FAIL|FATAL)[A-Z][A-Z_]{2,}\\b");
    /** Among more changes than this, the one that mattered cannot be pointed out. */
    private static final int MOST_FOCUSED_CHANGES = 4;

    static KnownError of(String project, List<Sighting> sightings, boolean similar) {
        List<Failure> failures = sightings.stream().map(Sighting::failure).toList();
        Failure latest = Collections.max(failures, Comparator.comparing(Failure::lastSeen));
        return new KnownError(
                latest.error(),
                similar,
                project,
                failures.stream().mapToInt(Failure::times).sum(),
                (int) failures.stream().map(Failure::session).distinct().count(),
                latest.lastSeen(),
                (int) failures.stream().filter(Failure::passedUnchanged).count(),
                (int) sightings.stream().filter(Sighting::passedUnexplained).count(),
                latest,
                failures.stream()
                        .filter(failure -> failure.fix() != null)
                        .sorted(Comparator.comparingInt(KnownError::changes)
                                .thenComparing(Failure::lastSeen, Comparator.reverseOrder()))
                        .toList());
    }

    /**
     * The fix that should also cure this error in that output. The error must name a cause, and a few changes must have cured it
     * more often than merely trying again did. An edit is trusted only for the same file, since "nil pointer" is many bugs.
     */
    Optional<Failure> fixFor(String output) {
        int words = ErrorLines.words(error).size();
        boolean particular = NAMES_SOMETHING.matcher(error).find();
        if (!(particular || (ErrorLines.isCause(error) && words >= FEWEST_TELLING_WORDS))
                || fixed.size() <= passedUnchanged) {
            return Optional.empty();
        }
        Set<String> files = ErrorLines.files(ErrorLines.all(output));
        return fixed.stream()
                .filter(failure -> changes(failure) <= MOST_FOCUSED_CHANGES)
                .filter(failure -> {
                    Set<String> then =
                            ErrorLines.files(Stream.concat(Stream.of(failure.error()), failure.otherErrors().stream())
                                    .toList());
                    return requireNonNull(failure.fix()).changes().stream()
                                    .allMatch(change -> change.files().isEmpty())
                            || !Collections.disjoint(files, then)
                            || (files.isEmpty()
                                    && then.isEmpty()
                                    && (words >= FEWEST_WORDS_WITHOUT_FILE || particular)
                                    && !failure.error().startsWith("panic"));
                })
                .findFirst();
    }

    /** The case to show: the best fix, or else the last time that it came up. */
    public Failure shown() {
        return fixed.isEmpty() ? latest : fixed.getFirst();
    }

    private static int changes(Failure fixed) {
        Failure.Fix fix = requireNonNull(fixed.fix());
        return fix.changes().size() + fix.moreChanges() + fix.otherChanges();
    }
}
