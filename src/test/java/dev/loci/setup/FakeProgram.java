package dev.loci.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small program folder that looks trained. Starting it prints its version, its Loci home and its arguments. */
final class FakeProgram {
    private FakeProgram() {}

    static Path create(Path folder, String version) throws IOException {
        Files.createDirectories(folder.resolve("lib"));
        for (String name : List.of("loci.jar", "lib/library.jar", "light.aot", "ask.aot", "full.aot")) {
            Files.writeString(folder.resolve(name), version);
        }
        Files.writeString(folder.resolve("jvm.options"), "");
        Files.writeString(folder.resolve("loci"), "");
        Files.writeString(folder.resolve("run.sh"), "exec echo \"" + version + "|${LOCI_HOME-}|$*\"\n");
        Files.writeString(folder.resolve("build-id"), Build.in(folder).id());
        return folder;
    }
}
