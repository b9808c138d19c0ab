package dev.loci.curate;

import dev.loci.home.Caller;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.project.Scope;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The curator's proposals, carrying them out, and the health that follows from them. */
public final class Curation {
    /**
     * A finding as front ends show it. Its JSON is a promise to scripts.
     *
     * @param needsChoice whether a yes to everything leaves it out
     */
    public record Proposal(
            String id,
            Finding.Type type,
            String explanation,
            String proposal,
            boolean needsChoice,
            List<MemoryInfo> memories) {}

    /** What the curator found. Unreadable files are for a person to mend. */
    public record Examination(MemoryHealth health, List<Proposal> proposals, List<FileProblem> unreadable) {}

    /** A proposal that was carried out. There is no commit if only local memories changed. */
    public record Applied(
            String id, Finding.Type type, @Nullable String commit) {}

    /** Decides on each proposal in turn: nothing leaves it as it is. */
    @FunctionalInterface
    public interface Chooser {
        Optional<Remedies.Keep> choose(Proposal proposal) throws IOException;
    }

    private final MemoryAccess access;

    public Curation(MemoryAccess access) {
        this.access = access;
    }

    public Examination examine(Caller caller, Scope scope) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        List<Finding> findings = findings(look);
        return new Examination(
                health(look, findings),
                findings.stream().map(finding -> proposal(look, finding)).toList(),
                look.snapshot().problems());
    }

    public MemoryHealth health(Caller caller, Scope scope) throws IOException {
        return health(access.look(caller, scope, null));
    }

    /** The store is not locked while the chooser thinks. A proposal whose files changed meanwhile is passed over. */
    public List<Applied> apply(Caller caller, Scope scope, Chooser chooser) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, null);
        var applied = new ArrayList<Applied>();
        var changedHere = new HashSet<String>();
        for (Finding finding : findings(look)) {
            Optional<Remedies.Keep> keep = chooser.choose(proposal(look, finding));
            if (keep.isPresent()) {
                look.store().change(transaction -> {
                    List<Memory> stored = transaction.snapshot().memories();
                    List<Memory> now = finding.memories().stream()
                            .flatMap(seen -> stored.stream()
                                    .filter(memory -> memory.path().equals(seen.path())
                                            && (memory.version().equals(seen.version())
                                                    || changedHere.contains(seen.path()))))
                            .toList();
                    if (now.size() < finding.memories().size()) {
                        caller.warnings()
                                .accept("Proposal %s was passed over, because its files have changed."
                                        .formatted(finding.id()));
                        return false;
                    }
                    Optional<String> commit = new Remedies(transaction)
                            .apply(
                                    new Finding(finding.type(), now, finding.subjects(), finding.explanation()),
                                    keep.get());
                    now.forEach(memory -> changedHere.add(memory.path()));
                    return applied.add(new Applied(finding.id(), finding.type(), commit.orElse(null)));
                });
            }
        }
        return applied;
    }

    private static List<Finding> findings(MemoryAccess.Look look) {
        Viewpoint viewpoint = look.viewpoint();
        var checkouts = new HashMap<Wing, Path>();
        viewpoint.checkout().ifPresent(folder -> viewpoint.names().forEach(name -> checkouts.put(name, folder)));
        return Curator.examine(look.snapshot(), look::sees, look.time(), look.zone(), checkouts);
    }

    public static MemoryHealth health(MemoryAccess.Look look) {
        return health(look, findings(look));
    }

    private static MemoryHealth health(MemoryAccess.Look look, List<Finding> findings) {
        Snapshot snapshot = look.snapshot();
        long current = snapshot.memories().stream()
                .filter(memory -> look.sees(memory) && snapshot.holds(memory, look.time()))
                .count();
        return MemoryHealth.of((int) current, findings, snapshot.problems().size());
    }

    private static Proposal proposal(MemoryAccess.Look look, Finding finding) {
        Finding.Type type = finding.type();
        return new Proposal(
                finding.id(),
                type,
                finding.explanation(),
                type.proposal(),
                type.needsChoice(),
                finding.memories().stream().map(look::info).toList());
    }
}
