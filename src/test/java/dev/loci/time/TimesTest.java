package dev.loci.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-01-23                | 2026-01-23T00:00:00Z
            2026-01-23 10:30          | 2026-01-23T10:30:00Z
            2026-01-23T10:30:00.5     | 2026-01-23T10:30:00.500Z
            2026-01-23T10:30:00+0200  | 2026-01-23T08:30:00Z
            2026/1/3 4:05 PM          | 2026-01-03T16:05:00Z
            January 23, 2026          | 2026-01-23T00:00:00Z
            23-Jan-2026               | 2026-01-23T00:00:00Z
            """)
    void readsDatesAsPeopleWriteThem(String text, Instant expected) {
        assertThat(Times.instant(text)).contains(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2026", "2026-02-30", "soon", "", "${DATE}"})
    void doesNotGuessADate(String text) {
        assertThat(Times.instant(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"P2W,336", "PT12H,12", "P1Y,8760", "P1M,720", "P1DT6H,30", "p0.5d,12", "7d,168", "12h,12", "2 weeks,336"
    })
    void readsLengthsOfTime(String text, long hours) {
        assertThat(Lengths.of(text)).contains(Duration.ofHours(hours));
    }
}
