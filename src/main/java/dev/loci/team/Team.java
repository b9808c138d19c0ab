package dev.loci.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Home;
import dev.loci.injection.Premise;
import dev.loci.memory.Kind;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Scope;
import dev.loci.project.WorkTree;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A project's memories in its own repository: trusting that folder, following it, and writing it. */
public final class Team {
    /** A folder that has memories, and that the person has not been asked about. Its JSON is a promise to scripts. */
    public record Unasked(String folder, int memories) {}

    /** One file that sharing writes or deletes. Its JSON is a promise to scripts. */
    public record TeamFile(String path, Action action, String title) {}

    /** What happens to a file. */
    public enum Action {
        NEW,
        CHANGED,
        DELETED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record Step(TeamFile file, String id, String version, Optional<String> content) {}

    /** What sharing would do. */
    public static final class Draft {
        private final TeamFolder folder;
        private final List<Step> steps;
        private final long keptLocal;

        private Draft(TeamFolder folder, List<Step> steps, long keptLocal) {
            this.folder = folder;
            this.steps = steps;
            this.keptLocal = keptLocal;
        }

        public String folder() {
            return folder.path().toString();
        }

        public List<TeamFile> files() {
            return steps.stream().map(Step::file).toList();
        }

        /** How many of the project's memories stay here, being personal or without anyone's word for them. */
        public long keptLocal() {
            return keptLocal;
        }
    }

    private final MemoryAccess access;
    private final ProjectRegister register;
    private final Teams teams;

    public Team(Stores stores) {
        this.access = stores.memories();
        this.register = stores.register();
        this.teams = new Teams(stores.home(), stores.publisher());
    }

    /** A ready brief for that work tree holds only while its team's folder is the one that the store last followed. */
    public static Optional<Premise> premiseIn(Path workTree, Home home) throws IOException {
        var teams = new Teams(home, new Publisher());
        TeamFolder folder = teams.isEmpty() ? null : TeamFolder.around(workTree).orElse(null);
        return folder == null
                ? Optional.empty()
                : teams.of(folder)
                        .filter(Teams.Standing::trusted)
                        .map(standing -> new Premise(
                                Premise.About.MEMORIES, folder.path().toString(), standing.stamp()));
    }

    /** With {@code evenIfRefused}, also a folder that the person once said no to. */
    public Optional<Unasked> untrusted(Caller caller, boolean evenIfRefused) throws IOException {
        Optional<Path> top = WorkTree.topOf(caller.environment().projectFolder())
                .filter(root -> Files.isDirectory(root.resolve(TeamFolder.NAME)));
        TeamFolder folder = top.flatMap(TeamFolder::around).orElse(null);
        if (folder == null
                || teams.of(folder)
                        .filter(standing -> standing.trusted() || !evenIfRefused)
                        .isPresent()) {
            return Optional.empty();
        }
        return Optional.of(new Unasked(folder.path().toString(), folder.files().size()))
                .filter(found -> found.memories() > 0);
    }

    /** Notes the person's answer. A no also removes the copies that an earlier yes brought. Returns how many memories changed. */
    public int answer(Caller caller, boolean trusted) throws IOException {
        if (caller.agent().isPresent()) {
            throw LociException.usage(
                    "Only the person decides whether to trust a repository's memories. They can run `loci share --here` in a terminal of their own.");
        }
        return follow(caller, required(caller), trusted);
    }

    /**
     * Takes in what has changed in a trusted folder, as after a pull or on another branch. A change of the store counts too: another
     * clone or computer may have made it. With nothing new it takes no lock.
     */
    public int follow(Caller caller) throws IOException {
        TeamFolder folder = teams.isEmpty()
                ? null
                : TeamFolder.around(caller.environment().projectFolder()).orElse(null);
        Teams.Standing standing = folder == null
                ? null
                : teams.of(folder).filter(Teams.Standing::trusted).orElse(null);
        return folder != null
                        && standing != null
                        && (standing.stamp() != folder.stamp()
                                || standing.storeStamp() != stampOf(access.store(caller)))
                ? follow(caller, folder, true)
                : 0;
    }

    private int follow(Caller caller, TeamFolder folder, boolean trusted) throws IOException {
        var scope = new Scope.Current();
        MemoryAccess.Look look = access.claim(caller, scope, access.look(caller, scope, null));
        return look.store().change(transaction -> {
            long stamp = folder.stamp();
            TeamFolder.Content content =
                    trusted ? folder.read(transaction.reader()) : new TeamFolder.Content(Map.of(), List.of());
            MemoryAccess.warnOfProblems(caller, content.problems());
            Map<String, Teams.Agreed> agreed = teams.agreedWith(folder);
            int changed = new Following(look.store(), transaction, look.viewpoint(), publication(caller, look), agreed)
                    .follow(content);
            teams.put(
                    folder,
                    new Teams.Standing(trusted, folder.repository().key(), stamp, stampOf(look.store())),
                    agreed);
            return changed;
        });
    }

    /** It changes nothing. A file that this computer has never agreed on is someone else's, and is left alone. */
    public Draft draft(Caller caller) throws IOException {
        TeamFolder folder = required(caller);
        if (folder.isLinked()) {
            throw LociException.failure(
                    folder.path() + " is a link, which could lead anywhere, so nothing was written.");
        }
        MemoryAccess.Look look = access.look(caller, new Scope.Current(), null);
        TeamFolder.Content content = folder.read(look.store().reader());
        if (!content.problems().isEmpty()) {
            throw LociException.failure(content.problems().getFirst() + ". Nothing was written.");
        }
        Map<String, Teams.Agreed> agreed = teams.agreedWith(folder);
        List<Memory> holding = look.snapshot().memories().stream()
                .filter(memory -> memory.wing().isProject()
                        && look.viewpoint().owns(memory.wing())
                        && memory.kind() != Kind.HANDOFF)
                .filter(memory -> Set.of(Memory.Status.CURRENT, Memory.Status.UPCOMING)
                        .contains(look.snapshot().status(memory, look.time())))
                .toList();
        List<Memory> shared = holding.stream()
                .filter(memory ->
                        Layout.isFromTeam(memory.path()) || (!memory.is(Memory.Mark.LOCAL) && memory.isVouchedFor()))
                .toList();
        Publication publication = publication(caller, look);
        var steps = new ArrayList<Step>();
        for (Memory memory : shared) {
            TeamFolder.Entry there = content.entries().get(memory.id());
            MifFile stored = look.store().openClean(memory);
            if (there == null || (agreed.containsKey(memory.id()) && !publication.says(stored, there.file()))) {
                String title = publication.withoutPaths(memory.title());
                Path named = folder.path().resolve(Layout.fileName(title, memory.id()));
                steps.add(new Step(
                        new TeamFile(named.toString(), there == null ? Action.NEW : Action.CHANGED, title),
                        memory.id(),
                        memory.version(),
                        Optional.of(new String(publication.of(stored).bytes(), UTF_8))));
                // A file is named after its title, which may have held what has since been forgotten.
                if (there != null && !there.path().equals(named)) {
                    steps.add(deletion(there));
                }
            }
        }
        Set<String> ids = shared.stream().map(Memory::id).collect(Collectors.toSet());
        // A stored file that cannot be read may be any of those that seem deleted.
        boolean allRead = look.snapshot().problems().isEmpty();
        content.entries().forEach((id, there) -> {
            if (!ids.contains(id)
                    && agreed.containsKey(id)
                    && (allRead || look.snapshot().withId(id).isPresent())) {
                steps.add(deletion(there));
            }
        });
        return new Draft(folder, steps, holding.size() - shared.size());
    }

    /** Writes the files and leaves git alone. Who starts a folder trusts it. */
    public void write(Caller caller, Draft draft) throws IOException {
        MemoryStore store = access.store(caller);
        store.change(_ -> {
            Map<String, Teams.Agreed> agreed = teams.agreedWith(draft.folder);
            for (Step step : draft.steps) {
                Path path = Path.of(step.file().path());
                if (step.content().isPresent()) {
                    store.publisher().publish(path, step.content().get().getBytes(UTF_8));
                    agreed.put(
                            step.id(),
                            agreed.getOrDefault(step.id(), Teams.NEVER)
                                    .then(Hashes.sha256(step.content().get()), step.version()));
                } else {
                    store.publisher().delete(path);
                }
            }
            boolean trusted =
                    teams.of(draft.folder).map(Teams.Standing::trusted).orElse(false)
                            || caller.agent().isEmpty();
            if (trusted) {
                teams.put(
                        draft.folder,
                        new Teams.Standing(true, draft.folder.repository().key(), 0, 0),
                        agreed);
            }
            return trusted;
        });
        follow(caller);
    }

    private static Step deletion(TeamFolder.Entry entry) {
        return new Step(
                new TeamFile(
                        entry.path().toString(), Action.DELETED, entry.memory().title()),
                entry.memory().id(),
                "",
                Optional.empty());
    }

    private Publication publication(Caller caller, MemoryAccess.Look look) throws IOException {
        return new Publication(caller.environment(), look.viewpoint(), register.read());
    }

    private static long stampOf(MemoryStore store) {
        return Premise.ofMemories(store.root()).stamp();
    }

    private static TeamFolder required(Caller caller) {
        Path folder = caller.environment().projectFolder();
        return TeamFolder.around(folder)
                .orElseThrow(
                        () -> LociException.usage(folder + " is in no git repository. Run this in the project's."));
    }
}
