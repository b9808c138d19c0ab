package dev.loci.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment.Platform;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasePartsTest {
    @ParameterizedTest
    @CsvSource({
        "LINUX, false, native/linux-x64/a.so linux/amd64/b.so Linux/x86_64/c.so",
        "LINUX, true, native/linux-aarch64/a.so",
        "MACOS, true, native/osx-aarch64/a.dylib darwin/aarch64/b.dylib Mac/aarch64/c.dylib",
        "WINDOWS, false, native/win-x64/a.dll win/amd64/b.dll Windows/x86_64/c.dll"
    })
    void eachTargetKeepsOnlyItsOwnNativeLibraries(Platform platform, boolean arm, String kept) {
        var entries = Stream.of(
                "A.class",
                "native/linux-x64/a.so",
                "native/linux-aarch64/a.so",
                "native/osx-aarch64/a.dylib",
                "native/osx-aarch64/a.dylib.dSYM/Contents/Info.plist",
                "native/win-x64/a.dll",
                "native/win-x64/a.pdb",
                "linux/amd64/b.so",
                "freebsd/amd64/b.so",
                "darwin/aarch64/b.dylib",
                "darwin/x86_64/b.dylib",
                "win/amd64/b.dll",
                "win/x86/b.dll",
                "Linux/x86_64/c.so",
                "Linux-Musl/x86_64/c.so",
                "Mac/aarch64/c.dylib",
                "Windows/x86_64/c.dll");

        assertThat(entries.filter(entry -> !new ReleaseTarget(platform, arm).isForeignLibrary(entry)))
                .containsExactly(("A.class " + kept).split(" ", -1));
    }

    @Test
    void aLibraryWithoutALicenceIsNoticed() {
        assertThat(Licences.unlisted(
                        "| Lucene | `lucene-*` | Apache-2.0 |",
                        List.of(Path.of("lib/lucene-core-10.jar"), Path.of("lib/new-1.jar"))))
                .containsExactly("new-1.jar");
    }

    @Test
    void theRuntimeHasEveryModuleThatLociUses() throws URISyntaxException {
        Path classes = Path.of(Platform.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);

        ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(writer, writer, "--print-module-deps", "--ignore-missing-deps", classes.toString());

        assertThat(output.toString().strip().split(",", -1)).isSubsetOf(JavaRuntime.MODULES);
    }
}
