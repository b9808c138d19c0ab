package dev.loci.model;

/**
 * What a model read and wrote.
 *
 * @param input read afresh
 * @param cached read from the provider's cache
 */
public record Tokens(long input, long cached, long output) {
    public static final Tokens NONE = new Tokens(0, 0, 0);

    public Tokens plus(Tokens other) {
        return new Tokens(input + other.input, cached + other.cached, output + other.output);
    }

    public Tokens minus(Tokens other) {
        return new Tokens(input - other.input, cached - other.cached, output - other.output);
    }
}
