package dev.loci.text;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A text cut into words, fillers among them: runs of letters, digits and underscores. Lucene's tokenisers would keep
 * {@code app.ts} in one piece, and take several times as long.
 *
 * <p>Scripts that put no spaces between words give a word for each character, made of it and the next one.
 */
final class ScannedText {
    /** Longer runs are encoded data, not something that a person would ask for. */
    private static final int LONGEST_WORD = 128;

    private static final int FIRST_UNSPACED = 0x0E00;

    /** In prose far more words than one in this many show the language. In code a few do by chance. */
    private static final int WORDS_PER_VOTE = 20;

    /** With this many votes a language is there, even beside more English. */
    private static final int CLEAR_VOTES = 4;

    private static final boolean[] ASCII_IN_WORDS = asciiInWords();

    final List<Spelling> spellings;
    private final char[] text;
    private final int[] votes = new int[Language.ALL.size()];
    private int[] starts;

    ScannedText(String written) {
        text = written.toCharArray();
        starts = new int[1 + text.length / 5];
        spellings = new ArrayList<>(starts.length);
        for (int start = 0; start < text.length; ) {
            int end = afterAscii(start);
            int resume = end + 1;
            if (end < text.length && text[end] >= ASCII_IN_WORDS.length) {
                end = afterSpaced(end);
                resume = end > start ? end : after(start);
                end = end > start ? end : afterUnspaced(start);
            }
            if (end > start && end - start <= LONGEST_WORD) {
                add(start, RecentSpellings.of(text, start, end));
            }
            start = resume;
        }
    }

    Span span(int word) {
        return new Span(starts[word], starts[word] + spellings.get(word).length);
    }

    Optional<Language> language() {
        List<Language> leaders = leaders(Language.ALL);
        return leaders.size() == 1 ? Optional.of(leaders.getFirst()) : Optional.empty();
    }

    /** What the words in Latin letters may be, beside English. Several languages share some of their commonest words. */
    List<Language> latinLanguages() {
        List<Language> leaders = leaders(Spelling.LATIN_LANGUAGES);
        int needed = Math.min(CLEAR_VOTES, votes[Language.ENGLISH.place()]);
        return leaders.isEmpty() || votes[leaders.getFirst().place()] < needed ? List.of() : leaders;
    }

    private List<Language> leaders(List<Language> among) {
        var leaders = new ArrayList<Language>();
        int most = Math.max(1, spellings.size() / WORDS_PER_VOTE);
        for (Language language : among) {
            if (votes[language.place()] > most) {
                most = votes[language.place()];
                leaders.clear();
            }
            if (votes[language.place()] == most) {
                leaders.add(language);
            }
        }
        return leaders;
    }

    private void add(int start, Spelling spelling) {
        if (spellings.size() == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[spellings.size()] = start;
        spellings.add(spelling);
        for (int languages = spelling.languages; languages != 0; languages &= languages - 1) {
            votes[Integer.numberOfTrailingZeros(languages)]++;
        }
    }

    private int afterAscii(int from) {
        int at = from;
        while (at < text.length && text[at] < ASCII_IN_WORDS.length && ASCII_IN_WORDS[text[at]]) {
            at++;
        }
        return at;
    }

    private int afterSpaced(int from) {
        int at = from;
        while (at < text.length && isSpaced(Character.codePointAt(text, at))) {
            at = after(at);
        }
        return at;
    }

    /** A particle, and a change of script as from kanji to kana, end a word as a space does. */
    private int afterUnspaced(int start) {
        int first = Character.codePointAt(text, start);
        if (!isUnspaced(first)) {
            return start;
        }
        int next = after(start);
        int second = next < text.length ? Character.codePointAt(text, next) : ' ';
        boolean paired = scriptOf(first) == scriptOf(second)
                && !Lexicon.isMark(Character.toString(first))
                && !Lexicon.isMark(Character.toString(second));
        return paired ? after(next) : next;
    }

    private int after(int at) {
        return at + Character.charCount(Character.codePointAt(text, at));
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
        return (mark || Character.isLetterOrDigit(character)) && !isUnspaced(character);
    }

    static boolean isUnspaced(int character) {
        return character >= FIRST_UNSPACED
                && switch (scriptOf(character)) {
                    case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
                    default -> false;
                };
    }

    /** Digits and underscores go with the Latin letters. */
    static UnicodeScript scriptOf(int character) {
        if (character < ASCII_IN_WORDS.length) {
            return UnicodeScript.LATIN;
        }
        return character == 'ー' ? UnicodeScript.KATAKANA : UnicodeScript.of(character);
    }
}
