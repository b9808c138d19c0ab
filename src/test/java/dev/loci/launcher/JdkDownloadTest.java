package dev.loci.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class JdkDownloadTest {
    private final AtomicInteger downloads = new AtomicInteger();
    private FakeCheckout checkout;
    private HttpServer server;
    private Path archive;
    private Path jdks;

    @BeforeEach
    void serveAPinnedJdkToSomeoneWhoHasOnly17(@TempDir Path folder) throws IOException {
        checkout = new FakeCheckout(folder);
        checkout.jdk("packed/jdk-25.0.5+8", "25.0.5");
        Finished.run(checkout.process(Path.of("tar"), "-czf", "jdk.tar.gz", "-C", "packed", "jdk-25.0.5+8"));
        archive = checkout.sandbox.userHome().resolve("jdk.tar.gz");
        jdks = checkout.sandbox.userHome().resolve(".jdks");

        Path pins = checkout.root.resolve("scripts/temurin.txt");
        Files.writeString(
                pins, Files.readString(pins).replaceAll("[0-9a-f]{64}", Hashes.sha256(Files.readAllBytes(archive))));

        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/jdk-25", exchange -> {
            try (exchange) {
                downloads.incrementAndGet();
                exchange.sendResponseHeaders(Files.exists(archive) ? 200 : 404, 0);
                Files.copy(archive, exchange.getResponseBody());
            }
        });
        server.start();
        checkout.variables.put(
                "LOCI_JDK_MIRROR", "http://127.0.0.1:" + server.getAddress().getPort());
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    @Test
    void nothingIsDownloadedWithoutAYes() {
        Finished run = checkout.loci("setup");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("needs a JDK 25", "LOCI_DOWNLOAD_JDK=yes");
        assertThat(downloads).hasValue(0);
    }

    @Test
    void afterAYesTheJdkIsDownloadedOnceAndUsed() throws IOException {
        checkout.variables.put("LOCI_DOWNLOAD_JDK", "yes");

        assertThat(checkout.loci("setup").out()).startsWith(jdks.resolve("temurin-25-loci/bin/java") + "\n");
        assertThat(Finished.run(checkout.process(checkout.root.resolve("build"), "verify"))
                        .status())
                .isZero();

        assertThat(downloads).hasValue(1);
        assertThat(Folders.list(jdks)).containsExactly(jdks.resolve("temurin-25-loci"));
    }

    @Test
    void aDownloadWithAnotherChecksumIsThrownAway() throws IOException {
        Files.write(archive, new byte[] {0}, StandardOpenOption.APPEND);

        assertNothingInstalled("not the pinned");
    }

    @Test
    void aFailedDownloadLeavesNothingBehind() throws IOException {
        Files.delete(archive);

        assertNothingInstalled("The download failed");
    }

    private void assertNothingInstalled(String reason) throws IOException {
        checkout.variables.put("LOCI_DOWNLOAD_JDK", "yes");

        assertThat(checkout.loci("setup").err()).contains(reason);
        assertThat(jdks).isEmptyDirectory();
        assertThat(checkout.builds()).isEmpty();
    }
}
