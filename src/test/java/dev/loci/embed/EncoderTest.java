package dev.loci.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.model.LociException;
import dev.loci.text.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncoderTest {
    /** Outlives the tests, because Windows cannot delete a loaded library. */
    private static final Path CACHE = Path.of("target", "test-models").toAbsolutePath();

    private static Encoder encoder;

    @BeforeAll
    static void load() throws IOException {
        encoder = Encoder.load(new Model.Bundled(), CACHE);
    }

    @AfterAll
    static void unload() throws IOException {
        encoder.close();
    }

    private static List<Span> words(String text) {
        return Pattern.compile("\\w+")
                .matcher(text)
                .results()
                .map(word -> new Span(word.start(), word.end()))
                .toList();
    }

    private static Sketch sketch(String text) {
        return encoder.sketch(text, words(text));
    }

    private static Probe probe(String text) {
        return encoder.probe(text, words(text));
    }

    @Test
    void aParaphraseIsCloserThanAnotherSubject() {
        Probe question = probe("why is the website slow");
        assertThat(question.gist(sketch("Pages take ages to load")))
                .isGreaterThan(question.gist(sketch("The invoice is rounded to whole cents")) + 0.2f);
    }

    @Test
    void aWordIsClosestToItsSynonym() {
        float[] car = probe("repair the car").words(sketch("yesterday the automobile stopped"))[2];
        assertThat(car[2]).isGreaterThan(Math.max(car[0], car[3]));
    }

    @Test
    void theLastWordOfATextBeyondTheModelsLengthStillCounts() {
        float[] giraffe = probe("giraffe").words(sketch("a, ".repeat(400) + "giraffe"))[0];
        assertThat(giraffe[400]).isGreaterThan(0.5f);
    }

    @Test
    void anEmptyTextIsLikeNothing() {
        assertThat(probe("").gist(sketch(" "))).isZero();
    }

    @Test
    void aModelInAFolderIsNamedByItsContent(@TempDir Path root) throws IOException {
        Model.Parts bundled = new Model.Bundled().parts(CACHE);
        Path folder = Files.createDirectories(root.resolve("first/onnx")).getParent();
        Files.copy(bundled.network(), folder.resolve("onnx/model.onnx"));
        Files.copy(bundled.tokenizer(), folder.resolve("tokenizer.json"));
        Model model = Model.inFolder(folder);
        try (Encoder own = Encoder.load(model, root.resolve("cache"))) {
            assertThat(own.probe("a lock file", List.of()).gist(sketch("a lock file")))
                    .isEqualTo(1f);
        }

        Path moved = Files.move(folder, root.resolve("second"));
        assertThat(Model.inFolder(moved).name()).isEqualTo(model.name());

        Files.writeString(moved.resolve("onnx/model.onnx"), "not a model");
        assertThat(Model.inFolder(moved).name()).isNotEqualTo(model.name());
        assertThatThrownBy(() -> Encoder.load(Model.inFolder(moved), CACHE))
                .isInstanceOf(LociException.class)
                .hasMessageContaining("model.onnx is not a model that can be run");
    }

    @Test
    void aFolderWithoutAModelSaysWhatItShouldHold(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> Model.inFolder(folder)).hasMessageContaining("model.onnx");
        Files.createFile(folder.resolve("model.onnx"));
        assertThatThrownBy(() -> Model.inFolder(folder)).hasMessageContaining("no tokenizer.json");
    }
}
