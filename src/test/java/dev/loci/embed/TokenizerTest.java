package dev.loci.embed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.embed.Tokenizer.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenizerTest {
    private static final String WORD_PIECE = """
            {"normalizer": {"lowercase": true, "strip_accents": null},
             "model": {"type": "WordPiece", "vocab":
               {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "re": 3, "retry": 4, "##ing": 5, "cafe": 6, ".": 7, "数": 8}}}""";

    private static final String UNIGRAM = """
            {"model": {"type": "Unigram", "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0],
              ["▁daten", -3], ["bank", -3], ["▁datenb", -6], ["ank", -4], ["▁", -2]]}}""";

    @TempDir
    Path folder;

    /** Twice, so that what is tested has been through the cache. */
    private Tokenizer read(String description) throws IOException {
        Path file = Files.writeString(folder.resolve("tokenizer.json"), description);
        Tokenizer.read(file, cache());
        return Tokenizer.read(file, cache());
    }

    private Path cache() {
        return folder.resolve("vocabulary");
    }

    @Test
    void theCacheCountsOnlyWhileItIsSoundAndItsFileIsUnchanged() throws IOException {
        read(WORD_PIECE);
        assertThat(read(WORD_PIECE.replace("\"cafe\": 6", "\"cafe\": 66")).tokenize("cafe"))
                .containsExactly(new Token(66, 0, 4));

        Files.writeString(cache(), Files.readString(cache(), ISO_8859_1).replace("cafe", "cave"), ISO_8859_1);

        assertThat(Tokenizer.read(folder.resolve("tokenizer.json"), cache()).tokenize("cafe"))
                .containsExactly(new Token(66, 0, 4));
    }

    @Test
    void wordPieceTakesTheLongestPiecesAndSplitsAtPunctuation() throws IOException {
        assertThat(read(WORD_PIECE).tokenize("Retrying  Café.数数"))
                .containsExactly(
                        new Token(4, 0, 8),
                        new Token(5, 0, 8),
                        new Token(6, 10, 14),
                        new Token(7, 14, 15),
                        new Token(8, 15, 16),
                        new Token(8, 16, 17));
    }

    @Test
    void aWordWithAnUnknownPieceIsOneUnknownToken() throws IOException {
        assertThat(read(WORD_PIECE).tokenize("retryx 😀")).containsExactly(new Token(0, 0, 6), new Token(0, 7, 9));
    }

    @Test
    void unigramTakesTheLikeliestCutNotTheLongest() throws IOException {
        assertThat(read(UNIGRAM).tokenize("datenbank ß"))
                .containsExactly(new Token(3, 0, 5), new Token(4, 5, 9), new Token(7, 10, 11), new Token(2, 10, 11));
    }

    @Test
    void aTokenizerThatCannotBeUsedIsRefusedWithTheReason() {
        assertThatThrownBy(() -> read("{\"model\": {\"type\": \"BPE\"}}"))
                .hasMessageContaining("'BPE'")
                .hasMessageContaining("WordPiece and Unigram");
        assertThatThrownBy(() -> read(WORD_PIECE.replace("[CLS]", "x"))).hasMessageContaining("no token [CLS]");
    }
}
