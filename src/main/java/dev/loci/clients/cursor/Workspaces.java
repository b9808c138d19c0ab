package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Editors;
import dev.loci.clients.Fields;
import dev.loci.clients.FilePlace;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Finds the folder of a chat in the editor's database. Newer chats name it. For older ones it is in a central list, and before
 * version 3 only each window's own database lists its chats.
 */
final class Workspaces {
    private static final String ITEM = "SELECT value FROM ItemTable WHERE key = ?";

    private final ClientDatabase database;
    private final Path storage;
    private @Nullable Map<String, String> central;
    private @Nullable Map<String, String> byWindow;

    Workspaces(ClientDatabase database, Path storage) {
        this.database = database;
        this.storage = storage;
    }

    @Nullable
    String folderOf(String id, JsonNode chat) throws IOException {
        String folder = named(chat);
        if (folder == null) {
            central = central == null ? centralList() : central;
            folder = central.get(id);
        }
        if (folder == null) {
            byWindow = byWindow == null ? windowLists() : byWindow;
            folder = byWindow.get(id);
        }
        return folder;
    }

    private @Nullable String named(JsonNode chat) {
        JsonNode workspace = chat.path("workspaceIdentifier");
        String path = Fields.firstText(workspace.path("uri"), List.of("fsPath", "path"));
        String window = text(workspace, "id");
        return !path.isEmpty() ? path : window.matches("\\w+") ? Editors.folderOf(storage.resolve(window)) : null;
    }

    private Map<String, String> centralList() throws IOException {
        Map<String, String> folders = new HashMap<>();
        List<JsonNode> chats = new ArrayList<>(listed(database, "composer.composerHeaders"));
        if (database.tables().contains("composerHeaders")) {
            database.rows("SELECT value FROM composerHeaders").forEach(row -> chats.add(Fields.nested(row.getFirst())));
        }
        chats.forEach(chat -> folders.computeIfAbsent(text(chat, "composerId"), _ -> named(chat)));
        return folders;
    }

    private Map<String, String> windowLists() {
        Map<String, String> folders = new HashMap<>();
        for (Path window : FilePlace.children(storage)) {
            String folder = Editors.folderOf(window);
            Path file = window.resolve(EditorDatabase.NAME);
            if (folder != null && Files.isRegularFile(file)) {
                try (var own = new ClientDatabase(file, ClientId.CURSOR)) {
                    listed(own, "composer.composerData").forEach(chat -> folders.put(text(chat, "composerId"), folder));
                } catch (IOException e) {
                    // Its chats are kept without a project.
                }
            }
        }
        return folders;
    }

    private static List<JsonNode> listed(ClientDatabase database, String key) throws IOException {
        return !database.tables().contains("ItemTable")
                ? List.of()
                : database.rows(ITEM, key).stream()
                        .flatMap(row -> Fields.nested(row.getFirst())
                                .path("allComposers")
                                .valueStream())
                        .toList();
    }
}
