package dev.loci.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public data that lives beside the checkout, not in it. */
public final class Shared {
    private Shared() {}

    /** The file or folder; the calling test is skipped if it is absent. */
    public static Path require(String relativePath) {
        Path path = Path.of("../shared").resolve(relativePath).toAbsolutePath().normalize();
        assumeTrue(Files.exists(path), "needs ../shared/" + relativePath);
        return path;
    }
}
