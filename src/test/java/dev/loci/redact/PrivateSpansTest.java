package dev.loci.redact;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivateSpansTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PKey<Private> signs                                  | PKey<Private> signs
            load::<Private>() and Key<PRIVATE>                   | load::<Private>() and Key<PRIVATE>
            between `<private>` and `</private>` it hides        | between `<private>` and `</private>` it hides
            PKey<Private> a <private>b</private> c               | PKey<Private> a [REDACTED] c
            a <private>b PKey<Private> c</private> d             | a [REDACTED] d
            pin<Private>1234</Private> d                         | pin[REDACTED] d
            pin<private>1234                                     | pin[REDACTED]
            a <Private>never closed                              | a [REDACTED]
            a `<private>b</private>` c                           | a `[REDACTED]` c
            """)
    void aTypeOrAMentionOpensNoSpan(String text, String redacted) {
        assertThat(Redactor.redact(text)).isEqualTo(redacted);
    }
}
