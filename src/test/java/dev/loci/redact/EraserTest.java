package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.disk.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.json.JsonWriteFeature;

class EraserTest {
    private static Eraser of(String text) {
        return new Eraser(Fingerprint.ofSpellings(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2-secret", "pa\"ss\\wo/rd", "zwei\nZeilen\tgrün", "鍵🔑 key-123", "\"quoted\" start"})
    void aTextGoesHoweverOftenItWasPutIntoJson(String secret) {
        var ascii = Json.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .with(JsonWriteFeature.ESCAPE_FORWARD_SLASHES);
        for (var writer : List.of(Json.MAPPER.writer(), ascii)) {
            String stored = "before " + secret + " after";
            for (int depth = 1; depth <= 4; depth++) {
                stored = writer.writeValueAsString(stored);
                String erased = of(secret).erase(stored);

                assertThat(erased.getBytes(UTF_8)).hasSameSizeAs(stored.getBytes(UTF_8));
                for (int layer = 0; layer < depth; layer++) {
                    erased = Json.MAPPER.readValue(erased, String.class);
                }
                assertThat(erased).matches("before X+ after");
            }
        }
    }

    @Test
    void caseAndLineEndsMakeNoDifference() {
        assertThat(of("Top\nSecret").erase("a TOP\r\nsecret b")).isEqualTo("a XXX\r\nXXXXXX b");
    }

    @Test
    void aRecordStaysValidWhenTheTextTakesInItsPunctuationOrIsANumber() {
        assertThat(of("\"pin\":\"abcd\"").erase("{\"pin\":\"abcd\"}")).isEqualTo("{\"XXX\":\"XXXX\"}");
        assertThat(of("40012345").erase("{\"a\":40012345,\"b\":\"40012345\"}"))
                .isEqualTo("{\"a\":11111111,\"b\":\"XXXXXXXX\"}");
    }

    @Test
    void aTextIsFoundWhereverTheReadsEnd() throws IOException {
        String piece = "é \\\\\\u00e9 ".repeat(7) + "sécret-key \\";
        byte[] bytes = piece.repeat(3_000).getBytes(UTF_8);
        var trickle = new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int at, int length) {
                return super.read(into, at, Math.min(length, 1 + pos % 13));
            }
        };
        byte[] expected =
                piece.replace("sécret-key", "X".repeat(11)).repeat(3_000).getBytes(UTF_8);

        assertThat(of("sécret-key").erasing(trickle).readAllBytes()).isEqualTo(expected);
        assertThat(of("sécret-key").erase(bytes)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "abc", "xxxxxxxx", "--------"})
    void aTextThatWouldMatchTooMuchIsRefused(String text) {
        assertThatThrownBy(() -> of(text)).hasMessageContaining("Nothing was changed");
    }
}
