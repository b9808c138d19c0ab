package dev.loci.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhenTest {
    private static final Clock BERLIN = Clock.fixed(Instant.parse("2026-03-20T12:00:00Z"), ZoneOffset.ofHours(1));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026                   | 2025-12-31T23:00:00Z | 2026-12-31T23:00:00Z
            2026-02                | 2026-01-31T23:00:00Z | 2026-02-28T23:00:00Z
            2026/3/5               | 2026-03-04T23:00:00Z | 2026-03-05T23:00:00Z
            5 March 2026           | 2026-03-04T23:00:00Z | 2026-03-05T23:00:00Z
            March 5                | 2026-03-04T23:00:00Z | 2026-03-05T23:00:00Z
            December               | 2025-11-30T23:00:00Z | 2025-12-31T23:00:00Z
            2026-03-05 14:30       | 2026-03-05T13:30:00Z | 2026-03-05T13:30:01Z
            2026-03-05T14:30-05:00 | 2026-03-05T19:30:00Z | 2026-03-05T19:30:01Z
            Yesterday              | 2026-03-18T23:00:00Z | 2026-03-19T23:00:00Z
            last week              | 2026-03-08T23:00:00Z | 2026-03-15T23:00:00Z
            """)
    void aDateIsAllOfItsTimeInThePersonsZone(String text, Instant first, Instant after) {
        Times.Span span = When.parse("--since", text, BERLIN);

        assertThat(List.of(span.first(), span.after())).containsExactly(first, after);
        assertThat(When.isAge(text)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            now           | 2026-03-20T12:00:00Z
            90min         | 2026-03-20T10:30:00Z
            an hour ago   | 2026-03-20T11:00:00Z
            1.5d          | 2026-03-19T00:00:00Z
            P2W           | 2026-03-06T12:00:00Z
            two weeks ago | 2026-03-06T12:00:00Z
            6m            | 2025-09-20T12:00:00Z
            6mo           | 2025-09-20T12:00:00Z
            6 months      | 2025-09-20T12:00:00Z
            in 3 days     | 2026-03-23T12:00:00Z
            """)
    void anAgeIsAMomentCountedFromNow(String text, Instant then) {
        assertThat(When.parse("--since", text, BERLIN)).isEqualTo(new Times.Span(then, then));
        assertThat(When.isAge(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "soon", "01/02/2026", "2026-02-30", "500ms", "in 2w ago", "yesterday or so", "7"})
    void anythingElseIsRefusedByTheOptionsName(String text) {
        assertThatThrownBy(() -> When.parse("--as-of", text, BERLIN)).hasMessageStartingWith("--as-of takes a date");
    }
}
