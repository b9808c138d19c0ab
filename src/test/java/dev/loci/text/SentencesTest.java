package dev.loci.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SentencesTest {
    private static final String MESSAGE = "Keep it small. Use a file, e.g. SQLite, and never a server. That is all.";

    @Test
    void aTextIsNotCutAtAnAbbreviation() {
        assertThat(Sentences.first(MESSAGE, 40)).isEqualTo("Keep it small.");
        assertThat(Sentences.whole(MESSAGE, "SQLite", 30)).isEqualTo("Use a file, e.g. SQLite, and never a server.");
    }

    @Test
    void sentencesEndInAnyScriptButNotAtAListsNumber() {
        assertThat(Sentences.of("Use Java 8. It is there. Steps: 1. Build it. npm is slow! 用队列。好"))
                .containsExactly("Use Java 8.", "It is there.", "Steps: 1. Build it.", "npm is slow!", "用队列。", "好");
    }

    @Test
    void aQuestionIsKnownByItsMarkInAnyScriptOrByItsOpening() {
        assertThat(List.of("SQLite for carts?", "为什么选择 SQLite？", "لماذا SQLite؟", "why SQLite", "do we use SQLite"))
                .allMatch(Sentences::isQuestion);
        assertThat(List.of("do the migration", "whoami fails", "Use SQLite.")).noneMatch(Sentences::isQuestion);
    }

    @Test
    void aLineIsCutBetweenWordsAndNeverInsideACharacter() {
        assertThat(Texts.oneLine("Keep\n  the caches warm", 17)).isEqualTo("Keep the caches…");
        assertThat(Texts.oneLine("😀😀😀😀", 4)).isEqualTo("😀…");
    }
}
