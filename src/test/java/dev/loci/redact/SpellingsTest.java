package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
    private static final String TEXT = "süß & salty/(42)?>>";
    private static final Eraser ERASER = new Eraser(Fingerprint.ofSpellings(TEXT));

    @Test
    void aTextIsFoundAsEncodersWriteIt() throws Exception {
        String form = URLEncoder.encode(TEXT, UTF_8);

        assertThat(List.of(
                        form,
                        form.replace("+", "%20"),
                        "s%c3%bc%c3%9f%20%26%20salty%2f(42)%3f%3e%3e",
                        new URI(null, null, null, TEXT, null).toASCIIString()))
                .allMatch(encoded -> ERASER.erase("?q=" + encoded + "&n=1").matches("\\?q=\\??X+&n=1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "ab", "admin:"})
    void aTextIsFoundAnywhereInBase64(String before) {
        byte[] bytes = (before + TEXT + " and more").getBytes(UTF_8);

        assertThat(new String(
                        Base64.getDecoder()
                                .decode(ERASER.erase(Base64.getEncoder().encodeToString(bytes))),
                        UTF_8))
                .startsWith(before)
                .endsWith("more")
                .doesNotContain("salty");
        assertThat(ERASER.occursIn(Base64.getUrlEncoder().encodeToString(bytes)))
                .isTrue();
    }
}
