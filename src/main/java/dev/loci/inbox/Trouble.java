package dev.loci.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.LociException;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Whether capture is failing. Hooks and the worker have nobody to tell, so this is passed on wherever a person or an agent
 * does look. It needs no worker, and none of its methods fails.
 */
public final class Trouble {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final int LONGEST_REASON = 300;

    private final Home home;
    private final Path note;

    public Trouble(Home home) {
        this.home = home;
        this.note = home.path(HomeFile.CAPTURE_FAILURE);
    }

    /** Written in place, since on a full disk even an empty file tells something. */
    public void note(String reason) {
        try {
            Files.write(note, reason.getBytes(UTF_8));
        } catch (IOException e) {
            // The hints that stay in the inbox tell it instead.
        }
    }

    public void clear() {
        try {
            Files.deleteIfExists(note);
        } catch (IOException e) {
            // Then the next capture fails too.
        }
    }

    /** Why the last capture failed, if it did. */
    public Optional<String> lastFailure() {
        try {
            String reason = Files.exists(note) ? new String(Files.readAllBytes(note), UTF_8) : null;
            return Optional.ofNullable("".equals(reason) ? "The disk may be full" : reason);
        } catch (IOException e) {
            return Optional.of(LociException.describe(e));
        }
    }

    /** Whether a hook's hint has waited for so long that no worker can be taking them. */
    public boolean hintsAreStuck(Environment environment) {
        if (!environment.allowsWorker()) {
            return false;
        }
        long limit = environment.clock().millis() - LONGEST_WAIT.toMillis();
        try {
            for (Path hint : new Inbox(home, new Publisher()).files()) {
                if (Files.getLastModifiedTime(hint).toMillis() < limit && Files.isRegularFile(hint)) {
                    return true;
                }
            }
        } catch (IOException takenMeanwhile) {
            // So a worker is at it.
        }
        return false;
    }

    /** What to tell a person, if anything. */
    public Optional<String> notice(Environment environment) {
        Optional<String> failure = lastFailure();
        if (failure.isPresent()) {
            return Optional.of(noticeOf(failure.get()));
        }
        return hintsAreStuck(environment)
                ? Optional.of(noticeOf("They are waiting, and no worker takes them"))
                : Optional.empty();
    }

    public static String noticeOf(String reason) {
        return "Loci is failing to capture conversations (%s). `loci doctor` says what to do."
                .formatted(Texts.oneLine(reason, LONGEST_REASON).replaceFirst("\\.$", ""));
    }

    /** A brief with a notice after it. */
    public static String appended(String brief, String notice) {
        return (brief.stripTrailing() + "\n\nTell the user: " + notice).strip();
    }
}
