package dev.loci.release;

import dev.loci.setup.ProgramFolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The parts of the running JDK that Loci uses. */
final class JavaRuntime {
    /** Listed by hand: jdeps adds all that a library could use, which is most of the JDK, and misses service providers. */
    static final List<String> MODULES = List.of(
            "java.base",
            "java.logging",
            "java.management",
            "java.naming",
            "java.net.http",
            "java.sql",
            "java.xml",
            "jdk.charsets",
            "jdk.httpserver",
            "jdk.management",
            "jdk.net",
            "jdk.unsupported",
            "jdk.zipfs");

    private JavaRuntime() {}

    static void link(ProgramFolder program) throws IOException {
        Programs.run(
                program.path(),
                Map.of(),
                List.of(
                        Programs.ofJdk("jlink"),
                        "--add-modules=" + String.join(",", MODULES),
                        "--no-header-files",
                        "--no-man-pages",
                        "--output=" + program.runtime()));
    }
}
