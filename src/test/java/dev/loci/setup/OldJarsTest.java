package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Publisher;
import java.lang.classfile.ClassFile;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OldJarsTest {
    @Test
    void everyClassOfTheParserIsRenewedAndStillVerifies(@TempDir Path folder) throws Exception {
        Path jar = Path.of(CommandLine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());

        try (var renewed =
                new ZipFile(OldJars.withStackMaps(jar, folder, new Publisher()).toFile())) {
            var classes = renewed.stream()
                    .filter(entry -> entry.getName().matches("picocli/.*\\.class"))
                    .toList();
            assertThat(classes).hasSizeGreaterThan(100);
            for (var entry : classes) {
                byte[] bytes = renewed.getInputStream(entry).readAllBytes();
                assertThat(ClassFile.of().parse(bytes).majorVersion()).isEqualTo(ClassFile.JAVA_7_VERSION);
                assertThat(ClassFile.of().verify(bytes)).as(entry.getName()).isEmpty();
            }
        }
    }
}
