package dev.loci.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.injection.ReadyBriefs;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.redact.RulesVersion;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class RedactionUpgradeTest extends UserTest {
    private static final String SECRET = "A1b2C3d4".repeat(4);
    private static final String TOKEN = "gldt-" + SECRET;

    /** Fills a home with the token, in all that can be derived. */
    public record EarlierUse(Path userHome) implements Callable<Path> {
        @Override
        public Path call() throws IOException {
            var sandbox = new Sandbox(userHome);
            sandbox.write("shop/.git/HEAD", "ref: refs/heads/main\n");
            Path shop = userHome.resolve("shop");
            var loci = new CommandRunner(sandbox).in(shop);
            loci.importFrom(new ClaudeFile(ONE)
                    .in(shop)
                    .user("Always deploy with " + TOKEN + ".")
                    .assistant("I will use " + TOKEN + ".")
                    .writeTo(sandbox));
            loci.bytes("remember", "--kind", "constraint", "Releases need " + TOKEN);
            loci.bytes("index", "--wait");
            loci.give(TWO, "start", "");
            try (var app = new Loci(sandbox.home(), new Publisher())) {
                app.briefing().prepare(new Caller(sandbox.environment(), Progress.SILENT, _ -> {}), 10, () -> true);
            }
            return shop;
        }
    }

    /** Loci once more, but with no row in its table of tokens, and another version to say so. */
    private static final class EarlierBuild extends ClassLoader {
        EarlierBuild() {
            super(RedactionUpgradeTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("dev.loci.")) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : findClass(name);
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = requireNonNull(super.getResourceAsStream(name.replace('.', '/') + ".class"), name)) {
                // The compiler has copied the version into each class that uses it.
                byte[] bytes = new String(in.readAllBytes(), ISO_8859_1)
                        .replace(RulesVersion.CURRENT, "0".repeat(RulesVersion.CURRENT.length()))
                        .getBytes(ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length, Loci.class.getProtectionDomain());
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return name.endsWith("/tokens.tsv")
                    ? new ByteArrayInputStream(new byte[0])
                    : super.getResourceAsStream(name);
        }
    }

    @Test
    void whatOlderRulesLetThroughIsGoneAfterTheFirstCommand() throws Exception {
        Object use = new EarlierBuild()
                .loadClass(EarlierUse.class.getName())
                .getConstructor(Path.class)
                .newInstance(sandbox.userHome());
        Path shop = (Path) ((Callable<?>) use).call();
        assertThat(String.join(" ", placesWithTheSecret()))
                .contains("vault/pages", "cache/ledger", "cache/briefs", "state/receipts");
        assertThat(new ReadyBriefs(sandbox.home(), new Publisher()).find(shop, ClientId.CLAUDE))
                .isEmpty();

        assertThat(loci.in(shop).run("context").out()).contains("deploy with [REDACTED]", "Releases need [REDACTED]");

        assertThat(placesWithTheSecret())
                .allMatch(place -> place.startsWith("memories/"))
                .isNotEmpty();
        assertThat(loci.messages(ONE)).contains("user: Always deploy with [REDACTED].");
        assertThat(loci.in(shop).json("context", "--receipts").path("receipts")).hasSize(1);
        assertThat(bytesOfVectors()).isZero();
    }

    private List<String> placesWithTheSecret() throws IOException {
        List<String> places = new ArrayList<>();
        Path home = sandbox.home().root();
        for (Path file : filesUnder(home)) {
            if (Files.readString(file, ISO_8859_1).contains(SECRET)) {
                places.add(home.relativize(file).toString().replace('\\', '/'));
            }
        }
        return places;
    }

    /** Every passage held the token, so nothing of their sketches may be left. */
    private long bytesOfVectors() throws IOException {
        Path sketches = filesUnder(sandbox.home().cache().resolve("vectors")).stream()
                .filter(file -> file.endsWith("sketches"))
                .findFirst()
                .orElseThrow();
        return Files.readString(sketches, ISO_8859_1)
                .chars()
                .filter(c -> c != 0)
                .count();
    }
}
