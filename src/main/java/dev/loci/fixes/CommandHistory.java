package dev.loci.fixes;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.index.Digests;
import dev.loci.index.Session;
import dev.loci.index.View;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers from the commands of a view, reading only the sessions that changed. A null project means all. Threads may share it. */
final class CommandHistory {
    /** Raise it whenever the same conversation would yield other failures or tallies. */
    private static final String VERSION = "2";

    private static final double LEAST_LIKENESS = 0.75;
    private static final int MANY_ATTEMPTS = 3;
    private static final Duration LONG = Duration.ofMinutes(5);

    private record Grouped(List<List<Failure>> sessions, Map<List<String>, KnownError> byWords) {}

    private final Digests<Failure> failures;
    private final Digests<Tally> tallies;
    private final Map<String, Grouped> grouped = new ConcurrentHashMap<>();

    CommandHistory(Home home, Publisher publisher) {
        this.failures = new Digests<>(home.path(HomeFile.FAILURES), publisher, VERSION, Failure.class, Failures::of);
        this.tallies = new Digests<>(home.path(HomeFile.COMMANDS), publisher, VERSION, Tally.class, Tally::of);
    }

    /** Whether the conversation has, since that time, got past an error that took many attempts or long. */
    boolean endedAStruggle(View view, Session session, Instant since) throws IOException {
        List<Failure> ended = failures.of(view, session).stream()
                .filter(failure ->
                        failure.fix() != null && !failure.fix().passed().time().isBefore(since))
                .toList();
        return ended.stream()
                        .collect(Collectors.groupingBy(
                                failure ->
                                        requireNonNull(failure.fix()).passed().key(),
                                Collectors.summingInt(Failure::times)))
                        .values()
                        .stream()
                        .anyMatch(times -> times >= MANY_ATTEMPTS)
                || ended.stream()
                        .anyMatch(failure -> requireNonNull(failure.fix()).seconds() >= LONG.toSeconds());
    }

    /** Every error, those that came up in most conversations first. */
    List<KnownError> errors(View view, @Nullable String project) throws IOException {
        List<KnownError> errors = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            errors.addAll(errorsOf(view, name).values());
        }
        errors.sort(Comparator.comparingInt(KnownError::sessions)
                .thenComparingInt(KnownError::seen)
                .thenComparing(KnownError::lastSeen)
                .reversed());
        return errors;
    }

    /** The errors like that text, which is a whole output or a few words of one. The closest come first, and of those the fixed. */
    List<KnownError> like(View view, @Nullable String project, String text) throws IOException {
        List<Set<String>> asked = Stream.concat(
                        ErrorLines.main(text).or(() -> Optional.of(text)).stream(), ErrorLines.all(text).stream())
                .<Set<String>>map(line -> new HashSet<>(ErrorLines.words(line)))
                .filter(words -> !words.isEmpty())
                .toList();
        record Match(KnownError error, double likeness) {}
        return errors(view, project).stream()
                .map(error -> new Match(error, likeness(asked, error)))
                .filter(match -> match.likeness() >= LEAST_LIKENESS)
                .sorted(Comparator.comparingDouble(Match::likeness)
                        .thenComparing(match -> !match.error().fixed().isEmpty())
                        .reversed())
                .map(Match::error)
                .toList();
    }

    /** The earlier case of the error in that output, if its fix is safe to offer unasked; see {@link KnownError#fixFor}. */
    Optional<Failure> sureFix(View view, String project, String output) throws IOException {
        Map<List<String>, KnownError> known = errorsOf(view, project);
        return ErrorLines.main(output).map(ErrorLines::words).map(known::get).flatMap(error -> error.fixFor(output));
    }

    /**
     * The commands that have passed, the best proven first.
     *
     * @param words each names a purpose such as "test", or must occur in the command; none stands for every purpose
     */
    List<Recipe> recipes(View view, @Nullable String project, List<String> words) throws IOException {
        List<Recipe> recipes = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            Map<String, Tally> sums = new TreeMap<>();
            tallies.of(view, session -> session.project().equals(name))
                    .forEach(session -> session.forEach(tally -> sums.merge(tally.key(), tally, Tally::plus)));
            for (Tally sum : sums.values()) {
                if (sum.lastPassed() != null
                        && (words.isEmpty()
                                ? Purpose.isAnyServedBy(sum.key())
                                : words.stream().allMatch(word -> isAbout(sum, word)))) {
                    recipes.add(
                            new Recipe(sum.text(), name, sum.passed(), sum.failed(), sum.sessions(), sum.lastPassed()));
                }
            }
        }
        recipes.sort(Comparator.comparingInt(Recipe::sessions)
                .thenComparingInt(Recipe::passed)
                .thenComparing(recipe -> recipe.lastPassed().time())
                .reversed());
        return recipes;
    }

    private static boolean isAbout(Tally tally, String word) {
        return Purpose.named(word)
                .map(purpose -> purpose.isServedBy(tally.key()))
                .orElseGet(() -> tally.text().toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT)));
    }

    private Map<List<String>, KnownError> errorsOf(View view, String project) throws IOException {
        List<List<Failure>> sessions =
                failures.of(view, session -> session.project().equals(project));
        Grouped last = grouped.get(project);
        if (last == null || !last.sessions().equals(sessions)) {
            last = new Grouped(
                    sessions,
                    sessions.stream()
                            .flatMap(List::stream)
                            .collect(Collectors.groupingBy(
                                    failure -> ErrorLines.words(failure.error()),
                                    LinkedHashMap::new,
                                    Collectors.collectingAndThen(
                                            Collectors.toList(), same -> KnownError.of(project, same)))));
            grouped.put(project, last);
        }
        return last.byWords();
    }

    /** The largest share of an asked line's words that one of the error's lines holds. */
    private static double likeness(List<Set<String>> asked, KnownError error) {
        return Stream.concat(Stream.of(error.latest()), error.fixed().stream())
                .flatMap(failure -> Stream.concat(Stream.of(failure.error()), failure.otherErrors().stream()))
                .distinct()
                .map(ErrorLines::words)
                .flatMapToDouble(known -> asked.stream()
                        .mapToDouble(words ->
                                (double) words.stream().filter(known::contains).count() / words.size()))
                .max()
                .orElse(0);
    }
}
