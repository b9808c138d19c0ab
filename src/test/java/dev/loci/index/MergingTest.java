package dev.loci.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class MergingTest extends UserTest {
    @Test
    void aCommitAtEveryTurnDoesNotPileUpSegments() throws IOException {
        var talk = new ClaudeFile(ONE);
        for (int turn = 0; turn < 30; turn++) {
            loci.importFrom(talk.user("Turn " + turn).writeTo(sandbox));
        }

        try (var index = sandbox.index();
                View view = index.view()) {
            assertThat(view.entries().count()).isEqualTo(30);
            assertThat(view.reader().leaves()).hasSizeLessThan(15);
        }
    }
}
