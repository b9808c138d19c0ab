package dev.loci.recall;

import dev.loci.index.Filter;
import dev.loci.index.PassageLoader;
import dev.loci.index.Session;
import dev.loci.index.Timeline;
import dev.loci.index.View;
import dev.loci.recall.Answer.Hit;
import dev.loci.recap.Recap;
import dev.loci.text.Span;
import dev.loci.time.Period;
import dev.loci.time.Times;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A question about the work as a whole, which no passage answers: what was done in some time, or what is still open.
 *
 * @param named null for the latest work, however long ago that was
 * @param openOnly whether only unfinished work is asked for
 */
record RecapQuestion(@Nullable Period named, boolean openOnly) {
    /** What lay for longer while other work went on has been given up, or finished elsewhere. */
    private static final Duration STILL_OPEN = Duration.ofDays(30);

    private static final Duration LATELY = Duration.ofDays(7);

    private static final Pattern OPEN = Pattern.compile(
            "open|unfinished|pending|outstanding|left|remain(?:s|ing)?|todos?|undone|unresolved|loose|off");
    private static final Pattern RECENT = Pattern.compile("recent(?:ly)?|lately|recap|summary|summari[sz]e");

    /** What such a question may say besides. Any other word names a subject, and a search is better at those. */
    private static final Pattern GENERAL = Pattern.compile("""
        what|whats|s|which|where|is|are|was|were|has|have|had|been|do|did|does|done|doing|i|we|me|us|my|our|you|ve|the|an?|all|any\
        |anything|everything|there|on|in|of|to|for|up|from|since|so|far|still|and|please|show|tell|give|list|get|got|leave|ends\
        |work|worked|working|happened|going|went|things?|tasks?|items?|stuff|progress|accomplish(?:ed)?|finish(?:ed)?\
        |ship(?:ped)?|decided?|changed?|here|project|this""");

    private static final Pattern LETTERS = Pattern.compile("[\\p{L}\\p{N}]+");

    /** A recap knows projects and times only, so any other filter asks for passages. */
    static Optional<RecapQuestion> in(Question question, Clock clock) {
        Filter filter = question.filter();
        if (question.regex()
                || filter.client() != null
                || filter.role() != null
                || filter.branch() != null
                || filter.file() != null) {
            return Optional.empty();
        }
        Query query = Query.of(question.text(), clock);
        List<String> said = LETTERS.matcher(query.text())
                .results()
                .filter(word -> !query.dates().covers(new Span(word.start(), word.end())))
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
        List<String> telling =
                said.stream().filter(GENERAL.asMatchPredicate().negate()).toList();
        // A single word is a keyword.
        if (said.size() < 2
                || !query.phrases().isEmpty()
                || !telling.stream().allMatch(OPEN.asMatchPredicate().or(RECENT.asMatchPredicate()))) {
            return Optional.empty();
        }
        boolean open = telling.stream().anyMatch(OPEN.asMatchPredicate());
        if (filter.since() != null || filter.until() != null) {
            return Optional.of(new RecapQuestion(new Period(filter.since(), filter.until()), open));
        }
        return query.dates()
                .latest()
                .map(time -> new Period(time.first(), said.contains("since") ? null : time.after()))
                .map(period -> new RecapQuestion(period, open))
                .or(() -> telling.isEmpty() ? Optional.empty() : Optional.of(new RecapQuestion(null, open)));
    }

    Period period(List<Session> sessions) {
        Instant latest = sessions.stream()
                .filter(session -> session.messages() > 0)
                .map(Session::updated)
                .filter(Times::isPlausible)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        return named != null ? named : new Period(latest.minus(openOnly ? STILL_OPEN : LATELY), null);
    }

    /** The conversations of that time as hits, the latest first: how each began then, or how it was left open. */
    List<Hit> sources(View view, List<Session> inScope, Recap recap, int most) throws IOException {
        Period period = period(inScope);
        Timeline timeline = view.timeline(false);
        var reading = new PassageLoader(view, timeline);
        Set<String> open = recap.days().stream()
                .flatMap(day -> day.leftOpen().stream())
                .map(Recap.Left::sessionId)
                .collect(Collectors.toSet());
        List<Session> sessions = inScope.stream()
                .filter(session -> openOnly
                        ? open.contains(session.id().id())
                        : !session.automated() && !session.updated().isBefore(period.earliest()))
                .sorted(Comparator.comparing(Session::updated).reversed())
                .toList();
        var hits = new ArrayList<Hit>();
        for (Session session : sessions) {
            OptionalInt start = IntStream.range(
                            timeline.firstOf(session.number()), timeline.firstOf(session.number() + 1))
                    .filter(passage -> timeline.piece(passage) == 0
                            && !timeline.isSideline(passage)
                            && period.contains(Instant.ofEpochMilli(timeline.millis(passage))))
                    .reduce((earlier, later) -> openOnly ? later : earlier);
            if (start.isPresent() && hits.size() < most) {
                PassageLoader.Excerpt excerpt = reading.of(start.getAsInt());
                hits.add(Hits.of(
                        view,
                        timeline.entry(start.getAsInt()),
                        excerpt.entry(),
                        null,
                        QuoteChoice.around(excerpt.whole(), excerpt.span()),
                        Highlights.of(List.of()),
                        null));
            }
        }
        return hits;
    }
}
