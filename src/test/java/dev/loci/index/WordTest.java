package dev.loci.index;

import static org.assertj.core.api.Assertions.assertThat;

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
            Über ＡＰＩ               | uber api
            用Go写数据                | 用 go 写数 写 数据 数 据
            """)
    void textBecomesTerms(String text, String terms) {
        assertThat(Word.allIn(text)).flatMap(Word::terms).containsExactly(terms.split(" ", -1));
    }

    @Test
    void encodedDataAndBrokenCharactersAreNoWords() {
        assertThat(Word.allIn("A".repeat(50_000) + " \ud83d ___ \u0301")).isEmpty();
    }
}
