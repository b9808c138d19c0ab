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

    private static final boolean[] ASCII_IN_WORDS = asciiInWords();

    private final char[] text;
    private int start;
    private int end;
    private int resume;
    private Spelling spelling = Spelling.NOTHING;

    WordScanner(String text) {
        this.text = text.toCharArray();
    }

    boolean next() {
        while (resume < text.length) {
            start = resume;
            resume = afterAscii(start);
            if (resume < text.length && text[resume] >= ASCII_IN_WORDS.length) {
                scanBeyondAscii();
            } else {
                end = resume++;
            }
            if (end > start && end - start <= LONGEST_WORD) {
                spelling = RecentSpellings.of(text, start, end);
                if (spelling.bytes.length > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private int afterAscii(int from) {
        int at = from;
        while (at < text.length && text[at] < ASCII_IN_WORDS.length && ASCII_IN_WORDS[text[at]]) {
            at++;
        }
        return at;
    }

    private void scanBeyondAscii() {
        while (resume < text.length && isSpaced(Character.codePointAt(text, resume))) {
            resume = after(resume);
        }
        end = resume;
        if (end == start) {
            resume = after(start);
            if (isUnspaced(Character.codePointAt(text, start))) {
                boolean paired = resume < text.length && isUnspaced(Character.codePointAt(text, resume));
                end = paired ? after(resume) : resume;
            }
        }
    }

    private int after(int at) {
        return at + Character.charCount(Character.codePointAt(text, at));
    }

    Span span() {
        return new Span(start, end);
    }

    Spelling spelling() {
        return spelling;
    }

    private static boolean[] asciiInWords() {
        boolean[] table = new boolean[128];
        for (char character = 0; character < table.length; character++) {
            table[character] = Character.isLetterOrDigit(character) || character == '_';
        }
        return table;
    }

    private static boolean isSpaced(int character) {
        if (character < ASCII_IN_WORDS.length) {
            return ASCII_IN_WORDS[character];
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
