package dev.loci.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one word, as it was written, gives whatever text it stands in. */
final class Spelling {
    /** Those that only a whole text can tell from English, since they share its letters. */
    static final List<Language> LATIN_LANGUAGES = Language.ALL.stream()
            .filter(language -> language != Language.ENGLISH && language.isWrittenIn(UnicodeScript.LATIN))
            .toList();

    /** A word with more changes between letters and digits is a hash or an id, whose parts mean nothing. */
    private static final int MOST_NUMBERS = 2;

    final String written;
    final int length;

    /** See {@link RecentSpellings}. */
    final long key;

    final String lowerCase;
    final UnicodeScript script;
    /** The bits of the languages that it speaks for. */
    final int languages;
    /**
     * The {@link #terms} in UTF-8, each ended by a zero. Indexing reads them for every word, and waits for memory at each object that it
     * has to follow.
     */
    final byte[] termBytes;

    private @Nullable List<String> terms;

    /** Whether it could be a word of prose, and not a name such as CI, v2 or readFile. */
    private final boolean prose;

    private @Nullable Forms lastForms;

    private record Forms(Language language, List<String> terms) {}

    Spelling(String written) {
        this(written, 0);
    }

    Spelling(String written, long key) {
        this.written = written;
        this.key = key;
        length = written.length();
        String lower = Stems.lowerCase(written);
        lowerCase = lower.equals(written) ? written : lower;
        script = ScannedText.scriptOf(written.codePointAt(0));
        boolean unspaced = ScannedText.isUnspaced(written.codePointAt(0));
        List<String> parts = unspaced ? List.of() : parts(written);
        boolean acronym = length > 1 && length <= 3 && written.equals(written.toUpperCase(Locale.ROOT));
        prose = parts.size() == 1 && !acronym && Character.isLetter(written.codePointAt(0));
        languages = prose || script != UnicodeScript.LATIN ? Lexicon.languagesOf(lowerCase, script) : 0;
        termBytes = packed(unspaced ? termsOfCharacters(lowerCase) : termsOf(lowerCase.replace("_", ""), parts));
    }

    static byte[] packed(List<String> terms) {
        return terms.isEmpty()
                ? new byte[0]
                : String.join("\0", terms).concat("\0").getBytes(UTF_8);
    }

    /** Its stem, then those of its parts; none for a filler. Latin letters are taken for English here. */
    List<String> terms() {
        List<String> known = terms;
        if (known == null) {
            known = termBytes.length == 0
                    ? List.of()
                    : List.of(new String(termBytes, 0, termBytes.length - 1, UTF_8).split("\0", -1));
            terms = known;
        }
        return known;
    }

    List<String> parts() {
        return terms().subList(1, terms().size());
    }

    boolean isLatinProse() {
        return prose && script == UnicodeScript.LATIN;
    }

    boolean saysSomethingIn(List<Language> latinLanguages) {
        return termBytes.length > 0
                && (latinLanguages.isEmpty()
                        || !isLatinProse()
                        || latinLanguages.stream().noneMatch(language -> Lexicon.isFiller(language, lowerCase)));
    }

    /** Its stem in each of these languages, and those of the words that it might be joined from. */
    List<String> formsIn(List<Language> latinLanguages) {
        return latinLanguages.isEmpty() || !isLatinProse()
                ? List.of()
                : latinLanguages.stream()
                        .flatMap(language -> formsIn(language).stream())
                        .toList();
    }

    private List<String> formsIn(Language language) {
        Forms forms = lastForms;
        if (forms == null || forms.language != language) {
            var stems = new LinkedHashSet<>(List.of(Stems.labelled(language, lowerCase)));
            for (int joint : Stems.joints(language, lowerCase)) {
                stems.add(Stems.labelled(language, lowerCase.substring(0, joint)));
                stems.add(Stems.labelled(language, lowerCase.substring(joint)));
            }
            forms = new Forms(language, List.copyOf(stems));
            lastForms = forms;
        }
        return forms.terms;
    }

    private static List<String> termsOfCharacters(String pair) {
        String first = Character.toString(pair.codePointAt(0));
        return Lexicon.isMark(pair) ? List.of() : first.equals(pair) ? List.of(pair) : List.of(pair, first);
    }

    private static List<String> termsOf(String whole, List<String> parts) {
        if (Stems.folded(whole).isEmpty() || (parts.size() < 2 && isFiller(whole))) {
            return List.of();
        }
        var terms = new ArrayList<>(List.of(stem(whole)));
        if (parts.size() > 1 && numbers(parts) <= MOST_NUMBERS) {
            for (String part : parts) {
                if (!isFiller(part) && !Stems.folded(part).isEmpty()) {
                    terms.add(stem(part));
                }
            }
        }
        return terms;
    }

    /** By its script alone. */
    private static boolean isFiller(String lowerCaseWord) {
        UnicodeScript script = ScannedText.scriptOf(lowerCaseWord.codePointAt(0));
        return script == UnicodeScript.LATIN
                ? English.isFiller(lowerCaseWord)
                : Language.ALL.stream()
                        .anyMatch(
                                language -> language.isWrittenIn(script) && Lexicon.isFiller(language, lowerCaseWord));
    }

    /** In the first language of its script. */
    static String stem(String lowerCaseWord) {
        UnicodeScript script = ScannedText.scriptOf(lowerCaseWord.codePointAt(0));
        for (Language language : Language.ALL) {
            if (language.isWrittenIn(script)) {
                return Stems.of(language, lowerCaseWord);
            }
        }
        return Stems.folded(lowerCaseWord);
    }

    private static int numbers(List<String> parts) {
        int numbers = 0;
        for (String part : parts) {
            numbers += Character.isDigit(part.charAt(0)) ? 1 : 0;
        }
        return numbers;
    }

    /** Splits {@code parseHTTPHeader_v2} into parse, http, header, v and 2. */
    private static List<String> parts(String word) {
        var parts = new ArrayList<String>();
        int start = 0;
        for (int at = 0; at <= word.length(); at++) {
            boolean gap = at == word.length() || word.charAt(at) == '_';
            if (gap || (at > start && startsPart(word, at))) {
                if (at > start) {
                    parts.add(Stems.lowerCase(word.substring(start, at)));
                }
                start = gap ? at + 1 : at;
            }
        }
        return parts;
    }

    private static boolean startsPart(String word, int at) {
        char before = word.charAt(at - 1);
        char here = word.charAt(at);
        if (Character.isDigit(before) != Character.isDigit(here)) {
            return true;
        }
        boolean pluralAcronym = at + 2 == word.length() && word.endsWith("s");
        boolean lowerNext = at + 1 < word.length() && Character.isLowerCase(word.charAt(at + 1));
        return Character.isUpperCase(here) && (Character.isLowerCase(before) || (lowerNext && !pluralAcronym));
    }
}
