package dev.loci.redact;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    // Joined at run time, so that no scanner takes this file for a leak.
    private static final String BODY = "A1b2C3d4".repeat(5);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sk-",
                "sk-ant-api03-",
                "sk-proj-",
                "sk_live_",
                "ghp_",
                "github_pat_",
                "glpat-",
                "xoxb-",
                "AIza",
                "hf_",
                "npm_"
            })
    void aProvidersKeyGoesWhereverItStands(String prefix) {
        assertThat(Redactor.redact("use (" + prefix + BODY + "), or 鍵" + prefix + BODY + " or \\n" + prefix + BODY))
                .isEqualTo("use ([REDACTED]), or 鍵[REDACTED] or \\n[REDACTED]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            postgres://app:s3cr@t@db.example.com/shop | postgres://app:[REDACTED]@db.example.com/shop
            redis://:hunter@localhost                 | redis://:[REDACTED]@localhost
            export DB_PASSWORD=swordfish && run       | export DB_PASSWORD=[REDACTED] && run
            password: swordfish                       | password: [REDACTED]
            password = "correct horse battery"        | password = "[REDACTED]"
            {"api_key": "abcdefgh", "n": 1}           | {"api_key": "[REDACTED]", "n": 1}
            {\\"clientSecret\\":\\"abcdefgh\\"}       | {\\"clientSecret\\":\\"[REDACTED]\\"}
            aws_secret_access_key = wJal/K7MDENG+bPx  | aws_secret_access_key = [REDACTED]
            /cb?access_token=abc123def&x=1            | /cb?access_token=[REDACTED]&x=1
            Authorization: Bearer abc123def456ghi     | Authorization: Bearer [REDACTED]
            login --password hunter22 --verbose       | login --password [REDACTED] --verbose
            the password is hunter22 for now          | the password is [REDACTED] for now
            a <private>b <PRIVATE>c</private> d</private> e | a [REDACTED] e
            a <private>never closed                   | a [REDACTED]
            """)
    void namedSecretsLoseOnlyTheirValue(String text, String expected) {
        assertThat(Redactor.redact(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "secrets.txt", delimiter = '\t', quoteCharacter = '¦')
    void anEverydaySecretGoesAndWhatIsAroundItStays(String line) {
        String template = line.replace('⏎', '\n');
        for (int seed = 0; seed < 10; seed++) {
            assertThat(Redactor.redact(Examples.filled(template, seed).replaceAll("[«»]", "")))
                    .isEqualTo(Examples.redacted(template.replaceAll("«[^»]*»", Redactor.MARK)));
        }
    }

    @ParameterizedTest
    @CsvFileSource(resources = "harmless.txt", delimiter = '\t', quoteCharacter = '¦')
    void hashesIdsAndCodeStayReadable(String line) {
        String text = Examples.filled(line.replace('⏎', '\n'), 0);

        assertThat(Redactor.redact(text)).isEqualTo(text);
    }

    @Test
    void aPrivateKeyGoesWholeEvenWhenCutOff() {
        String start = "-----BEGIN " + "OPENSSH PRIVATE KEY-----\n" + BODY;

        assertThat(Redactor.redact("key:\n" + start + "\n-----END OPENSSH PRIVATE KEY-----\ndone"))
                .isEqualTo("key:\n[REDACTED]\ndone");
        assertThat(Redactor.redact("key:\n" + start)).isEqualTo("key:\n[REDACTED]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "token: string",
                "password = os.getenv(\"DB\")",
                "token := cfg.Token",
                "max_tokens=4096",
                "if token == other",
                "PASSWORD=$DB_PASSWORD",
                "The secret: be kind to people",
                "the password is stored in the keychain",
                "PWD=/home/dev",
                "sk-learn-compatible-estimator",
                "https://example.com:8080/a@b",
                "Basic authentication works",
                "--token flag is optional",
                "commit 4b63c50a5db8a0b3fc730933b86314713d8d6e5c",
                "ssh://git@example.com:22/shop"
            })
    void codeAndProseAreLeftAlone(String text) {
        assertThat(Redactor.redact(text)).isEqualTo(text);
    }

    @Property(seed = "1")
    void redactingTwiceChangesNothing(@ForAll("mixtures") String text) {
        String once = Redactor.redact(text);

        assertThat(Redactor.redact(once)).isEqualTo(once);
    }

    @Provide
    Arbitrary<String> mixtures() {
        return Arbitraries.of(
                        "password",
                        "token",
                        "=",
                        ": ",
                        "\"",
                        "'",
                        " ",
                        "\n",
                        "://",
                        "@",
                        "a:",
                        "ghp_",
                        BODY,
                        "<private>",
                        "</private>",
                        "Bearer ",
                        "mysql -p",
                        "curl -u ",
                        "Cookie: ",
                        "_KEY",
                        "<",
                        ">",
                        "(",
                        ")",
                        "\\",
                        ",",
                        ";",
                        "|",
                        "echo ",
                        "sudo -S",
                        "/",
                        "value",
                        "@tcp(",
                        "IDENTIFIED BY ",
                        "_mmk",
                        "-----BEGIN " + "PRIVATE KEY-----",
                        "--")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }
}
