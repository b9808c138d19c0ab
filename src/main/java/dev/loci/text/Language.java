package dev.loci.text;

import static java.lang.Character.UnicodeScript.CYRILLIC;
import static java.lang.Character.UnicodeScript.DEVANAGARI;
import static java.lang.Character.UnicodeScript.HAN;
import static java.lang.Character.UnicodeScript.HANGUL;
import static java.lang.Character.UnicodeScript.HIRAGANA;
import static java.lang.Character.UnicodeScript.KATAKANA;
import static java.lang.Character.UnicodeScript.LATIN;

import java.lang.Character.UnicodeScript;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The languages that Loci can tell, by their script, letters and commonest words. Any other is searched word for word. */
public enum Language {
    ENGLISH(LATIN),
    GERMAN(LATIN),
    FRENCH(LATIN),
    SPANISH(LATIN),
    PORTUGUESE(LATIN),
    ITALIAN(LATIN),
    DUTCH(LATIN),
    TURKISH(LATIN),
    POLISH(LATIN),
    RUSSIAN(CYRILLIC),
    UKRAINIAN(CYRILLIC),
    GREEK(UnicodeScript.GREEK),
    ARABIC(UnicodeScript.ARABIC),
    PERSIAN(UnicodeScript.ARABIC),
    HEBREW(UnicodeScript.HEBREW),
    HINDI(DEVANAGARI),
    THAI(UnicodeScript.THAI),
    CHINESE(HAN),
    JAPANESE(HAN, HIRAGANA, KATAKANA),
    KOREAN(HANGUL);

    static final List<Language> ALL = List.of(values());

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<UnicodeScript> scripts;

    Language(UnicodeScript... scripts) {
        this.scripts = List.of(scripts);
    }

    /** The language of a question or message; empty when unsure, as of a few keywords. */
    public static Optional<Language> of(String text) {
        return new ScannedText(text).language();
    }

    /** The language of two thirds of those texts that show one; empty if there is no such language. */
    public static Optional<Language> mainOf(Collection<String> texts) {
        List<Language> shown = texts.stream().flatMap(text -> of(text).stream()).toList();
        return shown.stream()
                .distinct()
                .filter(language -> 3 * Collections.frequency(shown, language) >= 2 * shown.size())
                .findFirst();
    }

    /** Its name in English, such as "German". */
    public String displayName() {
        return name().charAt(0) + key().substring(1);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isWrittenIn(UnicodeScript script) {
        return scripts.contains(script);
    }

    /** Its index in {@link #ALL}. Counting by it spares indexing a map for each word. */
    @SuppressWarnings("EnumOrdinal")
    int place() {
        return ordinal();
    }

    int bit() {
        return 1 << place();
    }
}
