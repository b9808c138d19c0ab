package dev.loci.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Crashes;
import dev.loci.testing.Eventually;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Three computers and a real SFTP server on loopback. One dies after each step of a round, and now and then the server loses a file. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class LinkCrashTest {
    @TempDir
    Path folder;

    private Path served;
    private Process server;
    private String place;

    @BeforeEach
    void serve() throws Exception {
        Built.assumeTools("rclone");
        served = Files.createDirectories(folder.resolve("served"));
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        var owner = new Sandbox(Files.createDirectories(folder.resolve("server")));
        Path log = folder.resolve("server.log");
        server = owner.process(List.of(
                        "rclone",
                        "serve",
                        "sftp",
                        served.toString(),
                        "--addr",
                        "127.0.0.1:" + port,
                        "--user",
                        "dev",
                        "--pass",
                        "open",
                        "--dir-cache-time",
                        "0s"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Eventually.holds(() -> Files.readString(log).contains("listening"));
        String password = Finished.run(owner.process(List.of("rclone", "obscure", "open")))
                .out()
                .strip();
        place = "box:loci";
        for (String name : List.of("laptop", "desktop", "remote")) {
            new Sandbox(folder.resolve(name))
                    .write(
                            ".config/rclone/rclone.conf",
                            "[box]\ntype = sftp\nhost = 127.0.0.1\nport = %d\nuser = dev\npass = %s\nshell_type = none\n"
                                    .formatted(port, password));
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void allEndTheSameAndNothingIsLost() throws Exception {
        Computer laptop = Computer.in(folder, "laptop");
        Computer desktop = Computer.in(folder, "desktop");
        Computer remote = Computer.in(folder, "remote");
        var talk = new ClaudeFile(ClaudeFile.id(1)).user("Where do carts go?");
        talk.writeTo(laptop.sandbox());
        String key = laptop.linkFirst(place);
        desktop.link(place, key);
        remote.link(place, key);

        talk.user("And orders?").writeTo(laptop.sandbox());
        laptop.remember("Prices are in cents.");
        laptop.sync();
        new ClaudeFile(ClaudeFile.id(2)).user("Add a feed.").writeTo(desktop.sandbox());
        desktop.remember("The feed is Atom.");
        // The desktop's round takes in a turn and a memory, and sends one of each.
        var crashes = new Crashes(Stream.of(laptop, desktop, remote)
                .map(computer -> computer.sandbox().home().root())
                .collect(Collectors.toCollection(() -> new ArrayList<>(List.of(served)))));
        desktop.loci()
                .watchedBy((step, target) -> {
                    if (!target.startsWith(desktop.sandbox().home().cache())
                            && !target.startsWith(desktop.sandbox().home().path(HomeFile.PAGES))
                            && step != Publisher.Step.WRITTEN
                            && step != Publisher.Step.FORCED) {
                        crashes.after(step, target);
                    }
                })
                .bytes("sync");
        assertThat(crashes.all()).hasSizeGreaterThan(15);

        var random = new SplittableRandom(1);
        for (Crashes.Crash crash : crashes.all()) {
            crashes.goBackTo(crash);
            if (random.nextInt(3) == 0) {
                List<Path> files = Folders.files(served);
                Files.delete(files.get(random.nextInt(files.size())));
            }
            Stream.of(desktop, laptop, remote, desktop).forEach(Computer::sync);

            assertThat(remote.originals() + " " + remote.memories())
                    .as("%s", crash.after())
                    .contains("carts", "And orders?", "Add a feed.", "in cents", "is Atom");
            assertThat(remote.memories()).as("%s", crash.after()).hasSize(2);
            Computer.assertAllTheSame(laptop, desktop, remote);
        }

        remote.loci().bytes("forget", "--session", ClaudeFile.id(2), "--now", "--yes");
        Computer.settle(laptop, desktop, remote);
        assertThat(desktop.originals()).hasSize(1);
        Computer.assertAllTheSame(laptop, desktop, remote);

        stop();
        assertThat(laptop.loci().run("sync").err()).contains("box:loci cannot be reached", "refused");
    }
}
