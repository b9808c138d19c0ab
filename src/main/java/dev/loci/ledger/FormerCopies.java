package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.memory.Backing;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.Edits;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Upgrades a home in which Loci had saved ledger entries and slow fixes as unreviewed memories. A copy that nobody touched
 * goes, since its entry or fix is still there. An edited one becomes the person's own, and a deleted one is not suggested again.
 */
final class FormerCopies {
    private static final Pattern DECISION =
            Pattern.compile("(.+)\n\nThe person (?:stated|accepted|rejected) this on [\\d-]+\\.");
    private static final Pattern FIX = Pattern.compile(
            "This failed:\n\n    (?:.+\n)+\n(?:What changed:\n\n(?:- .+\n)+\n)?After \\d+ minutes this passed:\n\n    .+(?:\n.+)*");

    /** The ids of the copies that were made, each with its session's. */
    record Made(Map<String, String> memories) {
        Made {
            memories = Map.copyOf(requireNonNull(memories, "the memories are missing"));
        }
    }

    private FormerCopies() {}

    static boolean areListedIn(Home home) {
        return Files.exists(home.path(HomeFile.LESSONS));
    }

    /** Every step can be repeated, and the list goes last. */
    static void remove(MemoryStore store) throws IOException {
        Path list = store.home().path(HomeFile.LESSONS);
        store.change(transaction -> {
            Snapshot snapshot = transaction.snapshot();
            Optional<Made> made = Json.read(list, Made.class);
            if (made.isPresent()) {
                var reviews = new Reviews(store.home(), store.publisher());
                for (String id : made.get().memories().keySet()) {
                    if (snapshot.withId(id).isEmpty() && !snapshot.memories().isEmpty()) {
                        reviews.record(id, new Review(Review.Verdict.DROPPED, store.now(), null, null, null));
                    }
                }
                // After a crash, the copies that go below must not look like those that the person deleted.
                Json.write(store.publisher(), list, new Made(Map.of()));
            }
            for (Memory copy :
                    snapshot.memories().stream().filter(FormerCopies::isCopy).toList()) {
                if (isUntouched(copy, store.open(copy))) {
                    transaction.delete(copy);
                } else {
                    new Edits(transaction)
                            .change(copy, List.of(new Change.Unreviewed(false), new Change.Personal(true)));
                }
            }
            transaction.commit("Withdraw a memory");
            store.publisher().delete(list);
            return list;
        });
    }

    /** Nothing else is unreviewed, cites a conversation and is not an agent's. */
    private static boolean isCopy(Memory memory) {
        return memory.is(Memory.Mark.UNREVIEWED)
                && !memory.is(Memory.Mark.ARCHIVED)
                && !memory.cited().isEmpty()
                && memory.backing() == Backing.PERSON;
    }

    /** An edit by hand leaves the time as it was, so the text must have its first shape too. */
    private static boolean isUntouched(Memory copy, MifFile file) {
        String text = file.text().strip();
        Matcher decision = DECISION.matcher(text);
        return copy.dates().modified().equals(copy.dates().created())
                && (decision.matches()
                        ? Texts.oneLine(decision.group(1), 100).equals(copy.title())
                        : FIX.matcher(text).matches());
    }
}
