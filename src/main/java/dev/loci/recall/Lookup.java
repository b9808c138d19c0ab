package dev.loci.recall;

import dev.loci.index.Corpus;

/** One question, and all that has been looked up for it. */
record Lookup(
        Corpus corpus,
        Query query,
        Keywords keywords,
        SessionScores sessions,
        PhraseMatches phrases,
        Meaning meaning,
        Reading reading) {}
