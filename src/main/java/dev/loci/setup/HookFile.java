package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.clients.HookSettings;
import dev.loci.disk.Hashes;
import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** One client's settings file as it was when read, and the two changes that Loci makes to it. */
final class HookFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String EMPTY = "{}\n";
    private static final int MOST_LINKS = 40;

    private final HookSettings client;
    private final Path path;
    private final String original;
    private final HookList hooks;

    private HookFile(HookSettings client, Path path, String original, HookList hooks) {
        this.client = client;
        this.path = path;
        this.original = original;
        this.hooks = hooks;
    }

    /**
     * A missing or blank file counts as empty settings.
     *
     * @throws LociException if the file holds anything but settings that hooks can be added to
     */
    static HookFile read(HookSettings client, Path clientHome) throws IOException {
        Path path = client.file(clientHome);
        String original = readText(path);
        String text = original.startsWith(BYTE_ORDER_MARK) ? original.substring(1) : original;
        HookList hooks;
        try {
            hooks = new HookList(
                    new JsonText(text.isBlank() ? EMPTY : text), line -> HookCommand.isOurs(line, client.id()));
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr();
            throw refusal(
                    path,
                    "it is not strict JSON (no comments, no trailing commas)%s: %s"
                            .formatted(line, e.getOriginalMessage()));
        }
        Optional<String> fault = hooks.misshapen()
                .or(() -> client.events().stream()
                        .flatMap(event -> hooks.misshapen(event).stream())
                        .findFirst());
        if (fault.isPresent()) {
            throw refusal(path, fault.get());
        }
        return new HookFile(client, path, original, hooks);
    }

    private static String readText(Path path) throws IOException {
        try {
            return Files.readString(path);
        } catch (NoSuchFileException e) {
            return "";
        } catch (CharacterCodingException e) {
            throw refusal(path, "it is not UTF-8 text");
        } catch (IOException e) {
            throw refusal(path, LociException.describe(e));
        }
    }

    private static LociException refusal(Path path, String reason) {
        return LociException.failure("Loci cannot edit %s: %s. The file was left as it is.".formatted(path, reason));
    }

    Path path() {
        return path;
    }

    List<String> ourCommands() {
        return hooks.ourCommands();
    }

    /** The events that do not yet run exactly this command line. */
    List<String> eventsWithout(String command) {
        return client.events().stream()
                .filter(event -> !hooks.ourCommand(event).equals(Optional.of(command)))
                .map(HookSettings.Event::name)
                .toList();
    }

    Optional<String> obstacle() {
        return client.obstacle(hooks.json().value(hooks.json().root()), original.startsWith(BYTE_ORDER_MARK))
                .map(reason ->
                        "%s ignores the hooks in %s: %s.".formatted(client.id().title(), path, reason));
    }

    boolean uninstallCostsApprovals() {
        return client.approvesByPosition() && hooks.removalMovesOthers();
    }

    /** Returns the backup, if the file had content and has changed. */
    Optional<Path> install(String command, Publisher publisher) throws IOException {
        HookList edited = hooks;
        for (HookSettings.Event event : client.events()) {
            edited = edited.with(event, command);
        }
        return save(edited, publisher);
    }

    Optional<Path> uninstall(Publisher publisher) throws IOException {
        return save(hooks.withoutOurs(client.approvesByPosition()), publisher);
    }

    private Optional<Path> save(HookList edited, Publisher publisher) throws IOException {
        if (edited.json().text().equals(hooks.json().text())) {
            return Optional.empty();
        }
        Path target = linkTarget();
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw refusal(path, target + " is read-only");
        }
        Optional<Path> backup = original.isEmpty() ? Optional.empty() : Optional.of(backUp(publisher));
        String text = (original.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "")
                + edited.json().text();
        try (var batch = publisher.batch()) {
            batch.add(target, out -> out.write(text.getBytes(UTF_8)));
            // The client writes this file too, and takes no lock.
            if (!readText(path).equals(original)) {
                throw refusal(path, "another program changed it just now, so try again");
            }
            batch.commit();
        }
        return backup;
    }

    /** Named by content, so that no backup replaces another. It lies beside the link, not in a repository of dotfiles. */
    private Path backUp(Publisher publisher) throws IOException {
        Path backup = path.resolveSibling("%s.loci-%s.bak"
                .formatted(path.getFileName(), Hashes.sha256(original).substring(0, 8)));
        OwnerOnly.createFile(backup);
        publisher.publish(backup, original.getBytes(UTF_8));
        return backup;
    }

    /** Publishing onto a link would replace the link. Its target need not exist yet. */
    private Path linkTarget() throws IOException {
        Path target = path;
        for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }
}
