package dev.loci.fixes;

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
import java.util.HashMap;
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
import org.jspecify.annotations.Nullable;

/** Answers from the commands of a view, reading only the sessions that changed. A null project means all. Threads may share it. */
final class CommandHistory {
    /** Raise it whenever the same conversation would yield other failures or tallies. */
    private static final String VERSION = "3";

    private static final int MANY_ATTEMPTS = 3;
    private static final Duration LONG = Duration.ofMinutes(5);

    private record Grouped(List<List<Sighting>> sessions, Map<List<String>, List<Sighting>> byWords) {}

    private final Digests<Sighting> failures;
    private final Digests<Tally> tallies;
    private final Map<String, Grouped> grouped = new ConcurrentHashMap<>();

    CommandHistory(Home home, Publisher publisher) {
        this.failures = new Digests<>(home.path(HomeFile.FAILURES), publisher, VERSION, Sighting.class, Failures::of);
        this.tallies = new Digests<>(home.path(HomeFile.COMMANDS), publisher, VERSION, Tally.class, Tally::of);
    }

    /** Whether the conversation has, since that time, got past an error that took many attempts or long. */
    boolean endedAStruggle(View view, Session session, Instant since) throws IOException {
        Map<String, Integer> attempts = new HashMap<>();
        for (Sighting sighting : failures.of(view, session)) {
            Failure.Fix ending = sighting.ending();
            if (sighting.leading()
                    && ending != null
                    && !ending.passed().time().isBefore(since)
                    && (ending.seconds() >= LONG.toSeconds()
                            || attempts.merge(
                                            ending.passed().key(),
                                            sighting.failure().times(),
                                            Integer::sum)
                                    >= MANY_ATTEMPTS)) {
                return true;
            }
        }
        return false;
    }

    /** Every leading error, those that came up in most conversations first. */
    List<KnownError> errors(View view, @Nullable String project) throws IOException {
        List<KnownError> errors = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            errorsOf(view, name).values().stream()
                    .filter(same -> same.stream().anyMatch(Sighting::leading))
                    .forEach(same -> errors.add(KnownError.of(name, same, false)));
        }
        errors.sort(Comparator.comparingInt(KnownError::sessions)
                .thenComparingInt(KnownError::seen)
                .thenComparing(KnownError::lastSeen)
                .reversed());
        return errors;
    }

    /** That error or, only where it has not been seen, similar ones. The closest come first, and of those the fixed. */
    List<KnownError> like(View view, @Nullable String project, AskedError asked) throws IOException {
        record Match(KnownError error, AskedError.Closeness closeness) {}
        List<Match> matches = new ArrayList<>();
        for (String name : view.catalog().projectsWithin(project)) {
            errorsOf(view, name)
                    .forEach((words, sightings) -> asked.to(words).ifPresent(closeness -> {
                        List<Sighting> same = sightings.stream()
                                .filter(each -> closeness.same() && asked.isInTheFileOf(closeness, each.failure()))
                                .toList();
                        matches.add(new Match(
                                KnownError.of(name, same.isEmpty() ? sightings : same, same.isEmpty()), closeness));
                    }));
        }
        if (matches.stream().allMatch(match -> match.error().similar())) {
            for (String name : view.catalog().projectsWithin(project)) {
                for (List<Sighting> sightings : errorsOf(view, name).values()) {
                    List<Sighting> beside = sightings.stream()
                            .filter(each -> asked.isBeside(each))
                            .toList();
                    if (!beside.isEmpty()) {
                        matches.add(
                                new Match(KnownError.of(name, beside, false), new AskedError.Closeness(true, 0, 0)));
                    }
                }
            }
        }
        boolean seen = matches.stream().anyMatch(match -> !match.error().similar());
        // The lines of one run that ended alike are one story.
        Set<Object> told = new HashSet<>();
        return matches.stream()
                .filter(match -> !seen || !match.error().similar())
                .sorted(Comparator.comparing(Match::closeness, AskedError.Closeness.CLOSEST_FIRST)
                        .thenComparing(match -> match.error().fixed().isEmpty())
                        .thenComparing(match -> match.error().lastSeen(), Comparator.reverseOrder()))
                .map(Match::error)
                .filter(error -> told.add(List.of(
                        error.shown().failed(),
                        Optional.ofNullable(error.shown().fix()))))
                .toList();
    }

    /** The earlier case of the error in that output, if its fix is safe to offer unasked; see {@link KnownError#fixFor}. */
    Optional<Failure> sureFix(View view, String project, String output) throws IOException {
        return ErrorLines.main(output)
                .map(ErrorLines::words)
                .map(errorsOf(view, project)::get)
                .filter(same -> same.stream().anyMatch(Sighting::leading))
                .flatMap(same -> KnownError.of(project, same, false).fixFor(output));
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

    private Map<List<String>, List<Sighting>> errorsOf(View view, String project) throws IOException {
        List<List<Sighting>> sessions =
                failures.of(view, session -> session.project().equals(project));
        Grouped last = grouped.get(project);
        if (last == null || !last.sessions().equals(sessions)) {
            last = new Grouped(
                    sessions,
                    sessions.stream()
                            .flatMap(List::stream)
                            .collect(Collectors.groupingBy(
                                    sighting ->
                                            ErrorLines.words(sighting.failure().error()),
                                    LinkedHashMap::new,
                                    Collectors.toList())));
            grouped.put(project, last);
        }
        return last.byWords();
    }
}
