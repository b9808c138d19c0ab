package dev.loci.recall;

import dev.loci.index.Occurrences;
import dev.loci.index.Timeline;
import dev.loci.recall.Keywords.Keyword;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;

/** Picks the passages that are worth a close look, by a rough score that the index alone can give. */
final class Shortlist {
    private static final int BY_WORDS = 170;

    /** These find what was said in quite other words. */
    private static final int BY_GIST = 30;

    /** So that one long session cannot take every place. */
    private static final int PER_SESSION = 16;

    private static final int PLACES_PER_HIT = 17;
    private static final Surrounding[] AROUND = {
        Surrounding.ITSELF, Surrounding.BEFORE, Surrounding.TWO_BEFORE, Surrounding.AFTER, Surrounding.TWO_AFTER
    };

    /** More than in the end, since here it stands in for the synonyms that keywords miss. */
    private static final float SESSION_WEIGHT = 6;

    /** Keeps every rough score above zero, whatever is taken off. */
    private static final float BASE = 100;

    private final Lookup lookup;
    private final Timeline timeline;

    /** The passages that the word in hand has been credited to, so that the rest need no visit. */
    private final int[] reached;

    private int reachedCount;

    private Shortlist(Lookup lookup) {
        this.reached = new int[lookup.corpus().timeline().size()];
        this.lookup = lookup;
        this.timeline = lookup.corpus().timeline();
    }

    static Set<Integer> of(Lookup lookup, int mostHits) {
        return new Shortlist(lookup).pick((int) Math.clamp((long) PLACES_PER_HIT * mostHits, BY_WORDS, 1 << 26));
    }

    private Set<Integer> pick(int places) {
        var picked = new LinkedHashSet<Integer>();
        var passedOver = new ArrayList<Integer>();
        int[] taken = new int[timeline.sessions()];
        for (int passage : Best.of(roughScores(), PER_SESSION * places)) {
            if (picked.size() < places) {
                (taken[timeline.session(passage)]++ < PER_SESSION ? picked : passedOver).add(passage);
            }
        }
        picked.addAll(passedOver.subList(0, Math.min(passedOver.size(), places - picked.size())));
        if (!lookup.query().exact()) {
            int[] passages = lookup.keywords().passages;
            for (int place : Best.of(lookup.meaning().gists(passages), BY_GIST)) {
                picked.add(passages[place]);
            }
        }
        return picked;
    }

    private float[] roughScores() {
        float[] words = wordScores();
        float[] scores = new float[timeline.size()];
        Query query = lookup.query();
        boolean dateSuffices = !query.hasSubject();
        for (int passage : lookup.keywords().passages) {
            float phrases = lookup.phrases().share(passage);
            boolean matches = query.exact() ? phrases == 1 : words[passage] > 0 || phrases > 0;
            float date = matches || dateSuffices ? query.dates().closeness(timeline.millis(passage)) : 0;
            if (matches || (dateSuffices && !query.exact() && date > 0)) {
                int session = timeline.session(passage);
                scores[passage] = BASE
                        + words[passage]
                        + Signal.PHRASE.points(phrases)
                        + Signal.DATE.points(date)
                        + SESSION_WEIGHT
                                * (lookup.sessions().whole(session)
                                        + lookup.sessions().person(session))
                        + Signal.NARRATION.points(timeline.isNarration(passage) ? 1 : 0)
                        + Signal.DEPTH.points(Ranker.depth(timeline.piece(passage)));
            }
        }
        return scores;
    }

    private float[] wordScores() {
        float[] scores = new float[timeline.size()];
        float[] own = new float[timeline.size()];
        float[] nearby = new float[timeline.size()];
        for (Keyword keyword : lookup.keywords().all) {
            spread(keyword, keyword.whole(), own, nearby);
            for (Occurrences part : keyword.parts()) {
                spread(keyword, part, own, nearby);
            }
            float ownWeight = Signal.TOGETHER.points(keyword.share());
            float nearbyWeight = Signal.NEARBY.points(keyword.share());
            for (int at = 0; at < reachedCount; at++) {
                int passage = reached[at];
                scores[passage] += ownWeight * own[passage] + nearbyWeight * nearby[passage];
                own[passage] = 0;
                nearby[passage] = 0;
            }
            reachedCount = 0;
        }
        return scores;
    }

    /** Credits the word to the passages that hold this term of it, and to those that have them in their context. */
    private void spread(Keyword keyword, Occurrences term, float[] own, float[] nearby) {
        for (int at = 0; at < term.size(); at++) {
            int holder = term.passage(at);
            own[holder] = lookup.keywords().strength(keyword, holder);
            for (Surrounding context : AROUND) {
                int passage = timeline.neighbour(holder, -context.steps);
                if (passage != Timeline.NONE && context.weight * own[holder] > nearby[passage]) {
                    if (nearby[passage] == 0) {
                        reached[reachedCount++] = passage;
                    }
                    nearby[passage] = context.weight * own[holder];
                }
            }
        }
    }
}
