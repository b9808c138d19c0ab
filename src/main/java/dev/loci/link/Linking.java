package dev.loci.link;

import static java.util.Objects.requireNonNull;

import dev.loci.capture.Capture;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.OwnerOnly;
import dev.loci.forget.Forgetting;
import dev.loci.home.Caller;
import dev.loci.home.ChildProgram;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.SearchPath;
import dev.loci.index.View;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Reviews;
import dev.loci.model.LociException;
import dev.loci.stores.Stores;
import dev.loci.vault.Tombstones;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Linking this computer to a place, and the rounds that keep it the same as the others there. */
public final class Linking {
    /** How many of a place's parcels are tried before a key counts as wrong. Some may still be arriving. */
    private static final int KEY_TRIALS = 20;

    /** A computer that has written to the place. Its JSON is a promise to scripts. */
    public record Computer(String name, Instant lastHeard) {}

    /**
     * The link as of the last round. Its JSON is a promise to scripts.
     *
     * @param name this computer's
     * @param problem why the last round failed, if it did
     */
    public record State(
            String place,
            String name,
            List<Computer> computers,
            @Nullable String problem) {}

    /**
     * What a round did. Its JSON is a promise to scripts.
     *
     * @param forgot whether something that was forgotten elsewhere was forgotten here
     * @param incomplete files in the place that could not be read yet
     */
    public record Exchanged(
            int originalsTaken,
            int changesTaken,
            boolean forgot,
            int originalsSent,
            long bytesSent,
            int changesSent,
            int incomplete) {
        public boolean tookAnything() {
            return originalsTaken > 0 || changesTaken > 0 || forgot;
        }
    }

    /** A link that has been checked, and is not made yet. */
    public static final class Offer {
        private final LinkFile link;
        private final boolean startsPlace;
        private final boolean makesKey;

        private Offer(LinkFile link, boolean startsPlace, boolean makesKey) {
            this.link = link;
            this.startsPlace = startsPlace;
            this.makesKey = makesKey;
        }

        public String place() {
            return link.shownPlace();
        }

        public Optional<String> newKey() {
            return makesKey ? Optional.of(link.key()) : Optional.empty();
        }
    }

    /** Runs forgetting while nothing else in a worker holds on to what goes. */
    @FunctionalInterface
    public interface Quiet {
        void during(Capture.Work forgetting) throws IOException;
    }

    private final Stores stores;
    private final Home home;
    private final Capture capture;
    private final Forgetting forgetting;
    private final Decisions decisions;

    public Linking(Stores stores, Capture capture, Forgetting forgetting, Decisions decisions) {
        this.stores = stores;
        this.home = stores.home();
        this.capture = capture;
        this.forgetting = forgetting;
        this.decisions = decisions;
    }

    public boolean isLinked() {
        return Files.exists(home.path(HomeFile.LINK));
    }

    /** It does not reach for the place. */
    public Optional<State> state() throws IOException {
        var known = new Known(home, stores.publisher());
        return LinkFile.of(home)
                .map(link -> new State(
                        link.shownPlace(),
                        link.name(),
                        known.computers.entrySet().stream()
                                .filter(each -> !each.getKey().equals(link.computer()))
                                .map(Map.Entry::getValue)
                                .sorted(Comparator.comparing(Computer::name))
                                .toList(),
                        known.problem));
    }

    public String key() throws IOException {
        return required().key();
    }

    /** Checks the place and the key, and changes nothing. A computer that is linked already keeps its key unless it is given another. */
    public Offer offer(Caller caller, String typed, @Nullable String givenKey, @Nullable String name)
            throws IOException {
        Environment environment = caller.environment();
        String place = Depot.REMOTE.matcher(typed).matches() ? typed : folder(typed, environment);
        Optional<LinkFile> before = LinkFile.of(home);
        Optional<String> key = Optional.ofNullable(givenKey)
                .map(text -> text.strip().toLowerCase(Locale.ROOT))
                .or(() -> before.map(LinkFile::key));
        var link = new LinkFile(
                place,
                key.orElseGet(Seal::newKey),
                before.map(LinkFile::computer).orElseGet(Hashes::randomHex),
                name != null ? name : before.isPresent() ? before.get().name() : hostName(environment));
        var seal = new Seal(link.key());
        Depot depot = Depot.at(place, stores, environment);
        // Tidying ends before the lock does, or it could take the files of a round that has just begun.
        try (var _ = lock();
                Closeable _ = () -> depot.tidy(link.computer())) {
            List<String> smallest = depot.list().entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .limit(KEY_TRIALS)
                    .toList();
            if (smallest.isEmpty() && givenKey != null) {
                throw LociException.usage(
                        "%s holds nothing of Loci's, so nothing was linked. Check its name, or wait until it has been carried here. The first computer links without --key."
                                .formatted(link.shownPlace()));
            }
            if (!smallest.isEmpty() && (key.isEmpty() || !opensAny(seal, depot, smallest))) {
                throw LociException.usage((givenKey == null
                                        ? "Another computer has linked %s. Give its key with --key -."
                                        : "That key does not open %s, so nothing was linked.")
                                .formatted(link.shownPlace())
                        + " `loci link --show-key` prints the key on a linked computer.");
            }
            return new Offer(link, smallest.isEmpty(), key.isEmpty());
        }
    }

    /** From now on the computer is linked. The first round is the caller's to run. */
    public void accept(Caller caller, Offer offer) throws IOException {
        try (var _ = lock()) {
            Path file = home.path(HomeFile.LINK);
            OwnerOnly.createFolder(requireNonNull(file.getParent()));
            Json.write(stores.publisher(), file, offer.link);
            if (offer.startsPlace) {
                Round round = begin(caller, offer.link);
                round.known().parcels.clear();
                new Sending(round, stores.vault().tombstones()).announce();
            }
        }
    }

    /** What is here and in the place stays. False if there was no link. */
    public boolean unlink() throws IOException {
        try (var _ = lock()) {
            boolean linked = isLinked();
            stores.publisher().delete(home.path(HomeFile.LINK));
            Folders.deleteTree(requireNonNull(home.path(HomeFile.LINK).getParent()));
            return linked;
        }
    }

    /** Takes in what is new in the place, and sends what it lacks. It can be cut short anywhere. */
    public Exchanged exchange(Caller caller, Quiet quiet) throws IOException {
        try (var _ = lock()) {
            Round round = begin(caller, required());
            try {
                round.known().problem = null;
                return exchange(round, quiet);
            } catch (IOException | UncheckedIOException | LociException e) {
                var known = new Known(home, stores.publisher());
                known.problem = LociException.describe(e);
                known.save();
                throw e;
            } finally {
                round.depot().tidy(round.link().computer());
            }
        }
    }

    private Exchanged exchange(Round round, Quiet quiet) throws IOException {
        Caller caller = round.caller();
        Map<String, Long> listed = round.depot().list();
        long exclusions = round.homebound().basis();
        long refusals = round.known().parcels.values().stream()
                        .anyMatch(note -> note.leftOutUnder() != null && !note.hasPieces())
                ? round.facts().basis()
                : 0;
        round.known().parcels.entrySet().removeIf(parcel -> {
            Known.Note note = parcel.getValue();
            return !Long.valueOf(note.size()).equals(listed.get(parcel.getKey()))
                    || (note.leftOutUnder() != null
                            && note.leftOutUnder() != (note.hasPieces() ? exclusions : refusals))
                    || (round.facts().startsAnew() && !note.hasPieces());
        });
        var receiving = new Receiving(round, listed);
        receiving.look();
        if (!receiving.canReadAny()) {
            throw LociException.failure((listed.isEmpty()
                            ? "%s holds nothing of Loci's, so nothing was exchanged. Is it mounted? `loci link PLACE` fills a place anew."
                            : "This computer's key opens nothing in %s, so nothing was exchanged. `loci link PLACE --key -` takes another.")
                    .formatted(round.link().shownPlace()));
        }
        Tombstones ours = stores.vault().tombstones();
        boolean forgets = ours.and(receiving.forgotten()).digest() != ours.digest();
        if (forgets) {
            quiet.during(() -> forgetting.adopt(caller, receiving.forgotten()));
        }
        round.known().save();
        Receiving.Received received = receiving.take();
        if (received.originals() > 0) {
            capture.catchUp(Capture.PATIENT, caller.progress())
                    .totals()
                    .problems()
                    .forEach(caller.warnings());
        }
        Set<String> broken = received.unreadable().stream()
                .filter(name -> name.startsWith(round.link().computer()))
                .collect(Collectors.toSet());
        Tombstones tombstones = stores.vault().tombstones();
        // A forget that has written these and is still erasing must end first, or old bytes would be sent as clean.
        forgetting.catchUp(caller, Capture.PATIENT);
        Sending.Sent sent = new Sending(round, tombstones).run(broken, excludedEntries(round)::contains);
        return new Exchanged(
                received.originals(),
                received.facts(),
                forgets,
                sent.originals(),
                sent.bytes(),
                sent.facts(),
                received.unreadable().size() - broken.size());
    }

    /** A review can hold the person's words about an entry. */
    private Set<String> excludedEntries(Round round) throws IOException {
        if (round.homebound().isEmpty()
                || new Reviews(home, stores.publisher()).all().isEmpty()) {
            return Set.of();
        }
        try (View view = stores.views().asItIs()) {
            return decisions.ledgers(round.caller(), view).all(null).stream()
                    .filter(entry -> round.homebound().covers(entry.project()))
                    .map(Decision::id)
                    .collect(Collectors.toSet());
        }
    }

    private Round begin(Caller caller, LinkFile link) throws IOException {
        var homebound = new Homebound(stores.vault(), stores.register().read());
        return new Round(
                caller,
                stores,
                capture,
                link,
                Depot.at(link.place(), stores, caller.environment()),
                new Seal(link.key()),
                new Known(home, stores.publisher()),
                homebound,
                new Facts(stores.memories().store(caller), stores.vault(), homebound, link.computer()));
    }

    private static boolean opensAny(Seal seal, Depot depot, List<String> names) throws IOException {
        Path folder = depot.fetch(names);
        for (String name : names) {
            try (var reader = new Parcel.Reader(seal, folder, name)) {
                Parcel _ = reader.contents();
                return true;
            } catch (Parcel.Unreadable e) {
                // The next may have arrived whole.
            }
        }
        return false;
    }

    private String folder(String typed, Environment environment) {
        Path folder = environment.resolve(typed).normalize();
        if (folder.startsWith(home.root()) || Files.isRegularFile(folder)) {
            throw LociException.usage("%s is %s. Name a folder that your other computers reach."
                    .formatted(folder, Files.isRegularFile(folder) ? "a file" : "inside Loci's home"));
        }
        return folder.toString();
    }

    /** Java's own way to the name asks a name server. */
    private static String hostName(Environment environment) throws IOException {
        Optional<Path> program = SearchPath.find(environment, "hostname");
        String name = program.isEmpty()
                ? ""
                : ChildProgram.run(
                                "Naming this computer",
                                List.of(program.get().toString()),
                                environment.variables(),
                                environment.workingFolder(),
                                Duration.ofSeconds(10))
                        .out();
        return name.isEmpty() ? environment.platform().toString().toLowerCase(Locale.ROOT) : name;
    }

    private LinkFile required() throws IOException {
        return LinkFile.of(home)
                .orElseThrow(() -> LociException.notFound("This computer is not linked. `loci link PLACE` links it."));
    }

    private Lock lock() throws IOException {
        return Lock.acquire(home.create().lock("link"));
    }
}
