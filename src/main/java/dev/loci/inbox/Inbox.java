package dev.loci.inbox;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The folder of hints: one small file each, in a folder per client. A file's time is its hint's time. */
public final class Inbox {
    /**
     * A file in the inbox.
     *
     * @param hint null if the file is not readable as one
     */
    public record Letter(Path file, @Nullable Hint hint) {}

    private final Home home;
    private final Publisher publisher;

    /** Hints are not forced to disk: a busy disk must not hold up the agent. */
    public Inbox(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher.withoutForcing();
    }

    public void deliver(Hint hint) throws IOException {
        byte[] json = hint.toJson();
        publisher.publish(folder(hint.client()).resolve(Hashes.randomHex().concat(".json")), json);
        publisher.publish(lastDeliveryFile(hint.client()), json);
    }

    /** The hints' files, unread. */
    public List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (ClientId client : ClientId.values()) {
            files.addAll(Folders.list(folder(client)));
        }
        return files;
    }

    public List<Letter> letters() throws IOException {
        List<Letter> letters = new ArrayList<>();
        for (ClientId client : ClientId.values()) {
            for (Path file : Folders.list(folder(client))) {
                if (Files.isRegularFile(file)) {
                    letters.add(new Letter(file, Hint.read(client, file).orElse(null)));
                }
            }
        }
        return letters;
    }

    public void drop(Letter letter) throws IOException {
        publisher.delete(letter.file());
    }

    /** The latest hint that the client's hooks delivered, drained or not. */
    public Optional<Hint> lastDelivery(ClientId client) throws IOException {
        return Hint.read(client, lastDeliveryFile(client));
    }

    private Path folder(ClientId client) {
        return home.path(HomeFile.INBOX).resolve(client.toString());
    }

    private Path lastDeliveryFile(ClientId client) {
        return home.path(HomeFile.DELIVERIES).resolve(client.toString().concat(".json"));
    }
}
