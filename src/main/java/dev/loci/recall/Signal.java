package dev.loci.recall;

import java.util.Locale;

/** One reason for a passage's rank. Its value is about 0 to 1, and a passage's score is the sum of value times weight. */
public enum Signal {
    NEARBY(12, "the question's words, or words like them, are in it or next to it"),
    TOGETHER(5.5f, "they stand close together in it"),
    GIST(1.5f, "as a whole it means something like the question"),
    KEYWORDS(3, "the very words are in it or next to it"),
    ORDER(2.5f, "they come in the question's order"),
    PHRASE(3, "it holds the quoted phrases"),
    SESSION(1.5f, "its session is about the question"),
    PERSON(4, "the person spoke of it in that session"),
    DATE(5.5f, "it is from the time that the question mentions"),

    VOICE(3, "the question asks for the person's own words, and these are"),
    NARRATION(-3.5f, "the agent said it on the way to a later reply"),
    SIDELINE(-3, "a subagent said it, or it was undone"),
    DEPTH(-1.5f, "it lies deep in a long message");

    private final float weight;
    private final String meaning;

    Signal(float weight, String meaning) {
        this.weight = weight;
        this.meaning = meaning;
    }

    float points(double value) {
        return (float) (weight * value);
    }

    public String meaning() {
        return meaning;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
