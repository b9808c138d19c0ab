package dev.loci.recall;

import dev.loci.embed.Embeddings;
import dev.loci.index.Corpus;
import dev.loci.index.PassageLoader;
import dev.loci.index.Timeline;
import dev.loci.index.View;
import dev.loci.model.SessionId;
import dev.loci.recall.Answer.Explanation;
import dev.loci.recall.Answer.Hit;
import dev.loci.recall.Answer.Verdict;
import dev.loci.recall.Keywords.Keyword;
import dev.loci.recall.Meaning.Match;
import dev.loci.recall.Sufficiency.Judgement;
import dev.loci.text.Language;
import dev.loci.text.Texts;
import dev.loci.text.Word;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers questions from one view of the index. */
final class PassageSearch {
    /** A passage that matches less than this share of what the best one does is no hit. */
    private static final float FAINTEST = 0.3f;

    private static final int LONGEST_ASKED = 200;

    private final View view;
    private final Embeddings embeddings;
    private final Clock clock;
    private final Consumer<String> warnings;

    /** The clock tells what "yesterday" means. */
    PassageSearch(View view, Embeddings embeddings, Clock clock, Consumer<String> warnings) {
        this.view = view;
        this.embeddings = embeddings;
        this.clock = clock;
        this.warnings = warnings;
    }

    Answer ask(Question question) throws IOException {
        return ask(question, null);
    }

    /** Leaves out the conversation that is asking, which would mostly find its own words. */
    Answer ask(Question question, @Nullable SessionId asking) throws IOException {
        var corpus = new Corpus(view, question.filter());
        if (asking != null) {
            view.catalog().session(asking).ifPresent(corpus::leaveOut);
        }
        if (question.regex()) {
            return RegexSearch.run(view, corpus, question);
        }
        Lookup lookup = lookUp(corpus, Query.of(question.text(), clock));
        var ranker = new Ranker(lookup, Shortlist.of(lookup, question.mostHits()));
        List<Candidate> ranked = ranker.rank();
        var sufficiency = new Sufficiency(lookup, ranker.matches());

        List<Candidate> chosen = Selection.of(withoutFaint(ranked), question, lookup);
        OptionalInt dated = Chronology.answer(lookup);
        Optional<Candidate> lead = dated.isPresent()
                ? Optional.of(ranker.candidate(dated.getAsInt()))
                : AnswerFirst.find(chosen, ranked, ranker, lookup);
        Judgement best = dated.isPresent() ? new Judgement(dated.getAsInt(), 1, 1, true) : sufficiency.bestOf(ranked);
        var hits = new ArrayList<Hit>();
        for (Candidate candidate : lead.map(first -> Selection.ledBy(first, chosen, question, lookup))
                .orElse(chosen)) {
            hits.add(hit(candidate, lookup, question.explain(), ranker.matches()));
        }
        Optional<Language> instead = otherLanguage(lookup, best);
        double confidence = instead.isPresent() && !best.whole()
                ? Math.min(best.confidence(), best.coverage() / 2)
                : best.confidence();
        boolean found = confidence >= Sufficiency.ENOUGH;
        return new Answer(
                found ? Verdict.FOUND : Verdict.INSUFFICIENT_EVIDENCE,
                Math.floor(100 * confidence + 1e-6) / 100,
                best.coverage(),
                found ? hits : List.of(),
                found ? List.of() : hits,
                new Doubt(
                        written(lookup, keyword -> keyword.whole().size() == 0),
                        found
                                ? List.of()
                                : sufficiency.apartFrom(best.passage()).stream()
                                        .map(lookup.query()::written)
                                        .toList(),
                        found ? null : instead.map(Language::displayName).orElse(null)),
                written(lookup, keyword -> !keyword.term().equals(keyword.word().whole())));
    }

    /** Reading a sample takes time, so an English question that has its answer is spared it. */
    private static Optional<Language> otherLanguage(Lookup lookup, Judgement best) throws IOException {
        Optional<Language> asked = Language.of(lookup.query().text());
        return asked.isEmpty()
                        || (best.confidence() >= Sufficiency.ENOUGH
                                && (best.whole() || asked.get() == Language.ENGLISH))
                ? Optional.empty()
                : HistoryLanguage.unlike(asked.get(), lookup);
    }

    Lookup lookUp(Corpus corpus, Query query) throws IOException {
        Timeline timeline = corpus.timeline();
        var keywords = new Keywords(corpus, query);
        var reading = new PassageLoader(view, timeline);
        return new Lookup(
                corpus,
                query,
                keywords,
                new SessionScores(corpus, keywords),
                new PhraseMatches(query, keywords, reading),
                new Meaning(
                        timeline,
                        keywords,
                        keywords.all.isEmpty()
                                ? null
                                : embeddings.of(query.text(), Word.spans(keywords.words()), warnings)),
                reading);
    }

    private static List<Candidate> withoutFaint(List<Candidate> ranked) {
        double best = ranked.stream().mapToDouble(Candidate::bearing).max().orElse(0);
        return ranked.stream().filter(each -> each.bearing() >= FAINTEST * best).toList();
    }

    private Hit hit(Candidate candidate, Lookup lookup, boolean explain, Map<Integer, Match> matches)
            throws IOException {
        PassageLoader.Excerpt excerpt = lookup.reading().of(candidate.passage);
        String quote = QuoteChoice.around(excerpt.whole(), lookup.query().focus(excerpt.whole(), excerpt.span()));

        Map<Signal, Double> signals = new EnumMap<>(Signal.class);
        candidate.points.forEach((signal, points) -> signals.put(signal, rounded(points)));
        Match match = matches.get(candidate.passage);
        return Hits.of(
                view,
                lookup.corpus().timeline().entry(candidate.passage),
                excerpt.entry(),
                asked(candidate.passage, lookup),
                quote,
                Highlights.in(quote, lookup.keywords()),
                explain
                        ? new Explanation(rounded(candidate.score()), signals, match != null && match.measured())
                        : null);
    }

    private static @Nullable String asked(int passage, Lookup lookup) throws IOException {
        Timeline timeline = lookup.corpus().timeline();
        int prompt = timeline.prompt(passage);
        return timeline.isPersonal(passage)
                        || timeline.isSideline(passage)
                        || prompt == Timeline.NONE
                        || timeline.isSideline(prompt)
                ? null
                : Texts.oneLine(lookup.reading().of(prompt).text(), LONGEST_ASKED);
    }

    private static List<String> written(Lookup lookup, Predicate<Keyword> wanted) {
        return lookup.keywords().all.stream()
                .filter(keyword -> wanted.test(keyword) && lookup.query().isSubject(keyword.word()))
                .map(keyword -> lookup.query().written(keyword.word()))
                .toList();
    }

    private static double rounded(double value) {
        return Math.round(100 * value) / 100.0;
    }
}
