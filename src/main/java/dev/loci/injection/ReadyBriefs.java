package dev.loci.injection;

import dev.loci.disk.CacheFile;
import dev.loci.disk.FileNames;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import dev.loci.project.Checkout;
import dev.loci.project.WorkTree;
import dev.loci.redact.RulesVersion;
import dev.loci.time.Ages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Briefs that were composed ahead, for the start hook to read when no worker is running: one for each project, and one for each
 * work tree and branch that has a handoff.
 */
public final class ReadyBriefs {
    /** Stands for the handoff's age, which is only known when the brief is read. It counts as more tokens than any age. */
    public static final String AGE = "{{age of handoff}}";

    /** The key of the briefs for a folder that has none of its own. */
    public static final String ANY_OTHER_FOLDER = "*";

    /** A brief, and where it applies.
     *
     * @param folder empty for anywhere in the project
     * @param premises it is passed over unless they all hold
     */
    public record Ready(
            String project,
            String folder,
            @Nullable String branch,
            Instant handedOff,
            int tokens,
            List<String> items,
            List<String> covered,
            String text,
            List<Premise> premises) {
        public static Ready of(
                String project,
                String folder,
                @Nullable String branch,
                Instant handedOff,
                Injection brief,
                List<Premise> premises) {
            return new Ready(
                    project,
                    folder,
                    branch,
                    handedOff,
                    brief.tokens(),
                    brief.ids(),
                    brief.covered(),
                    brief.context(),
                    premises);
        }

        /** Whether it is the one to give when the memories have changed, and so leaves them out. */
        public boolean lacksMemories() {
            return premises.stream().noneMatch(Premise::isAboutMemories);
        }

        private boolean holdsIn(Path place, ClientId client, Map<Premise, Boolean> checked) {
            for (Premise premise : premises) {
                if (!checked.computeIfAbsent(premise, _ -> premise.holdsIn(place, client))) {
                    return false;
                }
            }
            return true;
        }

        public String textAt(Instant now) {
            return text.replace(AGE, Ages.since(handedOff, now));
        }
    }

    private final Path root;
    private final Publisher publisher;

    public ReadyBriefs(Home home, Publisher publisher) {
        this.root = home.path(HomeFile.READY_BRIEFS);
        this.publisher = publisher.withoutForcing();
    }

    /** The brief for a conversation that starts in that folder, chosen as {@code Handoffs#latest} does. Its text may be empty. */
    public Optional<Ready> find(Path folder, ClientId client) throws IOException {
        WorkTree workTree = WorkTree.of(folder);
        CacheFile own = file(Checkout.of(folder).key());
        CacheFile.In in =
                (Files.exists(own.path()) ? own : file(ANY_OTHER_FOLDER)).read().orElse(null);
        if (in == null) {
            return Optional.empty();
        }
        Map<Premise, Boolean> checked = new HashMap<>();
        Ready onBranch = null;
        for (int left = in.integer(); left > 0; left--) {
            var ready = new Ready(
                    in.text(),
                    in.text(),
                    in.integer() == 1 ? in.text() : null,
                    Instant.ofEpochMilli(in.longInteger()),
                    in.integer(),
                    in.texts(),
                    in.texts(),
                    in.text(),
                    readPremises(in));
            boolean anywhere = ready.folder().isEmpty();
            if ((anywhere || workTree.hosted(ready.folder(), ready.branch()))
                    && ready.holdsIn(folder, client, checked)) {
                return Optional.of(anywhere && onBranch != null ? onBranch : ready);
            }
            if (onBranch == null && workTree.isOn(ready.branch()) && ready.holdsIn(folder, client, checked)) {
                onBranch = ready;
            }
        }
        return Optional.empty();
    }

    /**
     * Replaces a project's briefs. The first that fits a folder is the one that is given.
     *
     * @param name the {@link Checkout#key} of the folders that they are for
     */
    public void store(String name, List<Ready> briefs) throws IOException {
        file(name).write(publisher, out -> {
            out.integer(briefs.size());
            for (Ready ready : briefs) {
                out.text(ready.project());
                out.text(ready.folder());
                out.integer(ready.branch() == null ? 0 : 1);
                if (ready.branch() != null) {
                    out.text(ready.branch());
                }
                out.longInteger(ready.handedOff().toEpochMilli());
                out.integer(ready.tokens());
                out.texts(ready.items());
                out.texts(ready.covered());
                out.text(ready.text());
                out.integer(ready.premises().size());
                ready.premises().forEach(premise -> premise.write(out));
            }
        });
    }

    public void keepOnly(Collection<String> names) throws IOException {
        Set<Path> kept = names.stream().map(name -> file(name).path()).collect(Collectors.toSet());
        for (Path file : Folders.list(root)) {
            if (!kept.contains(file)) {
                publisher.delete(file);
            }
        }
    }

    private static List<Premise> readPremises(CacheFile.In in) {
        List<Premise> premises = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            premises.add(Premise.read(in));
        }
        return premises;
    }

    /** Briefs that were redacted by other rules have another origin, so they are not found. */
    private CacheFile file(String name) {
        return new CacheFile(
                root.resolve(FileNames.safe(name) + "-" + Integer.toHexString(name.hashCode())),
                "1/" + RulesVersion.CURRENT);
    }
}
