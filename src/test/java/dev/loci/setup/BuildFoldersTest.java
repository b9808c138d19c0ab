package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BuildFoldersTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    private Path folder;

    private BuildFolders shelf() {
        return new BuildFolders(folder.resolve("shelf"), new Publisher(), warnings::add);
    }

    private Build build(String version) throws IOException {
        return Build.in(FakeProgram.create(folder.resolve(version), version));
    }

    @Test
    void theSameFilesAreShelvedOnceAndOthersGetAnotherId() throws IOException {
        Path first = shelf().makeCurrent(build("one"));
        Files.writeString(first.resolve("full.aot"), "untouched");

        assertThat(shelf().makeCurrent(build("one")).resolve("full.aot")).hasContent("untouched");
        Path second = shelf().makeCurrent(build("two"));

        assertThat(second).isNotEqualTo(first);
        assertThat(shelf().currentId()).contains(second.getFileName().toString());
        assertThat(second.resolve("build-id")).hasContent(second.getFileName().toString());
    }

    @Test
    void aFailedTrainingRunCostsOnlyTheCaches() throws IOException {
        Path untrainable = FakeProgram.create(folder.resolve("one"), "not a jar");
        Files.delete(untrainable.resolve("build-id"));

        Path shelved = shelf().makeCurrent(Build.in(untrainable));

        assertThat(shelved.resolve("loci")).isExecutable();
        assertThat(StartupCaches.in(shelved)).isEmpty();
        assertThat(warnings).hasSize(3).allMatch(warning -> warning.contains("more slowly"));
    }

    @Test
    void aDamagedBuildIsReplaced() throws IOException {
        Path library = shelf().makeCurrent(build("one")).resolve("lib/library.jar");
        Files.delete(library);

        shelf().makeCurrent(build("one"));

        assertThat(library).exists();
    }

    @Test
    void aFailureWhileCopyingLeavesTheOldBuildCurrent() throws IOException {
        Path old = shelf().makeCurrent(build("one"));
        var fullDisk = new Publisher((_, _) -> {
            throw new IOException("No space left on device");
        });

        assertThatThrownBy(() -> new BuildFolders(shelf().root(), fullDisk, warnings::add).makeCurrent(build("two")))
                .hasMessageContaining("No space");

        assertThat(shelf().currentId()).contains(old.getFileName().toString());
        assertThat(Folders.list(shelf().root())).filteredOn(Files::isDirectory).containsExactly(old);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anOldBuildIsRemovedUnlessSomethingRunsFromIt() throws IOException {
        Path running = shelf().makeCurrent(build("one"));
        Process worker = new ProcessBuilder(
                        "sh", "-c", "read -r line", running.resolve("loci.jar").toString())
                .start();
        try {
            Path idle = shelf().makeCurrent(build("two"));
            Path previous = shelf().makeCurrent(build("three"));
            Path current = shelf().makeCurrent(build("four"));

            assertThat(idle).doesNotExist();
            assertThat(List.of(running, previous, current)).allMatch(Files::isDirectory);
        } finally {
            worker.destroy();
        }
    }
}
