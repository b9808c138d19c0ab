package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsignedJarsTest {
    @Test
    void onlyTheSignatureIsLeftOutAndAnUnsignedJarIsNotCopied(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("library.jar");
        try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("META-INF/MANIFEST.MF", "META-INF/KEY.SF", "META-INF/KEY.RSA", "a/B.class")) {
                out.putNextEntry(new ZipEntry(name));
            }
        }

        Path unsigned = UnsignedJars.of(jar, folder.resolve("out"), new Publisher());

        try (var zip = new ZipFile(unsigned.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("META-INF/MANIFEST.MF", "a/B.class");
        }
        assertThat(UnsignedJars.of(unsigned, folder.resolve("again"), new Publisher()))
                .isEqualTo(unsigned);
    }
}
