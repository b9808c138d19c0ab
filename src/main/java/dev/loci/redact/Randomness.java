package dev.loci.redact;

/** Tells what a generator or a person made up from what is a word, a name or a number. */
final class Randomness {
    private static final int LONGEST_WORD = 15;
    private static final int MOST_CONSONANTS = 5;

    private Randomness() {}

    /** A low bar, for values whose place says that they are secret: words have no digits and few capitals. */
    static boolean isUnlikeAWord(String value) {
        int digits = 0;
        int capitals = 0;
        int small = 0;
        for (int at = 0; at < value.length(); at++) {
            char c = value.charAt(at);
            digits += Character.isDigit(c) ? 1 : 0;
            capitals += Character.isUpperCase(c) ? 1 : 0;
            small += Character.isLowerCase(c) ? 1 : 0;
        }
        return (value.length() >= 6 && digits > 0 && capitals + small > 0)
                || (value.length() >= 12 && Math.min(capitals, small) * 4 >= value.length())
                || isGenerated(value);
    }

    /**
     * A high bar: it has a long stretch of letters and digits, as a UUID does, and either digits are strewn among its letters or
     * little of it can be read as words.
     */
    static boolean isGenerated(String value) {
        int longestStretch = 0;
        int letters = 0;
        int inWords = 0;
        int numbersBeforeLetters = 0;
        for (int at = 0, stretch = 0, end; at < value.length(); at = end) {
            end = pieceEnd(value, at);
            stretch = Alphabet.ALNUM.hasAt(value, at) ? stretch + end - at : 0;
            longestStretch = Math.max(longestStretch, stretch);
            if (Alphabet.DIGIT.hasAt(value, at)) {
                numbersBeforeLetters += Alphabet.ALNUM.hasAt(value, end) ? 1 : 0;
            } else if (stretch > 0) {
                letters += end - at;
                inWords += isWord(value, at, end) ? end - at : 0;
            }
        }
        // In thirds of the letters. Each number among them makes a word less likely to be one.
        int mostInWords = 2 + Math.max(0, numbersBeforeLetters - 1);
        return longestStretch >= (numbersBeforeLetters >= 2 ? 8 : 10)
                && letters >= 2
                && inWords * 3 < letters * mostInWords;
    }

    /** A piece is a number, a run of capitals, a word in small letters with or without a capital, or any other character. */
    static int pieceEnd(String text, int start) {
        char first = text.charAt(start);
        if (Alphabet.DIGIT.has(first)) {
            return Alphabet.DIGIT.end(text, start, Integer.MAX_VALUE);
        }
        int end = start + 1;
        if (isCapital(text, start) && !isSmall(text, end)) {
            while (isCapital(text, end) && !isSmall(text, end + 1)) {
                end++;
            }
        } else if (Alphabet.ALNUM.has(first)) {
            while (isSmall(text, end)) {
                end++;
            }
        }
        return end;
    }

    private static boolean isWord(String text, int start, int end) {
        int vowels = 0;
        for (int at = start, consonants = 0; at < end; at++) {
            consonants = "aeiouyAEIOUY".indexOf(text.charAt(at)) >= 0 ? 0 : consonants + 1;
            vowels += consonants == 0 ? 1 : 0;
            if (consonants > MOST_CONSONANTS) {
                return false;
            }
        }
        // A longer run is several words, so its share of vowels has to be nearer that of a language.
        return end - start >= 3 && vowels * (end - start <= LONGEST_WORD ? 6 : 3) >= end - start;
    }

    private static boolean isCapital(String text, int at) {
        return at < text.length() && text.charAt(at) >= 'A' && text.charAt(at) <= 'Z';
    }

    private static boolean isSmall(String text, int at) {
        return at < text.length() && text.charAt(at) >= 'a' && text.charAt(at) <= 'z';
    }
}
