package dev.loci.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** JGit knows only SHA-1, and does not notice when a repository has the other format. */
class Sha256RepositoryTest extends UserTest {
    private MemoryUser user;
    private Map<Path, String> before;

    @BeforeEach
    void aStoreThatGitMade() throws IOException {
        user = MemoryUser.in(sandbox.userHome());
        user.write("acme/shop/cents.memory.md", MemoryUser.file("cents", "", "Prices are in cents."));
        user.git("init", "--object-format=sha256");
        user.git("add", ".");
        user.git("commit", "-m", "First");
        before = snapshot(user.store());
    }

    @Test
    void itsMemoriesAreReadAndAChangeIsRefused() throws IOException {
        Finished refused = user.run("remember", "Deploy with Docker.");

        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.err()).contains(user.store() + " uses SHA-256");
        assertThat(user.titles()).containsExactly("Prices are in cents");
        assertThat(user.run("show", "cents").out()).contains("Prices are in cents.");
        assertThat(snapshot(user.store())).isEqualTo(before);
    }

    @Test
    void itIsNotTakenForDamage() throws IOException {
        assertThat(user.run("check", "--repair").status()).isZero();

        assertThat(snapshot(user.store())).isEqualTo(before);
    }

    @Test
    void forgettingSaysThatItsHistoryWasNotSearched() throws IOException {
        user.loci().importFrom(shortTalk(ONE).user("The key is hunter2hunter2.").writeTo(sandbox));

        Finished forgotten = user.run("forget", "--text", "hunter2hunter2", "--yes");

        assertThat(forgotten.out()).as(forgotten.err()).contains("git log -S");
    }

    @Test
    void whyNamesTheCause() throws IOException {
        Files.writeString(user.store().resolve("cart.js"), "const carts = [];\n");

        assertThat(user.loci().in(user.store()).run("why", "cart.js").err()).contains("uses SHA-256");
    }
}
