package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.FileStamp;
import dev.loci.disk.Folders;
import dev.loci.home.HomeFile;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class PagesTest extends UserTest {
    private final Talk talk = new Talk(1).person("Run the tests").passes("make test", "ok");

    private Path page() throws IOException {
        return Folders.files(sandbox.home().path(HomeFile.PAGES)).getFirst();
    }

    private void assertSameAsRebuilt() throws IOException {
        String grown = Files.readString(page());
        Folders.deleteTree(sandbox.home().cache());
        talk.importInto(sandbox);
        assertThat(grown).isEqualTo(Files.readString(page()));
    }

    @Test
    void aNewTurnIsAddedToThePageWithoutWritingItAgain() throws IOException {
        talk.importInto(sandbox);
        int file = FileStamp.of(page()).orElseThrow().identity();

        talk.passes("make lint", "ok").agent("All pass.").importInto(sandbox);

        assertThat(FileStamp.of(page()).orElseThrow().identity()).isEqualTo(file);
        assertThat(page()).content().contains("make lint", "All pass.");
        assertSameAsRebuilt();
    }

    @Test
    void aPageThatWasEditedIsWrittenAgain() throws IOException {
        talk.importInto(sandbox);
        Files.writeString(page(), "half a tu", StandardOpenOption.APPEND);

        talk.agent("All pass.").importInto(sandbox);

        assertSameAsRebuilt();
    }

    @Test
    void aRewindReachesTheTurnsThatThePageHas() throws IOException {
        talk.agent("All pass.").person("Now deploy").agent("Deployed.").importInto(sandbox);

        talk.file().rewindTo(3);
        talk.person("Now wait").importInto(sandbox);

        assertThat(page()).content().contains("(undone)");
        assertSameAsRebuilt();
    }
}
