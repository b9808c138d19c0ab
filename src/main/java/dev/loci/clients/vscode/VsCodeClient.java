package dev.loci.clients.vscode;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.Editors;
import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.RecordReader;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recognises the chats of VS Code, which are mostly with Copilot. See {@link ChatFile} for what is kept of one. */
public final class VsCodeClient implements LineClient {
    static final String CHATS = "chatSessions";
    private static final String CHATS_WITHOUT_FOLDER = "emptyWindowChatSessions";
    private static final String WINDOWS = "workspaceStorage";
    private static final int FIRST_BYTES = 256;
    private static final Pattern OPENING = Pattern.compile("\\{\"kind\": ?0, ?\"v\"|\"re(?:quester|sponder)Username\"");

    @Override
    public ClientId id() {
        return ClientId.VSCODE;
    }

    @Override
    public Path home(Environment environment) {
        return homes(environment).getFirst();
    }

    @Override
    public List<Path> homes(Environment environment) {
        return Editors.VS_CODE.stream()
                .flatMap(editor -> editor.userFolders(environment))
                .toList();
    }

    /** Everyone who has the editor has the windows' storage, so that counts only once it holds a chat. */
    @Override
    public List<Path> transcriptFolders(Path home) {
        Path windows = home.resolve(WINDOWS);
        boolean used =
                FilePlace.children(windows).stream().anyMatch(window -> Files.isDirectory(window.resolve(CHATS)));
        return Stream.concat(
                        used ? Stream.of(windows) : Stream.empty(),
                        Stream.concat(Stream.of(home), FilePlace.children(home.resolve("profiles")).stream())
                                .map(profile -> profile.resolve("globalStorage", CHATS_WITHOUT_FOLDER)))
                .toList();
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return nameAbove(folder, 2).equals(WINDOWS) && !folder.endsWith(CHATS);
    }

    @Override
    public boolean isListing(Path file) {
        return nameAbove(file, 2).equals(WINDOWS);
    }

    @Override
    public Optional<Bundle> bundle(Path file) throws IOException {
        String name = nameAbove(file, 0);
        boolean chat = (name.endsWith(".json") || name.endsWith(".jsonl"))
                && (List.of(CHATS, CHATS_WITHOUT_FOLDER).contains(nameAbove(file, 1))
                        || (mayBeACopy(file) && opensAsAChat(file)));
        return chat ? Optional.of(new ChatFile(file)) : Optional.empty();
    }

    /** An export is named {@code chat.json} unless the person chose otherwise. */
    private static boolean mayBeACopy(Path file) {
        return file.toString().endsWith(".json")
                || (Fields.isUuid(OriginalFile.stem(file))
                        && !nameAbove(file, 2).equals("projects"));
    }

    private static boolean opensAsAChat(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return OPENING.matcher(new String(in.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1))
                    .find();
        }
    }

    @Override
    public boolean writes(JsonNode record) {
        return !text(record, "chatId").isEmpty()
                && (record.has("creationDate") || record.has("request") || record.has("response"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return true;
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        return new FileOrigin(fileId(text(record, "chatId")), null, null, null);
    }

    @Override
    public Set<String> unreadFields() {
        return Set.of("toolCallRounds", "contentReferences", "usedContext", "resultDetails", "codeBlocks");
    }

    /** A response changes until it is complete. */
    @Override
    public boolean rewritesAtEveryTurn(FileId file) {
        return true;
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new VsCodeReader();
    }

    static FileId fileId(String chat) {
        return new FileId(new SessionId(ClientId.VSCODE, chat), null, chat + ".jsonl", true);
    }
}
