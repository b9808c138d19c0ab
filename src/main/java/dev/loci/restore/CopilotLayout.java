package dev.loci.restore;

import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.List;

/** {@code session-state/SESSION/events.jsonl} and the files beside it, whatever the project. */
final class CopilotLayout implements ClientLayout {
    @Override
    public ClientId client() {
        return ClientId.COPILOT;
    }

    @Override
    public List<Placed> place(Path home, String folder, String session, List<Original> originals) {
        Path state = home.resolve("session-state").resolve(session);
        return originals.stream()
                .map(original ->
                        new Placed(original, state.resolve(original.file().name())))
                .toList();
    }

    @Override
    public List<String> resume(String session) {
        return List.of("copilot", "--resume=" + session);
    }

    @Override
    public List<String> start(String prompt) {
        return List.of("copilot", "--interactive", prompt);
    }
}
