package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The file layer under the names, letter case and attributes of Windows and macOS. Jimfs refuses nothing, so refusals are played. */
class OtherSystemsTest {
    private static FileSystem windows() {
        return Jimfs.newFileSystem(Configuration.windows().toBuilder()
                .setAttributeViews("basic", "dos")
                .build());
    }

    static Stream<Named<FileSystem>> systems() {
        return Stream.of(
                Named.of("Windows", windows()),
                Named.of(
                        "macOS",
                        Jimfs.newFileSystem(Configuration.osX().toBuilder()
                                .setAttributeViews("posix")
                                .build())));
    }

    /** Jimfs cannot open a folder to sync it, as macOS can. On Windows none is. */
    private static Publisher publisherFor(Path path) {
        return FileRules.arePosix(path) ? new Publisher().withoutForcing() : new Publisher();
    }

    @ParameterizedTest
    @MethodSource("systems")
    void filesArePublishedReplacedMirroredAndDeleted(FileSystem system) throws IOException {
        Path home = system.getPath("Zoë's home").toAbsolutePath();
        Publisher publisher = publisherFor(home);
        OwnerOnly.createFolder(home);

        try (var _ = Lock.acquire(home.resolve("locks/write"))) {
            publisher.publish(home.resolve("a/b/Note.md"), "one".getBytes(UTF_8));
            publisher.publish(home.resolve("a/b/note.md"), "two".getBytes(UTF_8));
            publisher.publishNew(home.resolve("a").resolve(FileNames.safe("con: <what?>")), out -> out.write('x'));
            Mirror.copy(publisher, home.resolve("a"), home.resolve("copy"));
            assertThat(Lock.tryAcquire(home.resolve("LOCKS/write"), Duration.ZERO))
                    .isEmpty();
        }

        assertThat(Folders.files(home.resolve("copy"))).map(Files::readString).containsExactly("two", "x");
        Folders.deleteTree(home);
        assertThat(home).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aClientsSettingsAreBackedUpAndTheBackupIsFoundAgain(FileSystem system) throws IOException {
        Path file = Files.writeString(system.getPath("settings.json").toAbsolutePath(), "{}\r\n");

        Path backup = new SettingsFile(file)
                .save("{\"a\": 1}\r\n", true, publisherFor(file))
                .orElseThrow();
        assertThat(Files.readString(backup)).isEqualTo("{}\r\n");
        new SettingsFile(file).deleteBackups(publisherFor(file));

        assertThat(Folders.list(file.getParent())).containsExactly(file);
    }

    @Test
    void onWindowsAFileIsReadThroughAChannel() throws IOException {
        try (FileSystem system = windows();
                OpenFile file = OpenFile.of(Files.writeString(system.getPath("segment"), "0123456789"))) {
            ByteBuffer buffer = ByteBuffer.wrap("ab___".getBytes(UTF_8)).position(2);

            file.read(buffer, 4);

            assertThat(UTF_8.decode(buffer.flip()).toString()).isEqualTo("ab456");
            assertThatThrownBy(() -> file.read(buffer.clear(), 8)).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void aReadOnlyFileThatIsInUseForAMomentIsDeletedAllTheSame() throws IOException {
        try (FileSystem system = windows()) {
            Path object = Files.setAttribute(Files.createFile(system.getPath("object")), "dos:readonly", true);
            var busy = new AtomicInteger(3);

            FileRules.insist(object, () -> {
                if (Files.getAttribute(object, "dos:readonly").equals(true)) {
                    throw new AccessDeniedException(object.toString());
                }
                if (busy.getAndDecrement() > 0) {
                    throw new FileSystemException(object.toString(), null, "It is being used by another process");
                }
                return Files.deleteIfExists(object);
            });

            assertThat(object).doesNotExist();
        }
    }
}
