package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The public sample histories, unpacked once for all tests. */
public final class Histories {
    private static Path unpacked;

    private Histories() {}

    /** A home folder with {@code .claude}, {@code .codex} and {@code loose}. Do not change it. */
    public static synchronized Path home() throws IOException {
        Path archive = Shared.require("eval/data/histories.tar.xz");
        if (unpacked == null) {
            Path folder = Path.of("target/histories").toAbsolutePath();
            Folders.deleteTree(folder);
            Files.createDirectories(folder);
            Finished tar = Finished.run(new ProcessBuilder("tar", "-xf", archive.toString(), "-C", folder.toString()));
            assertThat(tar.status()).as(tar.err()).isZero();
            unpacked = folder;
        }
        return unpacked;
    }
}
