package dev.loci.index;

import dev.loci.model.Span;

/**
 * Walks through a text's words: runs of letters, digits and underscores.
 *
 * <p>Scripts that put no spaces between words give a word for each character, made of it and the next one.
 */
final class WordScanner {
    /** Longer runs are encoded data, not something that a person would ask for. */
    private static final int LONGEST_WORD = 128;

    private static final int FIRST_UNSPACED = 0x0E00;

    /** Pronouns, particles and question words of Chinese and Japanese. They end a word as a space does. */
    private static final String GRAMMAR = "的了是吗呢什么为我们你这那のはをにがでとか";

    private final String text;
    private int start;
    private int end;
    private int resume;
    private Spelling spelling = Spelling.NOTHING;

    WordScanner(String text) {
        this.text = text;
    }

    boolean next() {
        while (resume < text.length()) {
            start = resume;
            int first = text.codePointAt(start);
            resume = start + Character.charCount(first);
            if (isSpaced(first)) {
                while (resume < text.length() && isSpaced(text.codePointAt(resume))) {
                    resume += Character.charCount(text.codePointAt(resume));
                }
                end = resume;
            } else if (isUnspaced(first)) {
                boolean paired = resume < text.length() && isUnspaced(text.codePointAt(resume));
                end = paired ? text.offsetByCodePoints(resume, 1) : resume;
            } else {
                continue;
            }
            spelling = end - start > LONGEST_WORD ? Spelling.NOTHING : Spelling.of(text, start, end);
            if (!spelling.terms.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    Span span() {
        return new Span(start, end);
    }

    Spelling spelling() {
        return spelling;
    }

    private static boolean isSpaced(int character) {
        if (character < 128) {
            int letter = character | 0x20;
            return (letter >= 'a' && letter <= 'z') || (character >= '0' && character <= '9') || character == '_';
        }
        int type = Character.getType(character);
        boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
        return (mark || Character.isLetterOrDigit(character)) && !hasUnspacedScript(character);
    }

    static boolean isUnspaced(int character) {
        return hasUnspacedScript(character) && GRAMMAR.indexOf(character) < 0;
    }

    private static boolean hasUnspacedScript(int character) {
        return character >= FIRST_UNSPACED
                && switch (Character.UnicodeScript.of(character)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
                    default -> character == 'ー';
                };
    }
}
