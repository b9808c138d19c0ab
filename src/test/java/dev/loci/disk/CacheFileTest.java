package dev.loci.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFileTest {
    @TempDir
    Path folder;

    @Test
    void valuesComeBackInTheirOrder() throws IOException {
        var file = new CacheFile(folder.resolve("cache"), "1");
        String longText = "Größe ".repeat(20_000);
        file.write(new Publisher(), out -> {
            out.integer(-2);
            out.longInteger(Long.MIN_VALUE + 0xFFFF_FFFFL);
            out.texts(List.of(longText, ""));
            out.floats(new float[] {0.5f});
            out.longs(new long[] {-1, 7});
        });

        CacheFile.In in = file.read().orElseThrow();

        assertThat(in.integer()).isEqualTo(-2);
        assertThat(in.longInteger()).isEqualTo(Long.MIN_VALUE + 0xFFFF_FFFFL);
        assertThat(in.texts()).containsExactly(longText, "");
        assertThat(in.floats()).containsExactly(0.5f);
        assertThat(in.longs()).containsExactly(-1, 7);
    }

    @Test
    void anotherOriginAnyChangedByteAndAnyCutMakeItMissing() throws IOException {
        var file = new CacheFile(folder.resolve("cache"), "1");
        file.write(new Publisher(), out -> out.text("kept"));
        byte[] sound = Files.readAllBytes(file.path());

        assertThat(new CacheFile(file.path(), "12").read()).isEmpty();
        for (int at = 0; at < sound.length; at++) {
            byte[] changed = sound.clone();
            changed[at] ^= 1;
            Files.write(file.path(), changed);
            assertThat(file.read()).isEmpty();
            Files.write(file.path(), Arrays.copyOf(sound, at));
            assertThat(file.read()).isEmpty();
        }
    }

    @Test
    void aSmallChangeToALargeMapLeavesItsMainFileAlone() throws IOException {
        Path place = Files.writeString(folder.resolve("map"), "a cache of an earlier version");
        Map<String, long[]> all = new HashMap<>();
        IntStream.range(0, 1000).forEach(number -> all.put("key" + number, new long[] {number}));
        new CachedMap(place).save(new Publisher(), "first", all);
        var before = FileStamp.of(place.resolve("main"));

        var cache = new CachedMap(place);
        Map<String, long[]> changed = cache.load();
        changed.put("key1", new long[] {5, 6});
        changed.remove("key2");
        cache.save(new Publisher(), "second", changed);

        assertThat(FileStamp.of(place.resolve("main"))).isEqualTo(before);
        assertThat(new CachedMap(place).state()).isEqualTo("second");
        assertThat(new CachedMap(place).load()).usingRecursiveComparison().isEqualTo(changed);
        Files.delete(place.resolve("main"));
        assertThat(new CachedMap(place).load()).isEmpty();
    }
}
