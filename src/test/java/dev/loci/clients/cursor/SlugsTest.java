package dev.loci.clients.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SlugsTest {
    @Test
    void aProjectIsFoundOnAnotherDrive() throws IOException {
        try (FileSystem system = Jimfs.newFileSystem(
                Configuration.windows().toBuilder().setRoots("C:\\", "D:\\").build())) {
            Files.createDirectories(system.getPath("C:\\work\\my shop"));
            Files.createDirectories(system.getPath("D:\\work\\my shop"));

            assertThat(Slugs.folder(system.getPath("C:\\Users\\dev\\.cursor"), "d-work-my-shop"))
                    .contains("D:\\work\\my shop");
        }
    }
}
