package dev.loci.answer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses are only read here, never contacted. */
class EndpointTest {
    @ParameterizedTest
    @CsvSource({
        "http://localhost:11434, /v1/chat/completions, true",
        "HTTP://LocalHost:11434/v1/, /v1/chat/completions, true",
        "http://[::1]:8080/api/chat/completions?version=2, /api/chat/completions, true",
        "http://127.0.0.2/v1, /v1/chat/completions, true",
        "https://localhost.example.com/v1, /v1/chat/completions, false",
        "https://127.0.0.1.example.com/v1, /v1/chat/completions, false",
        "http://192.0.2.1:11434, /v1/chat/completions, false"
    })
    void anAddressSaysWhereTheCompletionsAreAndOnWhichComputer(String url, String path, boolean here) {
        var endpoint = new Endpoint(Endpoint.completionsAt(url), "model", Duration.ZERO);

        assertThat(endpoint.address()).hasPath(path);
        assertThat(endpoint.isOnThisComputer()).isEqualTo(here);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"localhost:11434", "ftp://localhost", "http://", "http://a b", "http://me:key@localhost/v1"})
    void anythingElseIsRefusedWithAnExample(String url) {
        assertThatThrownBy(() -> Endpoint.completionsAt(url)).hasMessageContaining("http://localhost:11434/v1");
    }
}
