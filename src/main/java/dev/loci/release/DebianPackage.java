package dev.loci.release;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A package that holds the archive's folder as {@code /opt/loci/lib/program}.
 *
 * <p>jpackage's own launcher cannot choose a start-up cache or keep a hook silent, so its application image is emptied
 * and Loci's program folder put in.
 */
record DebianPackage(Path checkout, String version, Instant time) {
    /** Moves the program folder away. */
    void make(Path program, Path scratch, Path output) throws IOException {
        Path resources = checkout.resolve("src/release/debian");
        Path image = emptyImage(program, scratch);
        Files.move(program, image.resolve("lib/program"));
        Files.createSymbolicLink(image.resolve("bin/loci"), Path.of("../lib/program/loci"));
        Files.copy(resources.resolve("loci.desktop"), image.resolve("lib/loci.desktop"));
        Programs.run(
                scratch,
                // dpkg-deb sets later times back to this one, and would take minutes with xz.
                Map.of(
                        "SOURCE_DATE_EPOCH", Long.toString(time.getEpochSecond()),
                        "DPKG_DEB_COMPRESSOR_TYPE", "gzip",
                        "DPKG_DEB_COMPRESSOR_LEVEL", "6"),
                List.of(
                        Programs.ofJdk("jpackage"),
                        "--type",
                        "deb",
                        "--name",
                        "loci",
                        "--app-version",
                        version,
                        "--app-image",
                        image.toString(),
                        "--resource-dir",
                        resources.toString(),
                        "--license-file",
                        checkout.resolve("LICENSE").toString(),
                        "--dest",
                        output.toString()));
    }

    private Path emptyImage(Path program, Path scratch) throws IOException {
        Path input = Files.createDirectory(scratch.resolve("input"));
        Files.copy(program.resolve("loci.jar"), input.resolve("loci.jar"));
        Programs.run(
                scratch,
                Map.of(),
                List.of(
                        Programs.ofJdk("jpackage"),
                        "--type",
                        "app-image",
                        "--name",
                        "loci",
                        "--app-version",
                        version,
                        "--input",
                        input.toString(),
                        "--main-jar",
                        "loci.jar",
                        "--runtime-image",
                        program.resolve("runtime").toString()));
        Path image = scratch.resolve("loci");
        for (String part : List.of(
                "bin/loci",
                "lib/runtime",
                "lib/libapplauncher.so",
                "lib/loci.png",
                "lib/app/loci.jar",
                "lib/app/loci.cfg")) {
            Folders.deleteTree(image.resolve(part));
        }
        return image;
    }
}
