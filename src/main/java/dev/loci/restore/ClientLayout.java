package dev.loci.restore;

import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Where one client looks for a conversation, and how that client is started. */
interface ClientLayout {
    /** Nothing for a client whose conversations cannot be put back. */
    static Optional<ClientLayout> of(ClientId client) {
        return List.of(new ClaudeLayout(), new CodexLayout(), new GeminiLayout(), new CopilotLayout()).stream()
                .filter(layout -> layout.client() == client)
                .findFirst();
    }

    ClientId client();

    /**
     * The path of each of a session's files. Nothing is written.
     *
     * @param folder where the conversation is to go on, which may be another computer's path
     */
    List<Placed> place(Path home, String folder, String session, List<Original> originals) throws IOException;

    /** Ids in the names of other conversations' files, without which this one cannot be resumed. */
    default List<String> continues(Original original) throws IOException {
        return List.of();
    }

    /** Does what more the client needs to find the files and to spare them in its clean-up, and returns any warnings. */
    default List<String> settle(Path home, String folder, List<Placed> files, Instant now, Publisher publisher)
            throws IOException {
        return List.of();
    }

    /** The command that resumes the session, when run in its folder. */
    List<String> resume(String session);

    /** The command that opens a new conversation with this prompt. */
    List<String> start(String prompt);
}
