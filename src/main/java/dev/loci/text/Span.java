package dev.loci.text;

/** The characters of a text from {@code start} up to, and without, {@code end}. */
public record Span(int start, int end) {
    public int length() {
        return end - start;
    }

    public String of(String text) {
        return text.substring(start, end);
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end;
    }
}
