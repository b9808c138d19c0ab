package dev.loci.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Sends SIGKILL to the built program while it writes, again and again in one home. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class KillIT {
    private static final int KILLS = Integer.getInteger("loci.kills", 200);
    private static final int KILLED = 128 + 9;
    private static final int CONVERSATIONS = 3;

    private enum Work {
        SYNC,
        REMEMBER,
        IMPORT,
        CURATE,
        FORGET
    }

    private final Random random = new Random(1);
    private final List<ClaudeFile> talks = IntStream.range(0, CONVERSATIONS)
            .mapToObj(number -> new ClaudeFile(ClaudeFile.id(number)))
            .toList();
    private final List<String> acknowledged = new ArrayList<>();

    /** For how long each kind of work writes. It is learnt as the test goes, so that kills land all over that time. */
    private final Map<Work, Double> writingMillis = new EnumMap<>(Work.class);

    private MemoryUser user;

    @Test
    void nothingIsLostOrDoubled(@TempDir Path folder) throws Exception {
        user = MemoryUser.in(folder);
        user.json("settings", "embeddings", "off");
        new Consent(user.sandbox().home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, user.sandbox().claudeHome()));
        for (int number = 0; number < CONVERSATIONS; number++) {
            say(number, "Hello.");
        }
        user.json("sync");
        acknowledged.add(user.remember("Prices are whole cents."));

        int kills = 0;
        for (int round = 0; kills < KILLS; round++) {
            assertThat(round).as("most rounds end in a kill").isLessThan(3 * KILLS + 10);
            kills += playRound(round) ? 1 : 0;
            Finished check = user.run("check");
            assertThat(check.status()).as("round %d: %s", round, check).isZero();
        }

        user.json("sync");
        user.remember("The end.");
        for (int number = 0; number < CONVERSATIONS; number++) {
            String text = talks.get(number).text();
            assertThat(new String(user.loci().bytes("source", ClaudeFile.id(number)), UTF_8))
                    .isEqualTo(text);
            assertThat(user.loci().messages(ClaudeFile.id(number)))
                    .hasSize((int) text.lines().count())
                    .doesNotHaveDuplicates();
        }
        acknowledged.forEach(id -> assertThat(user.fileOf(id)).exists());
        assertThat(user.titles().stream().filter(title -> title.startsWith("Note")))
                .doesNotHaveDuplicates();
        user.git("fsck", "--full");
        assertThat(user.git("status", "--porcelain")).isEmpty();
        assertThat(Folders.files(user.sandbox().home().vault().resolve("segments")))
                .noneMatch(Publisher::isTemporary);
    }

    /** Whether the process was killed before it had ended. */
    private boolean playRound(int round) throws Exception {
        Work work = Work.values()[round % Work.values().length];
        String note = "Note " + round + " word" + random.nextInt(1_000_000);
        String[] command = switch (work) {
            case SYNC, IMPORT -> {
                say(random.nextInt(CONVERSATIONS), "Turn " + round);
                yield work == Work.SYNC ? new String[] {"sync"} : new String[] {"import", "--yes"};
            }
            case REMEMBER -> new String[] {"remember", "--yes", "--op-id", "round-" + round, note};
            case CURATE -> {
                for (String twin : List.of("a", "b")) {
                    user.write(
                            "acme/shop/%s%d.memory.md".formatted(twin, round),
                            MemoryUser.file(twin + round, "", "Ticket %d covers the checkout.".formatted(round)));
                }
                user.git("add", "--all");
                user.git("commit", "--message", "Twins");
                yield new String[] {"curate", "--apply", "duplicate", "--yes"};
            }
            case FORGET -> new String[] {"forget", "--yes", "--memory", user.remember("--yes", "Doomed " + note)};
        };
        boolean killed = runAndKill(work, command);
        if (work == Work.REMEMBER) {
            acknowledged.add(user.remember("--yes", "--op-id", "round-" + round, note));
        } else if (work == Work.CURATE || work == Work.FORGET) {
            Finished again = user.run(command);
            assertThat(again.status()).as("round %d: %s", round, again).isIn(0, 1);
        }
        return killed;
    }

    /** The clock starts at its first write, since a kill during the JVM's start would prove nothing. */
    private boolean runAndKill(Work work, String[] command) throws IOException, InterruptedException {
        Path errors = user.sandbox().userHome().resolve("errors");
        try (WatchService writes = FileSystems.getDefault().newWatchService()) {
            for (Path place :
                    List.of(user.sandbox().home().state(), user.store().resolve(".git"))) {
                place.register(writes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_DELETE);
            }
            Process process = new Built(user.sandbox())
                    .command(command)
                    .directory(user.loci().environment().workingFolder().toFile())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(errors.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                boolean writing = false;
                while (!writing && process.isAlive()) {
                    writing = writes.poll(20, TimeUnit.MILLISECONDS) != null;
                }
                process.waitFor(
                        (long) (random.nextDouble() * writingMillis.getOrDefault(work, 150.0) * 1000),
                        TimeUnit.MICROSECONDS);
            } finally {
                process.destroyForcibly();
            }
            int status = process.waitFor();
            assertThat(status).as("%s: %s", work, Files.readString(errors)).isIn(0, KILLED);
            writingMillis.put(work, writingMillis.getOrDefault(work, 150.0) * (status == KILLED ? 1.08 : 0.6));
            return status == KILLED;
        }
    }

    private void say(int number, String text) throws IOException {
        ClaudeFile talk = talks.get(number);
        int before = talk.text().length();
        Path file = user.sandbox().claudeHome().resolve("projects/-home-dev-shop/" + ClaudeFile.id(number) + ".jsonl");
        Files.createDirectories(file.getParent());
        Files.writeString(
                file, talk.user(text).text().substring(before), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
