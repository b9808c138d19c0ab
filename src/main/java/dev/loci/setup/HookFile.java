package dev.loci.setup;

import dev.loci.clients.HookSettings;
import dev.loci.disk.Publisher;
import dev.loci.disk.SettingsFile;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** One client's settings file as it was when read, and the two changes that Loci makes to it. */
final class HookFile {
    private static final String EMPTY = "{}\n";

    private final HookSettings client;
    private final SettingsFile file;
    private final HookList hooks;

    private HookFile(HookSettings client, SettingsFile file, HookList hooks) {
        this.client = client;
        this.file = file;
        this.hooks = hooks;
    }

    /**
     * A missing or blank file counts as empty settings.
     *
     * @throws LociException if the file holds anything but settings that hooks can be added to
     */
    static HookFile read(HookSettings client, Path clientHome) throws IOException {
        var file = new SettingsFile(client.file(clientHome));
        String text = file.text();
        String json = text.isBlank() ? EMPTY : text;
        HookList hooks;
        try {
            hooks = new HookList(
                    client.allowsComments() ? JsonText.withComments(json) : new JsonText(json),
                    line -> HookCommand.isOurs(line, client.id()));
        } catch (JacksonException e) {
            throw file.refusal((client.allowsComments()
                            ? "it is not JSON"
                            : "it is not strict JSON (no comments, no trailing commas)")
                    + JsonText.fault(e));
        }
        Optional<String> fault = hooks.misshapen()
                .or(() -> client.events().stream()
                        .flatMap(event -> hooks.misshapen(event).stream())
                        .findFirst());
        if (fault.isPresent()) {
            throw file.refusal(fault.get());
        }
        return new HookFile(client, file, hooks);
    }

    Path path() {
        return file.path();
    }

    List<String> ourCommands() {
        return hooks.ourCommands();
    }

    /** The events that do not yet run exactly this command line. */
    List<String> eventsWithout(String command) {
        return client.events().stream()
                .filter(event -> !hooks.ourCommand(event).equals(Optional.of(command)))
                .map(event -> event.name() + (event.matcher().isEmpty() ? "" : " (" + event.matcher() + ")"))
                .toList();
    }

    Optional<String> obstacle() {
        return client.obstacle(hooks.json().value(hooks.json().root()), file.hasByteOrderMark())
                .map(reason ->
                        "%s ignores the hooks in %s: %s.".formatted(client.id().title(), path(), reason));
    }

    boolean uninstallCostsApprovals() {
        return client.approvesByPosition() && hooks.removalMovesOthers();
    }

    /** Returns the backup, if the file had content and has changed. */
    Optional<Path> install(String command, Publisher publisher) throws IOException {
        HookList edited = hooks;
        for (HookSettings.Event event : client.events()) {
            edited = edited.with(event, command, client.timeout(event));
            if (client.namesItsShell() && HookCommand.isForPowerShell(command)) {
                edited = edited.inPowerShell(event);
            }
        }
        return save(edited, true, publisher);
    }

    void uninstall(Publisher publisher) throws IOException {
        HookList rest = hooks.withoutOurs(client.approvesByPosition());
        if (client.isOwnFile() && rest.json().text().equals(EMPTY) && !Files.isSymbolicLink(path())) {
            publisher.delete(path());
        } else {
            save(rest, false, publisher);
        }
        file.deleteBackups(publisher);
    }

    private Optional<Path> save(HookList edited, boolean withBackup, Publisher publisher) throws IOException {
        String text = edited.json().text();
        return text.equals(hooks.json().text()) ? Optional.empty() : file.save(text, withBackup, publisher);
    }
}
