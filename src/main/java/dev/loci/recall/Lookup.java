package dev.loci.recall;

import dev.loci.index.Corpus;
import dev.loci.index.PassageLoader;

/** One question, and all that has been looked up for it. */
record Lookup(
        Corpus corpus,
        Query query,
        Keywords keywords,
        SessionScores sessions,
        PhraseMatches phrases,
        Meaning meaning,
        PassageLoader reading) {}
