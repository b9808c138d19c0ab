package dev.loci.guard;

import static java.util.Objects.requireNonNullElse;

import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.Guard;
import dev.loci.project.Checkout;
import dev.loci.project.GitFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a tool call against the guards, inside a hook. */
public final class GuardCheck {
    /**
     * A call that is about to be made.
     *
     * @param command empty for an edit
     * @param files those that it edits
     */
    public record Call(String command, List<String> files, Path folder) {}

    /**
     * Why it may not simply go ahead.
     *
     * @param reason what is guarded and by which rule, for the agent and the person alike
     */
    public record Objection(Guard.Action action, String reason) {}

    /** Has the ready guards written again, which takes more than a hook may load. */
    @FunctionalInterface
    public interface Renewal {
        void run() throws IOException, InterruptedException;
    }

    private record Match(ReadyGuards.Ready ready, String what, Path place) {}

    private final Home home;
    private final Environment environment;

    public GuardCheck(Home home, Environment environment) {
        this.home = home;
        this.environment = environment;
    }

    /** Nothing is objected to on grounds that may no longer hold. */
    public Optional<Objection> check(Call call, Renewal renewal) throws IOException, InterruptedException {
        if (!Files.exists(home.path(HomeFile.GUARDS))) {
            return Optional.empty();
        }
        Optional<List<Match>> matches = matches(call);
        if (matches.isEmpty()) {
            renewal.run();
            matches = matches(call);
        }
        Optional<Objection> objection = Optional.empty();
        for (Match match : matches.orElseThrow(
                () -> new IOException("the guards could not be prepared, so a call went unchecked"))) {
            Guard.Action action = match.ready.guard().action();
            boolean stricter = objection.isEmpty() || action.compareTo(objection.get().action) < 0;
            if (stricter && Checkout.of(match.place).isAmong(match.ready.keys())) {
                objection =
                        Optional.of(new Objection(action, "Loci guards " + match.what + ". " + match.ready.grounds()));
            }
        }
        return objection;
    }

    /** In whichever project. Nothing if the ready guards cannot tell. */
    private Optional<List<Match>> matches(Call call) throws IOException {
        ReadyGuards guards = ReadyGuards.read(home).orElse(null);
        if (guards == null) {
            return Optional.empty();
        }
        Path userHome = environment.userHome();
        List<Act> acts = new ArrayList<>(Acts.ofCommand(call.command, call.folder, userHome));
        acts.addAll(Acts.ofEdit(call.files, call.folder));
        List<Match> matches = new ArrayList<>();
        Map<Path, Set<Path>> tops = new HashMap<>();
        for (ReadyGuards.Ready ready : guards.guards()) {
            var patterns = new GuardPatterns(ready.guard(), userHome);
            for (Act act : acts) {
                for (Path top : tops.computeIfAbsent(act.folder(), folder -> topsAround(folder, call))) {
                    Optional<String> pattern = patterns.covering(act, top);
                    if (pattern.isPresent()) {
                        matches.add(new Match(
                                ready,
                                act instanceof Act.Run ? "`" + pattern.get() + "`" : "changes to " + pattern.get(),
                                top));
                    }
                }
            }
        }
        return matches.isEmpty() || guards.areCurrent(home, environment.clock().millis())
                ? Optional.of(matches)
                : Optional.empty();
    }

    /** A rule binds the conversations of its project, and whatever another conversation does in the project's repository. */
    private Set<Path> topsAround(Path folder, Call call) {
        Set<Path> tops = new LinkedHashSet<>();
        for (Path own :
                List.of(call.folder, environment.folder("CLAUDE_PROJECT_DIR").orElse(call.folder))) {
            tops.add(requireNonNullElse(GitFiles.workTree(own), own));
        }
        Optional.ofNullable(GitFiles.workTree(folder)).ifPresent(tops::add);
        return tops;
    }
}
