package dev.loci.cli.forget;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.forget.Forgetting;
import dev.loci.forget.HomeScan;
import dev.loci.forget.Place;
import dev.loci.vault.Tombstone;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what {@code forget} would do and has done. It never prints a text that is being forgotten. */
final class ForgetPrinter {
    private static final int MOST_LINES = 30;

    /** A promise to scripts. */
    record Result(
            boolean forgotten,
            List<Forgetting.Item> items,
            List<Forgetting.Item> forks,
            List<Place> places,
            @Nullable Instant restorableUntil,
            @Nullable HomeScan scan,
            List<Place> beyondReach) {}

    private final Invocation invocation;
    private final boolean json;

    ForgetPrinter(Invocation invocation, boolean json) {
        this.invocation = invocation;
        this.json = json;
    }

    /** It is the result of a dry run, and otherwise leads up to a question. */
    void preview(Forgetting.Plan plan, boolean asResult) throws IOException {
        List<String> lines = new ArrayList<>();
        if (!plan.isAboutText()) {
            lines.add("This forgets " + counted(plan.tombstones().items()) + ":");
            lines.addAll(listed(plan.items()));
            lines.addAll(forks(plan));
        } else if (plan.places().isEmpty()) {
            lines.add("The text is not stored. Forgetting it keeps it from being stored later.");
        } else {
            lines.add("This overwrites the text in what is stored of %s, and in all that is derived from it:"
                    .formatted(Wording.count(plan.places().size(), "file")));
            lines.addAll(indented(plan.places().stream()
                    .map(place -> List.of(Wording.count(place.count(), "time"), place.path()))
                    .toList()));
        }
        for (String line : lines) {
            if (asResult && !json) {
                print(line);
            } else {
                invocation.terminal().tell(Terminal.plain(line));
            }
        }
    }

    void unchanged(Forgetting.Plan plan) throws IOException {
        if (json) {
            invocation
                    .terminal()
                    .printJson(new Result(false, plan.items(), plan.forks(), plan.places(), null, null, List.of()));
        } else {
            print("Nothing was forgotten.");
        }
    }

    void done(Forgetting.Plan plan, Forgetting.Outcome outcome) throws IOException {
        Instant until = plan.tombstones().items().stream()
                .filter(item -> item.state() == Tombstone.State.BINNED)
                .map(item -> item.time().plus(Tombstone.GRACE))
                .findFirst()
                .orElse(null);
        HomeScan scan = outcome.scan();
        if (json) {
            invocation
                    .terminal()
                    .printJson(new Result(
                            true, plan.items(), plan.forks(), plan.places(), until, scan, outcome.beyondReach()));
            return;
        }
        print(
                plan.isAboutText()
                        ? "Forgot the text."
                        : "Forgot " + counted(plan.tombstones().items()) + ".");
        if (until != null) {
            print("Until %s the same options with --undo bring it back from the bin, and with --now erase it."
                    .formatted(Wording.minute(until, invocation.environment())));
        }
        print("Scanned %s (%s), decompressed: %s"
                .formatted(
                        Wording.count(scan.files(), "file"),
                        Wording.size(scan.bytes()),
                        !scan.found().isEmpty()
                                ? "look at these."
                                : !plan.forks().isEmpty() && until != null
                                        ? "no other file names it."
                                        : until == null ? "it is in none of them." : "it is nowhere but in the bin."));
        print(scan.found());
        for (String line : forks(plan)) {
            print(line);
        }
        if (!outcome.beyondReach().isEmpty()) {
            print("Beyond Loci's reach:");
            print(outcome.beyondReach());
        }
        print(
                "Backups and exports made earlier keep it. `loci backup create` on a backup's folder forgets it there too."
                        + (plan.isAboutText() ? " If it is a key, revoke it." : ""));
    }

    void list(List<Tombstone> forgotten) throws IOException {
        if (json) {
            invocation
                    .terminal()
                    .printJson(Map.of(
                            "items",
                            forgotten.stream().map(Tombstone::withoutTurns).toList()));
        } else if (forgotten.isEmpty()) {
            print("No session or memory has been forgotten.");
        } else {
            for (String line : Wording.table(forgotten.stream()
                    .map(item -> List.of(
                            item.kind().toString(),
                            item.id(),
                            item.project(),
                            item.state() == Tombstone.State.BINNED
                                    ? "in the bin until "
                                            + Wording.minute(
                                                    item.time().plus(Tombstone.GRACE), invocation.environment())
                                    : "erased"))
                    .toList())) {
                print(line);
            }
        }
    }

    void broughtBack(List<Tombstone> lifted) throws IOException {
        Map<Boolean, List<Tombstone>> byBin =
                lifted.stream().collect(Collectors.partitioningBy(item -> item.state() == Tombstone.State.BINNED));
        List<Tombstone> back = byBin.getOrDefault(true, List.of());
        List<Tombstone> erased = byBin.getOrDefault(false, List.of());
        if (json) {
            invocation.terminal().printJson(Map.of("brought_back", ids(back), "allowed_again", ids(erased)));
            return;
        }
        if (!back.isEmpty()) {
            print("Brought back " + counted(back) + ".");
        }
        if (!erased.isEmpty()) {
            print("Nothing is left of %s, but `loci import` may now take it in again.".formatted(counted(erased)));
        }
    }

    private static List<String> ids(List<Tombstone> tombstones) {
        return tombstones.stream().map(Tombstone::id).toList();
    }

    private static String counted(List<Tombstone> items) {
        return items.stream()
                .collect(Collectors.groupingBy(Tombstone::kind, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(kind -> kind.getKey() == Tombstone.Kind.MEMORY
                        ? MemoryWording.count(kind.getValue())
                        : Wording.count(kind.getValue(), kind.getKey().toString()))
                .collect(Collectors.joining(" and "));
    }

    private static List<String> forks(Forgetting.Plan plan) {
        List<String> lines = new ArrayList<>(listed(plan.forks()));
        if (!lines.isEmpty()) {
            lines.addFirst("These forks stay, without the turns that they copied:");
        }
        return lines;
    }

    private static List<String> listed(List<Forgetting.Item> items) {
        return indented(items.stream()
                .map(item -> List.of(item.kind().toString(), item.id(), item.project(), item.title()))
                .toList());
    }

    private void print(List<Place> places) throws IOException {
        for (String remedy : places.stream().map(Place::remedy).distinct().toList()) {
            for (String line : indented(places.stream()
                    .filter(place -> place.remedy().equals(remedy))
                    .map(place -> List.of(place.path()))
                    .toList())) {
                print(line);
            }
            print("    " + remedy);
        }
    }

    private static List<String> indented(List<List<String>> rows) {
        List<String> lines = new ArrayList<>();
        Wording.table(rows.stream().limit(MOST_LINES).toList()).forEach(line -> lines.add("  " + line));
        if (rows.size() > MOST_LINES) {
            lines.add("  and %d more, which --json lists".formatted(rows.size() - MOST_LINES));
        }
        return lines;
    }

    private void print(String line) throws IOException {
        invocation.terminal().print(Terminal.plain(line));
    }
}
