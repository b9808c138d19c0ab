package dev.loci.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateHintTest {
    private static float closeness(String question, String day) {
        return new DateHint(question, Clock.fixed(Instant.parse("2026-03-20T12:00:00Z"), ZoneOffset.UTC))
                .closeness(Instant.parse(day + "T12:00:00Z").toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yesterday          | 2026-03-19 | 2026-03-20
            last Friday        | 2026-03-13 | 2026-03-20
            last week          | 2026-03-09 | 2026-03-16
            this month         | 2026-03-01 | 2026-02-28
            three days ago     | 2026-03-17 | 2026-03-18
            2 weeks ago        | 2026-03-04 | 2026-03-12
            in march           | 2024-03-31 | 2026-02-27
            in May 2023        | 2023-05-02 | 2024-05-02
            on 3rd of May, 2023| 2023-05-03 | 2023-05-04
            February 29        | 2024-02-29 | 2026-02-28
            during 2025        | 2025-12-31 | 2026-01-01
            on 2026-01-07      | 2026-01-07 | 2026-01-06
            """)
    void aMentionMeansItsDays(String question, String inside, String outside) {
        assertThat(closeness(question, inside)).isOne();
        assertThat(closeness(question, outside)).isLessThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"May I retry", "-march=native", "2025-13-45", "31 February", "2025-05-03T10:00:01 ERROR"})
    void whatOnlyLooksLikeADateIsNoHint(String question) {
        assertThat(closeness(question, "2025-05-03")).isZero();
        assertThat(closeness(question, "2025-03-03")).isZero();
    }
}
