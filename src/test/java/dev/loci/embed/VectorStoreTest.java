package dev.loci.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorStoreTest {
    @TempDir
    Path folder;

    private static Sketch sketch(long key) {
        return new Sketch(2, new Random(key).longs(2 * (1 + key % 5)).toArray());
    }

    private static Map<Long, Sketch> sketches(long... keys) {
        var sketches = new HashMap<Long, Sketch>();
        Arrays.stream(keys).forEach(key -> sketches.put(key, sketch(key)));
        return sketches;
    }

    private VectorStore open() throws IOException {
        var store = new VectorStore(folder);
        store.refresh();
        return store;
    }

    private static void assertHolds(VectorStore store, long... keys) throws IOException {
        Map<Long, Sketch> read = store.read(keys);
        for (long key : keys) {
            assertThat(read.get(key).signs).isEqualTo(sketch(key).signs);
        }
    }

    @Test
    void twoWritersSeeEachOthersSketches() throws IOException {
        VectorStore first = open();
        VectorStore second = open();
        first.add(sketches(LongStream.range(0, 100).toArray()));
        second.add(sketches(LongStream.range(100, 300).toArray()));
        first.refresh();

        assertHolds(first, LongStream.range(0, 300).toArray());
        assertThat(first.contains(300)).isFalse();
    }

    @Test
    void aCatalogCutAtAnyByteLosesOnlyWhatWasCutOff() throws IOException {
        open().add(sketches(1));
        int firstEnds = (int) Files.size(folder.resolve("catalog"));
        open().add(sketches(2));
        byte[] whole = Files.readAllBytes(folder.resolve("catalog"));

        for (int length = whole.length - 1; length >= 0; length--) {
            Files.write(folder.resolve("catalog"), Arrays.copyOf(whole, length));
            VectorStore store = open();
            assertThat(store.contains(1)).isEqualTo(length >= firstEnds);
            assertThat(store.contains(2)).isFalse();
            store.add(sketches(3));
            assertHolds(open(), 3);
        }
    }

    @Test
    void aDamagedSketchCountsAsAbsentUntilItIsMadeAgain() throws IOException {
        VectorStore store = open();
        store.add(sketches(1));
        store.add(sketches(2));
        byte[] bytes = Files.readAllBytes(folder.resolve("sketches"));
        bytes[3] ^= 1;
        Files.write(folder.resolve("sketches"), Arrays.copyOf(bytes, bytes.length - 1));

        assertThat(store.read(1, 2)).isEmpty();
        assertThat(store.contains(1)).isFalse();
        store.add(sketches(1, 2));
        assertHolds(open(), 1, 2);
    }

    @Test
    void aStoreThatWasDeletedAndFilledAgainIsReadAfresh() throws IOException {
        VectorStore store = open();
        store.add(sketches(1));
        Folders.deleteTree(folder);
        open().add(sketches(2, 3));
        store.refresh();

        assertThat(store.contains(1)).isFalse();
        assertHolds(store, 2, 3);
    }

    @Test
    void unwantedSketchesLeaveNoTrace() throws IOException {
        VectorStore other = open();
        other.add(sketches(4));
        int erasedBytes = (int) Files.size(folder.resolve("sketches"));
        other.add(sketches(2));
        open().retain(key -> key == 2);
        other.refresh();

        assertThat(Arrays.copyOf(Files.readAllBytes(folder.resolve("sketches")), erasedBytes))
                .containsOnly(0);
        assertThat(other.contains(4)).isFalse();
        assertHolds(other, 2);
    }
}
