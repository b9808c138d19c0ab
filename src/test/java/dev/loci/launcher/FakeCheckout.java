package dev.loci.launcher;

import dev.loci.disk.Folders;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The shipped shell scripts around a Maven and JDKs that only report how they were called. */
final class FakeCheckout {
    /** Prints its arguments, one to a line, and exits with LIGHT_STATUS or FULL_STATUS. */
    static final String JAVA = """
            #!/bin/sh
            case "$*" in *-Dloci.light=true*) status=${LIGHT_STATUS:-0} ;; *) status=${FULL_STATUS:-0} ;; esac
            [ "$status" = 0 ] || { echo "the JVM complains" >&2; exit "$status"; }
            printf '%s\\n' "$0" "$@"
            cat
            """;

    private static final String MAVEN = """
            echo "$JAVA_HOME" >>builds
            echo "Maven talks" && cat
            [ -z "${BUILD_FAILS-}" ] || exit 1
            sleep "${BUILD_SECONDS:-0}"
            mkdir -p target/program/abc
            cp src/main/launcher/* target/program/abc
            echo "$JAVA_HOME" >target/program/abc/java-home
            touch target/program/abc/light.aot target/program/abc/ask.aot target/program/abc/full.aot target/program/build-started
            echo abc >target/program/current
            """;

    final Sandbox sandbox;
    final Path root;
    final Map<String, String> variables = new HashMap<>();

    FakeCheckout(Path folder) throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("Zoë's home")));
        root = sandbox.userHome().resolve("my clone");
        var scripts = new ArrayList<>(List.of(Path.of("loci"), Path.of("build"), Path.of("pom.xml")));
        scripts.addAll(Folders.list(Path.of("scripts")));
        scripts.addAll(Folders.list(Path.of("src/main/launcher")));
        for (Path script : scripts) {
            Files.createDirectories(root.resolve(script).getParent());
            Files.copy(script, root.resolve(script));
        }
        Files.writeString(root.resolve("mvnw"), MAVEN);

        Path defaultJdk = jdk("jvm/a-default", "17.0.15");
        variables.put("JAVA_HOME", defaultJdk.toString());
        variables.put("PATH", defaultJdk.resolve("bin") + ":/usr/bin:/bin");
        variables.put("LOCI_JDK_FOLDERS", sandbox.userHome().resolve("jvm").toString());
    }

    Path jdk(String relativePath, String version) throws IOException {
        for (String tool : List.of("java", "javac")) {
            Files.setPosixFilePermissions(
                    sandbox.write(relativePath + "/bin/" + tool, JAVA), PosixFilePermissions.fromString("rwx------"));
        }
        return sandbox.write(relativePath + "/release", "JAVA_VERSION_DATE=\"2099\"\nJAVA_VERSION=\"" + version + "\"")
                .getParent();
    }

    Path program() {
        return root.resolve("target/program/abc");
    }

    /** The JDK of each build so far. */
    List<String> builds() throws IOException {
        return Files.exists(root.resolve("builds")) ? Files.readAllLines(root.resolve("builds")) : List.of();
    }

    ProcessBuilder process(Path launcher, String... arguments) {
        var builder = sandbox.process(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        builder.environment().putAll(variables);
        return builder;
    }

    Finished loci(String... arguments) {
        return Finished.run(process(root.resolve("loci"), arguments));
    }
}
