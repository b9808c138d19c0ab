package dev.loci.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** The words that show a language, those that say nothing by themselves, and those that only frame a question. */
final class Lexicon {
    private static final Properties LISTS = load();
    private static final Map<String, Integer> MARKS = new HashMap<>();
    private static final Map<Integer, Integer> LETTERS = new HashMap<>();
    private static final Map<Language, Set<String>> FILLERS = new ConcurrentHashMap<>();
    private static final Map<Language, Set<String>> ASKING = new ConcurrentHashMap<>();

    static {
        for (Language language : Language.ALL) {
            for (String mark : list(language, "marks")) {
                MARKS.put(mark, MARKS.getOrDefault(mark, 0) | language.bit());
            }
            for (char letter : String.join("", list(language, "letters")).toCharArray()) {
                LETTERS.put((int) letter, language.bit());
            }
        }
    }

    private Lexicon() {}

    /** The bits of the languages that a lower-case word speaks for. Most words in Latin letters speak for none. */
    static int languagesOf(String word, UnicodeScript script) {
        int languages = MARKS.getOrDefault(word, 0);
        for (int at = 0; at < word.length() && languages == 0; at++) {
            languages = word.charAt(at) < 128 ? 0 : LETTERS.getOrDefault((int) word.charAt(at), 0);
        }
        return languages != 0 || script == UnicodeScript.LATIN
                ? languages
                : Language.ALL.stream()
                        .filter(language -> language.isWrittenIn(script))
                        .mapToInt(Language::bit)
                        .sum();
    }

    static boolean isMark(String word) {
        return MARKS.containsKey(word);
    }

    static boolean isFiller(Language language, String word) {
        return FILLERS.computeIfAbsent(language, Lexicon::fillers).contains(Stems.folded(word));
    }

    static boolean isAsking(Language language, String word) {
        return ASKING.computeIfAbsent(
                        language,
                        _ -> list(language, "asking").stream()
                                .map(asking -> Stems.of(language, asking))
                                .collect(Collectors.toSet()))
                .contains(Stems.of(language, word));
    }

    private static Set<String> fillers(Language language) {
        Set<String> meaningful = Set.of(LISTS.getProperty("meaningful", "").split(" ", -1));
        return Stream.of(
                        stopList(language).stream().map(word -> new String((char[]) word)),
                        list(language, "marks").stream(),
                        list(language, "fillers").stream())
                .flatMap(words -> words)
                .map(Stems::folded)
                .filter(word -> !meaningful.contains(word))
                .collect(Collectors.toSet());
    }

    private static CharArraySet stopList(Language language) {
        return switch (language) {
            case GERMAN -> GermanAnalyzer.getDefaultStopSet();
            case FRENCH -> FrenchAnalyzer.getDefaultStopSet();
            case SPANISH -> SpanishAnalyzer.getDefaultStopSet();
            case PORTUGUESE -> PortugueseAnalyzer.getDefaultStopSet();
            case ITALIAN -> ItalianAnalyzer.getDefaultStopSet();
            case DUTCH -> DutchAnalyzer.getDefaultStopSet();
            case TURKISH -> TurkishAnalyzer.getDefaultStopSet();
            case RUSSIAN -> RussianAnalyzer.getDefaultStopSet();
            case GREEK -> GreekAnalyzer.getDefaultStopSet();
            case ARABIC -> ArabicAnalyzer.getDefaultStopSet();
            case PERSIAN -> PersianAnalyzer.getDefaultStopSet();
            case HINDI -> HindiAnalyzer.getDefaultStopSet();
            default -> CharArraySet.EMPTY_SET;
        };
    }

    private static List<String> list(Language language, String name) {
        String words = LISTS.getProperty(language.key() + "." + name);
        return words == null ? List.of() : List.of(words.split(" ", -1));
    }

    private static Properties load() {
        try (var in = requireNonNull(Lexicon.class.getResourceAsStream("languages.properties"))) {
            var lists = new Properties();
            lists.load(new InputStreamReader(in, UTF_8));
            return lists;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
