package dev.loci.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            we kept the caches       | keep cach
            HTTPServer               | httpserver http server
            __max_retry__            | maxretri max retri
            URLs sha256              | url sha256 sha 256
            9f3a77c1e0               | 9f3a77c1e0
            src/app.ts:12            | src app ts 12
            Café ＡＰＩ               | cafe api
            用Go写数据                | 用 go 写数 写 数据 数 据
            """)
    void textBecomesTerms(String text, String terms) {
        assertThat(Word.allIn(text)).flatMap(Word::terms).containsExactly(terms.split(" ", -1));
    }

    @Test
    void encodedDataAndBrokenCharactersAreNoWords() {
        assertThat(Word.allIn("A".repeat(50_000) + " \ud83d ___ \u0301")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        почему платежи в очереди?                  | Мы выбрали очередь для платежей.
        Зачем мы выбрали ёмкость?                  | Емкости не хватает.
        kayıt sınırı                               | KAYIT SINIRI her gece sıfırlanır.
        istanbul                                   | İSTANBUL
        Neden kuyrukları seçtik?                   | Ödemeler için bir kuyruk var.
        Warum haben wir die Datenbanken gewählt?   | Die Datenbank ist zu klein.
        Warteschlange                              | Wir nehmen eine Zahlungswarteschlange.
        Zahlungswarteschlange                      | Wir nehmen eine Warteschlange für Zahlungen.
        STRASSE                                    | Straße
        pourquoi avons-nous choisi les journaux ?  | Le journal est dans une table.
        ¿Por qué elegimos las migraciones?         | La migración se ejecuta por la noche.
        Por que escolhemos as filas?               | A fila não perde mensagens.
        perché abbiamo scelto le tabelle?          | Questa tabella è troppo grande.
        γιατί επιλέξαμε ουρές;                     | Η ΟΥΡΑ είναι γεμάτη.
        为什么选择消息队列处理支付？                   | 支付请求由消息队列来处理。
        なぜ決済にキューを選びましたか？                | キューで決済を処理します。
        왜 데이터베이스를 선택했나요?                  | 데이터베이스가 너무 느립니다.
        max_retries                                | We set the max of retries.
        """)
    void aTextHoldsAllThatAQuestionIsAbout(String question, String text) {
        assertThat(subjects(question, text)).isNotEmpty().allMatch(Terms.of(text)::hold);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        为什么选择缓存？                     | 支付请求由消息队列来处理，存在银行。 | 缓存
        为什么用内存缓存处理支付？              | 支付请求由消息队列来处理。          | 内存 缓存
        なぜカフカを使うのか                   | キューを使う。                    | カフカ
        왜 캐시를 사용하나요?                  | 큐를 사용합니다.                  | 캐시
        Warum haben wir Kafka gewählt?     | Wir haben Redis gewählt.       | Kafka
        planet                             | We plan it.                    | planet
        ¿Por qué falla el CI?              | El build falla.                | CI
        todo list                          | The list.                      | todo
        """)
    void whatATextLacksIsNotFoundInIt(String question, String text, String lacking) {
        assertThat(subjects(question, text))
                .filteredOn(word -> !Terms.of(text).hold(word))
                .map(word -> word.span().of(question))
                .containsExactly(lacking.split(" ", -1));
    }

    @Test
    void keywordsWithoutSpacesNeedNotStandInTheTextsOrder() {
        Terms text = Terms.of("我们用消息队列处理支付。");

        assertThat(QuestionWords.allHeld("支付队列")).accepts(text);
        assertThat(QuestionWords.allHeld("支付缓存")).rejects(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Не используем Redis.                      | Используем Redis.
        Wir nutzen Redis nicht.                   | Wir nutzen Redis.
        Keep it under ten.                        | Keep it over ten.
        Die Zahlungswarteschlange ist leer.       | Die Zahlungswarteschlange ist voll.
        """)
    void neitherADenialNorALongWordMakesTwoTextsAlike(String one, String other) {
        assertThat(Terms.of(one).similarity(Terms.of(other))).isLessThan(0.76);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        why did we choose Redis?            | English
        Warum Redis?                        | German
        pourquoi le cache est-il vide ?     | French
        ¿Por qué usamos Redis?              | Spanish
        Por que não usamos Redis?           | Portuguese
        почему мы выбрали Redis?            | Russian
        чому ми обрали Redis?               | Ukrainian
        为什么用 Redis？                      | Chinese
        なぜ Redis を選んだ？                  | Japanese
        redis cache eviction                | unknown
        os bin dir todo ci die              | unknown
        """)
    void aQuestionShowsItsLanguageOrNone(String question, String language) {
        assertThat(Language.of(question).map(Language::displayName).orElse("unknown"))
                .isEqualTo(language);
    }

    @Test
    void aHistoryHasAMainLanguageOnlyIfMostOfItIsInOne() {
        assertThat(Language.mainOf(List.of("Das ist gut.", "ok", "Bitte nicht.", "Run the tests.")))
                .contains(Language.GERMAN);
        assertThat(Language.mainOf(List.of("Das ist gut.", "Run the tests."))).isEmpty();
        assertThat(Language.mainOf(List.of())).isEmpty();
    }

    private static List<Word> subjects(String question, String text) {
        return QuestionWords.fitted(question, QuestionWords.of(question), Terms.of(text)::has).stream()
                .filter(word -> !word.asking())
                .toList();
    }

    @Test
    void aWordThatWasSeenBeforeIsNotTakenForAnother() {
        // In base 127 "bÀ" and "cA" are the same number.
        for (int round = 0; round < 2; round++) {
            assertThat(Word.allIn("cA bÀ xxxxxxxxxxcA xxxxxxxxxxbÀ"))
                    .extracting(Word::whole)
                    .containsExactly("ca", "ba", "xxxxxxxxxxca", "xxxxxxxxxxba");
        }
    }
}
