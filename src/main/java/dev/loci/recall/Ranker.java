package dev.loci.recall;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Timeline;
import dev.loci.recall.Keywords.Keyword;
import dev.loci.recall.Meaning.Match;
import dev.loci.text.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each shortlisted passage its points. */
final class Ranker {
    /** How many of the best are read for the order of their words. Those points seldom lift any other to the top. */
    private static final int READ = 40;

    private final Lookup lookup;
    private final Timeline timeline;
    private final List<Keyword> keywords;
    private final Set<Integer> shortlist;
    private final Map<Integer, Match> matches;

    Ranker(Lookup lookup, Set<Integer> shortlist) throws IOException {
        this.lookup = lookup;
        this.timeline = lookup.corpus().timeline();
        this.keywords = lookup.keywords().all;
        this.shortlist = shortlist;
        var withContext = new HashSet<Integer>();
        for (int passage : shortlist) {
            for (Surrounding context : Surrounding.ALL) {
                withContext.add(context.of(passage, timeline));
            }
        }
        withContext.removeIf(passage -> !lookup.corpus().contains(passage));
        this.matches = lookup.meaning().match(withContext, shortlist);
    }

    /** The best first. */
    List<Candidate> rank() throws IOException {
        var candidates = new ArrayList<Candidate>();
        for (int passage : shortlist) {
            candidates.add(score(passage));
        }
        candidates.sort(Candidate.BEST_FIRST);
        for (Candidate candidate : candidates.subList(0, keywords.size() < 2 ? 0 : Math.min(READ, candidates.size()))) {
            candidate.add(
                    Signal.ORDER, order(lookup.reading().of(candidate.passage).text()));
        }
        candidates.sort(Candidate.BEST_FIRST);
        return candidates;
    }

    Map<Integer, Match> matches() {
        return matches;
    }

    /** For a passage that need not be on the shortlist. */
    Candidate candidate(int passage) throws IOException {
        if (!matches.containsKey(passage)) {
            matches.putAll(lookup.meaning().match(Set.of(passage), Set.of(passage)));
        }
        return score(passage);
    }

    private Candidate score(int passage) {
        var candidate = new Candidate(passage, timeline.millis(passage));
        addWords(candidate);
        Match match = requireNonNull(matches.get(passage));
        int session = timeline.session(passage);
        candidate.add(Signal.TOGETHER, match.together());
        candidate.add(Signal.GIST, match.gist());
        candidate.add(Signal.PHRASE, lookup.phrases().share(passage));
        candidate.add(Signal.SESSION, lookup.sessions().whole(session));
        candidate.add(Signal.PERSON, lookup.sessions().person(session));
        candidate.add(Signal.DATE, lookup.query().dates().closeness(candidate.millis));

        candidate.add(Signal.VOICE, lookup.query().asksForOwnWords() && timeline.isPersonal(passage) ? 1 : 0);
        candidate.add(Signal.NARRATION, timeline.isNarration(passage) ? 1 : 0);
        candidate.add(Signal.SIDELINE, timeline.isSideline(passage) ? 1 : 0);
        candidate.add(Signal.DEPTH, depth(timeline.piece(passage)));
        return candidate;
    }

    /** Each word counts once, at the place where it counts most. */
    private void addWords(Candidate candidate) {
        float[] alike = new float[keywords.size()];
        float[] exact = new float[keywords.size()];
        for (Surrounding context : Surrounding.ALL) {
            int passage = context.of(candidate.passage, timeline);
            Match match = matches.get(passage);
            for (int word = 0; match != null && word < alike.length; word++) {
                float strength = lookup.keywords().strength(keywords.get(word), passage);
                alike[word] = Math.max(alike[word], context.weight * match.words()[word]);
                exact[word] = Math.max(exact[word], context.weight * strength);
            }
        }
        float nearby = 0;
        float literal = 0;
        for (int word = 0; word < alike.length; word++) {
            nearby += lookup.meaning().shares[word] * alike[word];
            literal += keywords.get(word).share() * exact[word];
            candidate.held.set(word, Keywords.presence(keywords.get(word), candidate.passage) > 0);
        }
        candidate.add(Signal.NEARBY, nearby);
        candidate.add(Signal.KEYWORDS, literal);
    }

    /** The share of the question's pairs of successive words that follow each other here, with at most one between. */
    private float order(String text) {
        List<Word> words = Word.allIn(text);
        float share = 0;
        for (int pair = 1; pair < keywords.size(); pair++) {
            Keyword first = keywords.get(pair - 1);
            Keyword second = keywords.get(pair);
            for (int at = 1; at < words.size(); at++) {
                if (words.get(at).whole().equals(second.term())
                        && (words.get(at - 1).whole().equals(first.term())
                                || (at > 1 && words.get(at - 2).whole().equals(first.term())))) {
                    share += (first.share() + second.share()) / 2;
                    break;
                }
            }
        }
        return share;
    }

    /** A message states its point early. */
    static double depth(int piece) {
        return piece == 0 ? 0 : Math.log(1.0 + piece);
    }
}
