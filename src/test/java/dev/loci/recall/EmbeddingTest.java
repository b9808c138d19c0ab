package dev.loci.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.embed.Embeddings;
import dev.loci.embed.VectorStore;
import dev.loci.home.Settings;
import dev.loci.index.PassageLoader;
import dev.loci.index.View;
import dev.loci.vectors.Backlog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class EmbeddingTest {
    private static final String CAR = "My automobile needs repairs.";
    private static final String SOUP = "The soup needs more salt.";

    private History history;

    @BeforeEach
    void start(@TempDir Path folder) {
        history = new History(folder);
    }

    private JsonNode embedAll() {
        return history.loci.json("index", "--wait").required("embedding");
    }

    private Path cache() {
        return history.sandbox.home().cache();
    }

    @Test
    void onceEmbeddedAMessageIsFoundInOtherWordsButNotForAnotherSubject() throws IOException {
        history.said(CAR, SOUP, "キャッシュを削除しました", "Сборка упала ночью");
        assertThat(history.quotes("car repair")).isEmpty();

        assertThat(embedAll().path("embedded").asInt()).isEqualTo(4);
        assertThat(history.quotes("car repair")).first().isEqualTo(CAR);
        assertThat(history.quotes("キャッシュ")).first().isEqualTo("キャッシュを削除しました");
        assertThat(history.quotes("bicycle insurance")).isEmpty();
        assertThat(history.quotes("пароль изменили")).isEmpty();
    }

    @Test
    void aMessageThatIsNotEmbeddedYetStillBeatsAWorseOneThatIs() throws IOException {
        history.said(SOUP, "The salt mine closed.");
        embedAll();
        history.said("Hash each password with a random salt.");

        JsonNode first = history.ask("password salt", "--explain").at("/hits/0");
        assertThat(first.path("quote").asString()).startsWith("Hash each");
        assertThat(first.at("/explanation/embedded").asBoolean()).isFalse();
    }

    @Test
    void deletingTheCacheChangesNoAnswer() throws IOException {
        history.said(CAR, SOUP, "The car wash is closed.");
        embedAll();
        JsonNode before = history.ask("car repair", "--explain");
        Folders.deleteTree(cache());
        embedAll();

        assertThat(history.ask("car repair", "--explain")).isEqualTo(before);
    }

    @Test
    void thePersonsWordsComeFirstThenFinalRepliesAndTheNewestOfEach() throws IOException {
        history.add(
                history.session("2026-01-01").user("old prompt").assistant("old reply"),
                history.session("2026-02-01")
                        .user("new prompt")
                        .assistant("narration")
                        .assistant("new reply"));

        var texts = new ArrayList<String>();
        try (var index = history.sandbox.index();
                View view = index.view()) {
            var reading = new PassageLoader(view, view.timeline(false));
            for (int passage : new Backlog(view, new VectorStore(cache().resolve("none"))).inOrder()) {
                texts.add(reading.of(passage).text());
            }
        }
        assertThat(texts).containsExactly("new prompt", "old prompt", "new reply", "old reply", "narration");
    }

    @Test
    void workThatWasStoppedIsKeptShownAndResumed() throws IOException {
        history.said("one", "two", "three", "four", "five", "six");
        var allowed = new AtomicInteger(4);
        try (var loci = new Loci(history.sandbox.home(), new Publisher())) {
            assertThat(loci.embedding().advance(() -> allowed.getAndDecrement() > 0))
                    .isTrue();
        }

        assertThat(history.loci.json("status").at("/embedding/embedded").asInt())
                .isBetween(1, 5);
        assertThat(history.loci.run("index", "--wait", "--timeout", "0").status())
                .isEqualTo(1);
        assertThat(embedAll().path("embedded").asInt()).isEqualTo(6);
    }

    @Test
    void theBackgroundGivesWayToSomeoneWhoWaits() throws IOException {
        history.said(CAR);
        try (var loci = new Loci(history.sandbox.home(), new Publisher());
                var _ = Lock.acquire(history.sandbox.home().lock("embedding"))) {
            loci.embedding().advance(() -> true);

            assertThat(loci.embedding().status().embedded()).isZero();
        }
    }

    @Test
    void vectorsOfTextThatIsGoneCanBeErased() throws IOException {
        history.said(CAR);
        Path sketches = cache().resolve("vectors")
                .resolve(embedAll().path("model").asString())
                .resolve("sketches");
        try (var loci = new Loci(history.sandbox.home(), new Publisher())) {
            loci.embedding().eraseUnused();
            assertThat(loci.embedding().status().embedded()).isOne();

            Folders.deleteTree(cache().resolve("index"));
            loci.embedding().eraseUnused();
        }
        assertThat(Files.readAllBytes(sketches)).isNotEmpty().containsOnly(0);
    }

    @Test
    void forgettingATextErasesTheVectorsOfItsPassages() throws IOException {
        history.said(CAR);
        Path sketches = cache().resolve("vectors")
                .resolve(embedAll().path("model").asString())
                .resolve("sketches");
        assertThat(Files.readAllBytes(sketches)).isNotEqualTo(new byte[(int) Files.size(sketches)]);

        history.loci.json("forget", "--text", CAR.substring(4, 20), "--yes");

        assertThat(Files.readAllBytes(sketches)).isNotEmpty().containsOnly(0);
    }

    @Test
    void aModelThatCannotLoadIsMentionedOnceAndKeywordsStillAnswer() throws IOException {
        history.said(SOUP);
        history.sandbox.write("broken/model.onnx", "junk");
        Path folder = history.sandbox.write("broken/tokenizer.json", "{}").getParent();
        Settings.change(history.sandbox.home(), new Publisher(), Embeddings.MODEL, folder.toString());

        var first = history.loci.run("ask", "--all-projects", "soup");
        assertThat(first.out()).contains(SOUP);
        assertThat(first.err()).contains("search is by keyword alone", "tokenizer.json");
        assertThat(history.loci.run("ask", "--all-projects", "soup").err()).isEmpty();
        assertThat(history.loci.run("index", "--wait").status()).isZero();
        assertThat(history.loci.json("status").at("/embedding/problem").asString())
                .contains("tokenizer.json");
    }

    @Test
    void aDamagedCopyOfTheModelIsUnpackedAgain() throws IOException {
        history.said(CAR);
        String model = embedAll().path("model").asString();
        for (Path file : Folders.list(cache().resolve("models").resolve(model))) {
            Files.writeString(file, "damaged");
        }

        assertThat(history.quotes("car repair")).containsExactly(CAR);
    }

    @Test
    void withEmbeddingsOffNoModelIsUnpacked() throws IOException {
        history.said(SOUP);
        Settings.change(history.sandbox.home(), new Publisher(), Embeddings.ENABLED, "off");

        assertThat(history.loci.run("index", "--wait").status()).isZero();
        assertThat(history.quotes("soup")).containsExactly(SOUP);
        assertThat(cache().resolve("models")).doesNotExist();
    }
}
