package dev.loci.embed;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SentencePiece's tokenizer, which most multilingual models use: the likeliest way to cut each run of characters. */
final class Unigram implements Tokenizer {
    private static final Pattern RUN = Pattern.compile("\\S+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final String WORD_START = "\u2581";
    static final double UNKNOWN_LIKELIHOOD = -100;

    private final Vocabulary vocabulary;
    private final int unknown;
    private final int opening;
    private final int closing;

    Unigram(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        unknown = vocabulary.require("<unk>", "[UNK]");
        opening = vocabulary.require("<s>", "[CLS]");
        closing = vocabulary.require("</s>", "[SEP]");
    }

    @Override
    public List<Token> tokenize(String text) {
        var tokens = new ArrayList<Token>();
        for (Matcher run = RUN.matcher(text); run.find(); ) {
            tokens.addAll(cut(WORD_START + Normalizer.normalize(run.group(), Normalizer.Form.NFKC), run));
        }
        return tokens;
    }

    /** For each prefix, remembers the last piece of its likeliest cut; then walks back from the end. */
    private List<Token> cut(String word, Matcher place) {
        double[] best = new double[word.length() + 1];
        int[] lastStart = new int[best.length];
        int[] lastId = new int[best.length];
        Arrays.fill(best, 1, best.length, Double.NEGATIVE_INFINITY);
        for (int end = 1; end <= word.length(); end++) {
            for (int start = Math.max(0, end - vocabulary.longest()); start < end; start++) {
                int id = vocabulary.find(word.substring(start, end));
                boolean known = id != Vocabulary.ABSENT;
                double likelihood = best[start] + (known ? vocabulary.likelihood(id) : UNKNOWN_LIKELIHOOD);
                if ((known || start == end - 1) && likelihood > best[end]) {
                    best[end] = likelihood;
                    lastStart[end] = start;
                    lastId[end] = known ? id : unknown;
                }
            }
        }
        var tokens = new ArrayList<Token>();
        int shift = place.start() - WORD_START.length();
        for (int end = word.length(); end > 0; end = lastStart[end]) {
            int from = Math.clamp((long) shift + lastStart[end], place.start(), place.end() - 1);
            tokens.add(new Token(lastId[end], from, Math.clamp((long) shift + end, from + 1, place.end())));
        }
        return tokens.reversed();
    }

    @Override
    public int unknown() {
        return unknown;
    }

    @Override
    public int opening() {
        return opening;
    }

    @Override
    public int closing() {
        return closing;
    }
}
