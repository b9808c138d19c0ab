package dev.loci.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.testing.MemoryUser;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MemoryReaderTest {
    private static final String PATH = "acme/shop/_semantic/decisions/cafe.memory.md";
    private static final String CLEAN =
            MemoryUser.file("7b1d2c3e-0000-4000-8000-00000000000a", """
            title: "Café menus are cached"
            tags:
              - menu
              - cache
            temporal:
              validFrom: 2026-01-05T00:00:00Z
              decay:
                model: exponential
                halfLife: P14D
            provenance:
              confidence: 0.8
            """, "They change once a day.");

    private final MemoryReader reader = new MemoryReader(new Rooms(Trees.object()));

    private Memory read(String text) throws Malformed {
        return reader.read(PATH, text.getBytes(UTF_8));
    }

    static Stream<byte[]> savedOtherwise() {
        Stream<String> retyped = Stream.of(
                "\uFEFF" + CLEAN,
                "\n\n" + CLEAN.stripTrailing(),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", " \n"),
                CLEAN.replace("validFrom", "valid_from").replace("halfLife", "half_life"),
                CLEAN.replace("title:", "Title:")
                        .replace("semantic", "Semantic")
                        .replace("7b1d2c3e", "7B1D2C3E"),
                CLEAN.replace("2026-01-05T00:00:00Z", "2026-01-05")
                        .replace("P14D", "P2W")
                        .replace("0.8", "80%"),
                CLEAN.replace("tags:\n  - menu\n  - cache", "tags: menu, cache"),
                CLEAN.replaceFirst("(?s)  decay:.*0\\.8", "decay_model: exponential\nhalf_life: P14D\nconfidence: 0.8"),
                CLEAN.replace("title: \"Café menus are cached\"\n", "")
                        .replace("They", "# Café menus are cached\n\nThey"));
        return Stream.concat(
                retyped.map(text -> text.getBytes(UTF_8)),
                Stream.of("UTF-16BE", "UTF-16LE").map(name -> ("\uFEFF" + CLEAN).getBytes(Charset.forName(name))));
    }

    @Test
    void aLetterThatIsNotUtf8IsRefusedByItsLineAndNotGuessed() {
        long line = CLEAN.substring(0, CLEAN.indexOf('é')).lines().count();

        assertThatThrownBy(() -> reader.read(PATH, CLEAN.getBytes(Charset.forName("windows-1252"))))
                .isInstanceOfSatisfying(
                        Malformed.class,
                        e -> assertThat(e.in(Path.of("a.md")))
                                .hasToString("a.md, line %d: this is not UTF-8 text; save it as UTF-8", line));
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void aFileAsPeopleSaveItReadsLikeACleanOne(byte[] saved) throws Malformed {
        assertThat(reader.read(PATH, saved))
                .usingRecursiveComparison()
                .ignoringFields("content.version")
                .isEqualTo(read(CLEAN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: semantic  | type: semnatic       | 3  | semantic, episodic or procedural
            P14D            | a while              | 13 | length of time
            0.8             | 8                    | 15 | from 0 to 1
            2026-01-05T00:00:00Z | 01/05/2026      | 10 | a date such as
            cached"         | cached               | 5  | not valid YAML
            created:        | made:                | 2  | lacks created
            """)
    void aBrokenFileIsReportedWithItsLine(String good, String bad, int line, String reason) {
        assertThatThrownBy(() -> read(CLEAN.replace(good, bad))).isInstanceOfSatisfying(Malformed.class, e -> {
            assertThat(e.in(Path.of(PATH)).line()).isEqualTo(line);
            assertThat(e).hasMessageContaining(reason);
        });
    }

    @Test
    void aSlugIdBecomesTheUuidThatMifsMigrationGivesIt() throws Malformed {
        Memory memory = read(MemoryUser.file("menu-cache", "", "Text."));

        assertThat(memory.id()).isEqualTo("d1a57edf-5d8e-5fea-8ac0-574d8031b945");
        assertThat(memory.aliases()).containsExactly("menu-cache");
    }

    @Test
    void linksAreReadInEveryDialectButNotFromCode() throws Malformed {
        Memory memory = read(MemoryUser.file("m", """
                relationships:
                  - {type: RelatesTo, target: one}
                  - {relationshipType: part_of, target: {"@id": "urn:mif:two"}}
                """, """
                See [[three]], @[[Redis|Technology]] and `[[not]]`; if [[ -f x ]].

                ## Relationships
                - supersedes [[four]]
                - derived-from [Five](/semantic/five.md)
                """));

        assertThat(memory.links().stream().map(link -> link.type() + " " + link.target()))
                .containsExactly(
                        "relates-to one",
                        "part-of two",
                        "mentions three",
                        "supersedes four",
                        "derived-from /semantic/five.md");
    }

    @ParameterizedTest
    @CsvSource({
        "acme/shop/_semantic/decisions, acme/shop",
        "acme/_semantic/decisions, acme/*",
        "acme/shop/semantic/decisions, acme/shop",
        "acme/semantic/_episodic/incidents, acme/semantic",
        "acme/shop/semantic/semantic/decisions, acme/shop",
        "acme/decisions/user, acme/*",
        "default/shop/_semantic, shop",
        "default/_semantic/knowledge, *",
        "_semantic/knowledge, *",
        ".archive/2026-01, *",
        "_local/.archive/acme/shop/_semantic, acme/shop",
        "acme/shop, acme/shop"
    })
    void theFolderTellsTheWing(String folder, String wing) {
        assertThat(Layout.wingOf(folder + "/x.memory.md")).hasToString(wing);
    }

    @ParameterizedTest
    @CsvSource({
        "exponential, 10, 0.5",
        "exponential, 20, 0.25",
        "linear, 5, 0.5",
        "linear, 15, 0",
        "step, 9, 1",
        "step, 10, 0",
        "none, 999, 1"
    })
    void strengthFollowsTheModel(String model, int days, double strength) throws Malformed {
        Memory memory = read(CLEAN.replace("exponential", model).replace("P14D", "P10D"));

        assertThat(memory.decay().at(memory.dates().created().plus(Duration.ofDays(days))))
                .isEqualTo(strength);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Chose JWT over sessions, as it is stateless     | decision   | authentication
            The author built the rest quickly               | discovery  | general
            The REST endpoints must answer within a second  | constraint | api
            Fixed the crash in the SQL migrations           | error      | database
            To release the site, run the CI/CD job          | runbook    | deployment
            I prefer mocks in tests                         | preference | testing
            Components always get their own CSS file        | pattern    | frontend
            """)
    void kindAndRoomComeFromWholeWords(String text, String kind, String room) {
        assertThat(Inference.kind(text)).hasToString(kind);
        assertThat(reader.rooms().roomOf(text)).isEqualTo(room);
    }
}
