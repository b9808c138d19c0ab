package dev.loci.memory.mif;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.memory.Link;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.FileEditor;
import dev.loci.text.Malformed;
import org.junit.jupiter.api.Test;

class MirroredLinksTest {
    private static final String TARGET = "6bb04f2d-1111-4222-8333-444455556666";
    private static final String HEAD = "---\nid: a\ntype: semantic\ncreated: 2026-01-01T00:00:00Z\n";
    private static final String LINKED =
            HEAD + "relationships:\n  - type: supersedes\n    target: urn:mif:" + TARGET + "\n---\n";
    private static final String SECTION = "\n## Relationships\n\n- supersedes [6bb04f2d](urn:mif:" + TARGET + ")\n";

    private static MifFile parse(String text) throws Malformed {
        return MifFile.parse(text.getBytes(UTF_8));
    }

    private static String written(MifFile file) {
        return new String(file.bytes(), UTF_8);
    }

    @Test
    void aLinkIsRepeatedInTheFileButIsNoPartOfTheText() throws Malformed {
        String text = written(parse(LINKED + "\nUse SQLite.\n"));

        assertThat(text).isEqualTo(LINKED + "\nUse SQLite.\n" + SECTION);
        assertThat(parse(text).text()).isEqualTo("Use SQLite.");
        assertThat(written(parse(text))).isEqualTo(text);
        assertThat(JsonLd.project(parse(text)).path("content").asString())
                .isEqualTo("Use SQLite.\n" + SECTION.stripTrailing());
    }

    @Test
    void theSectionGoesWithTheLastLink() throws Malformed {
        MifFile file = parse(LINKED + "\nUse SQLite.\n" + SECTION);

        assertThat(written(
                        new FileEditor(file).apply(new Change.Unrelate(TARGET)).file()))
                .isEqualTo(HEAD + "---\n\nUse SQLite.\n");
    }

    @Test
    void wordsAddedByHandBelowTheSectionAreKept() throws Malformed {
        MifFile file = parse(LINKED + "\nUse SQLite.\n" + SECTION + "\nIn WAL mode.\n");

        assertThat(written(file)).isEqualTo(LINKED + "\nUse SQLite.\n\nIn WAL mode.\n" + SECTION);
    }

    @Test
    void aSectionInTheAuthorsOwnWordsIsKeptAndContinued() throws Malformed {
        String own = "\nUse SQLite.\n" + SECTION.replace("[6bb04f2d]", "[The old store]");
        MifFile linked = new FileEditor(parse(LINKED + own))
                .apply(new Change.Relate(new Link("uses", TARGET)))
                .file();

        assertThat(written(parse(LINKED + own))).isEqualTo(LINKED + own);
        assertThat(written(linked)).endsWith(own + "- uses [6bb04f2d](urn:mif:" + TARGET + ")\n");
        assertThat(parse(written(linked)).body()).isEqualTo(own.strip());
    }
}
