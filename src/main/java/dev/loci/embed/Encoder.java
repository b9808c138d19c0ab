package dev.loci.embed;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.embed.Tokenizer.Token;
import dev.loci.model.LociException;
import dev.loci.text.Span;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A loaded model. Threads may share it.
 *
 * <p>A word's vector is the mean of its tokens' vectors, which the model computed with the surrounding text in view.
 * Some models' vectors all lean so far one way that their signs would tell nothing. For those, the mean vector of a fixed
 * sample text, the centre, is subtracted from each. For the others that would only add the sample's own bias.
 */
public final class Encoder implements Closeable {
    /** Attention costs the square of the length, and most models take no more than 512 tokens. */
    private static final int TOKENS_AT_ONCE = 320;

    /** A word that is cut into shorter pieces than this is being spelled out, not recognised. */
    private static final int LETTERS_PER_KNOWN_PIECE = 6;

    private static final double TOLERATED_LEAN = 0.4;

    private static final List<String> SAMPLE = List.of(
            "The build failed because the cache directory was missing, so the script now creates it first.",
            "Could you rename that function and update the tests? Then open a pull request.",
            "We spent Saturday hiking near the lake with my sister and cooked dinner afterwards.",
            "Prices rose by four per cent last year, while the number of customers stayed level.",
            "TypeError: cannot read property 'length' of undefined at parse (src/config.js:42)",
            "The museum's new exhibition traces the history of printing in Europe and Asia.",
            "Thanks, that sounds great! I feel much better about the interview tomorrow.",
            "Each request takes a database connection from the pool and returns it after the commit.",
            "Regular sleep, fresh vegetables and some exercise help to keep blood pressure down.",
            "Which film did she recommend, and is the music as good as people say?",
            "The court ruled that the contract was void under state law.",
            "Summary: three files changed, the default timeout is 30 seconds, and the flag is documented.");

    private final Tokenizer tokenizer;
    private final Network network;
    private final float[] centre;

    private Encoder(Tokenizer tokenizer, Network network, CacheFile centreFile) {
        this.tokenizer = tokenizer;
        this.network = network;
        this.centre = centreFile.read().map(CacheFile.In::floats).orElseGet(() -> writeCentre(centreFile));
    }

    /** Loads the model, and keeps in {@code cache} what makes the next load quick. */
    static Encoder load(Model model, Path cache) throws IOException {
        Path modelCache = cache.resolve(model.name());
        if (Files.isDirectory(modelCache)) {
            try {
                return load(model, cache, modelCache);
            } catch (LociException perhapsDamaged) {
                Folders.deleteTree(modelCache);
            }
        }
        return load(model, cache, modelCache);
    }

    private static Encoder load(Model model, Path cache, Path modelCache) throws IOException {
        Model.Parts parts = model.parts(cache);
        Tokenizer tokenizer = Tokenizer.read(parts.tokenizer(), modelCache.resolve("vocabulary"));
        Network network = Network.load(parts.network(), cache, modelCache);
        try {
            return new Encoder(tokenizer, network, new CacheFile(modelCache.resolve("centre"), "1"));
        } catch (RuntimeException e) {
            network.close();
            throw e;
        }
    }

    /** Encodes a passage and the given words of it, which are in order. */
    public Sketch sketch(String text, List<Span> words) {
        List<Token> tokens = readable(text);
        return Sketch.of(pool(run(tokens), tokensOf(words, tokens)));
    }

    /** Encodes a question and the given words of it, which are in order. */
    public Probe probe(String text, List<Span> words) {
        List<Token> tokens = readable(text);
        List<Span> ranges = tokensOf(words, tokens);
        var known = new BitSet();
        for (int word = 0; word < ranges.size(); word++) {
            int pieces = ranges.get(word).length();
            known.set(word, pieces > 0 && words.get(word).length() >= LETTERS_PER_KNOWN_PIECE * (pieces - 1));
        }
        return new Probe(pool(run(tokens), ranges), known);
    }

    /** Everything that a model cannot spell is one and the same token to it, and would match all the rest. */
    private List<Token> readable(String text) {
        return tokenizer.tokenize(text).stream()
                .filter(token -> token.id() != tokenizer.unknown())
                .toList();
    }

    /** For each word, the range of tokens that overlap it. */
    private static List<Span> tokensOf(List<Span> words, List<Token> tokens) {
        var ranges = new ArrayList<Span>();
        int first = 0;
        for (Span word : words) {
            while (first < tokens.size() && tokens.get(first).end() <= word.start()) {
                first++;
            }
            int end = first;
            while (end < tokens.size() && tokens.get(end).start() < word.end()) {
                end++;
            }
            ranges.add(new Span(first, end));
        }
        return ranges;
    }

    /** The whole text's vector, then each range's. */
    private List<float[]> pool(List<float[]> vectors, List<Span> ranges) {
        var pooled = new ArrayList<float[]>();
        pooled.add(centred(vectors));
        ranges.forEach(range -> pooled.add(centred(vectors.subList(range.start(), range.end()))));
        return pooled;
    }

    private List<float[]> run(List<Token> tokens) {
        var vectors = new ArrayList<float[]>();
        int runLength = Math.ceilDiv(tokens.size(), Math.max(1, Math.ceilDiv(tokens.size(), TOKENS_AT_ONCE)));
        for (int from = 0; from < tokens.size(); from += runLength) {
            int count = Math.min(runLength, tokens.size() - from);
            long[] ids = new long[count + 2];
            ids[0] = tokenizer.opening();
            for (int at = 0; at < count; at++) {
                ids[at + 1] = tokens.get(from + at).id();
            }
            ids[count + 1] = tokenizer.closing();
            vectors.addAll(Arrays.asList(network.run(ids)).subList(1, count + 1));
        }
        return vectors;
    }

    private float[] centred(List<float[]> vectors) {
        if (vectors.isEmpty()) {
            return new float[centre.length];
        }
        float[] mean = mean(vectors);
        for (int at = 0; at < mean.length; at++) {
            mean[at] -= centre[at];
        }
        return mean;
    }

    private static float[] mean(List<float[]> vectors) {
        float[] mean = new float[vectors.getFirst().length];
        float share = 1f / vectors.size();
        for (float[] vector : vectors) {
            for (int at = 0; at < mean.length; at++) {
                mean[at] += share * vector[at];
            }
        }
        return mean;
    }

    private static double length(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += value * value;
        }
        return Math.sqrt(squares);
    }

    private float[] writeCentre(CacheFile file) {
        List<float[]> vectors = SAMPLE.stream()
                .flatMap(sentence -> run(tokenizer.tokenize(sentence)).stream())
                .toList();
        float[] mean = mean(vectors);
        double usualLength =
                vectors.stream().mapToDouble(Encoder::length).average().orElseThrow();
        if (length(mean) < TOLERATED_LEAN * usualLength) {
            Arrays.fill(mean, 0);
        }
        file.writeIfPossible(new Publisher(), out -> out.floats(mean));
        return mean;
    }

    @Override
    public void close() throws IOException {
        network.close();
    }
}
