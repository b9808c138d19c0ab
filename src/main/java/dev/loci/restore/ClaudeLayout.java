package dev.loci.restore;

import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;

/** {@code projects/FOLDER/SESSION.jsonl}, with the other files in {@code SESSION/}. The clean-up goes by the files' times. */
final class ClaudeLayout implements ClientLayout {
    private static final int LONGEST_NAME = 200;

    @Override
    public ClientId client() {
        return ClientId.CLAUDE;
    }

    @Override
    public List<Placed> place(Path home, String folder, String session, List<Original> originals) {
        Path project = home.resolve("projects").resolve(projectName(folder));
        return originals.stream()
                .map(original -> new Placed(original, project.resolve(name(original.file(), session))))
                .toList();
    }

    @Override
    public List<String> resume(String session) {
        return List.of("claude", "--resume", session);
    }

    @Override
    public List<String> start(String prompt) {
        return List.of("claude", prompt);
    }

    private static String name(FileId file, String session) {
        if (!file.transcript()) {
            return session + "/" + file.name();
        }
        String id = file.session().id();
        return (id.equals(session) ? id : session + "/subagents/" + id) + ".jsonl";
    }

    /** JavaScript replaces UTF-16 units, so an emoji becomes two dashes. Its hash of a long path is Java's own. */
    private static String projectName(String folder) {
        String path = Normalizer.normalize(folder, Normalizer.Form.NFC);
        var name = new StringBuilder();
        path.chars().forEach(unit -> name.append(unit < 128 && Character.isLetterOrDigit(unit) ? (char) unit : '-'));
        return name.length() <= LONGEST_NAME
                ? name.toString()
                : name.substring(0, LONGEST_NAME) + "-" + Long.toString(Math.abs((long) path.hashCode()), 36);
    }
}
