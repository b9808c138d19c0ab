package dev.loci.guard;

import static java.util.Objects.requireNonNullElse;

import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Guard;
import dev.loci.model.ShellLine;
import dev.loci.project.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a guard would have stopped in the stored conversations. Its JSON is a promise to scripts.
 *
 * @param calls how many commands and edits were looked at
 * @param stopped how many of those it covers
 * @param latest the latest of these
 */
public record Trial(int calls, int stopped, List<Cited> latest) {
    private static final int MOST_CITED = 10;

    private record Stopped(int entry, String words) {}

    public static Trial of(Guard guard, View view, List<Session> sessions, Path userHome) throws IOException {
        List<Stopped> stopped = new ArrayList<>();
        int calls = 0;
        View.Loader loader = view.loader();
        var patterns = new GuardPatterns(guard, userHome);
        for (Session session : sessions) {
            Path folder = folderOf(session, userHome);
            Path top = Files.isDirectory(folder) ? WorkTree.of(folder).root() : folder;
            Predicate<List<Act>> covered = acts ->
                    acts.stream().anyMatch(act -> patterns.covering(act, top).isPresent());
            for (int entry : view.conversation(session)) {
                Body body = view.entries().isMessage(entry)
                        ? null
                        : loader.load(entry).body();
                calls += body instanceof Body.Command || body instanceof Body.Edit ? 1 : 0;
                if (body instanceof Body.Command command
                        && covered.test(Acts.ofCommand(command.line(), folder, userHome))) {
                    // The part that counts is often far down a long line.
                    stopped.add(new Stopped(
                            entry,
                            ShellLine.split(command.line()).stream()
                                    .map(part -> String.join(" ", part.words()))
                                    .filter(part -> covered.test(Acts.ofCommand(part, folder, userHome)))
                                    .findFirst()
                                    .orElse(command.line())));
                } else if (body instanceof Body.Edit edit) {
                    edit.paths().stream()
                            .map(session::relative)
                            .filter(file -> covered.test(Acts.ofEdit(List.of(file), folder)))
                            .findFirst()
                            .ifPresent(file -> stopped.add(new Stopped(entry, "edit " + file)));
                }
            }
        }
        stopped.sort(Comparator.comparingLong((Stopped call) -> view.entries().millis(call.entry))
                .thenComparingInt(Stopped::entry)
                .reversed());
        List<Cited> latest = new ArrayList<>();
        for (Stopped call : stopped.subList(0, Math.min(MOST_CITED, stopped.size()))) {
            latest.add(Cited.of(view, call.entry, loader.load(call.entry), call.words));
        }
        return new Trial(calls, stopped.size(), latest);
    }

    /** Any folder will do for relative paths, if the conversation's own is unknown. */
    private static Path folderOf(Session session, Path userHome) {
        try {
            return userHome.resolve(requireNonNullElse(session.folder(), "unknown"));
        } catch (InvalidPathException e) {
            return userHome.resolve("unknown");
        }
    }
}
