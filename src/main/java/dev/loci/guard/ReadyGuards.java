package dev.loci.guard;

import dev.loci.disk.CacheFile;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.injection.Premise;
import dev.loci.model.Guard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The guards that are on, written ahead in a form that a hook can read, with what that form rests on.
 *
 * @param approvals the stamp of the file that says which are on
 * @param store the memories' folder
 * @param circumstances the stamp of all else that decides where and whether a rule holds
 * @param goodUntil when the next memory begins or ends, in milliseconds
 */
public record ReadyGuards(long approvals, String store, long circumstances, long goodUntil, List<Ready> guards) {
    /**
     * One guard.
     *
     * @param keys those of the checkouts in which it holds; none while its rule does not
     */
    public record Ready(Guard guard, List<String> keys, String grounds) {}

    public static long approvals(Home home) throws IOException {
        return stamp(home, HomeFile.GUARDS);
    }

    public static long circumstances(Home home, Path store) throws IOException {
        return (Premise.ofMemories(store).stamp() * 31 + stamp(home, HomeFile.PROJECTS)) * 31
                + stamp(home, HomeFile.SETTINGS);
    }

    /** Nothing if they are missing or torn, or other guards are on by now. */
    static Optional<ReadyGuards> read(Home home) throws IOException {
        CacheFile.In in = file(home).read().orElse(null);
        if (in == null) {
            return Optional.empty();
        }
        var ready = new ReadyGuards(in.longInteger(), in.text(), in.longInteger(), in.longInteger(), new ArrayList<>());
        for (int left = in.integer(); left > 0; left--) {
            var guard = new Guard(in.texts(), in.texts(), in.integer() == 1 ? Guard.Action.ASK : Guard.Action.STOP);
            ready.guards.add(new Ready(guard, in.texts(), in.text()));
        }
        return ready.approvals == approvals(home) ? Optional.of(ready) : Optional.empty();
    }

    /** It looks at every memory's file, so it is asked only once a call matches. */
    boolean areCurrent(Home home, long now) throws IOException {
        return now < goodUntil && circumstances == circumstances(home, Path.of(store));
    }

    public void write(Home home, Publisher publisher) throws IOException {
        file(home).write(publisher, out -> {
            out.longInteger(approvals);
            out.text(store);
            out.longInteger(circumstances);
            out.longInteger(goodUntil);
            out.integer(guards.size());
            for (Ready ready : guards) {
                out.texts(ready.guard.commands());
                out.texts(ready.guard.paths());
                out.integer(ready.guard.action() == Guard.Action.ASK ? 1 : 0);
                out.texts(ready.keys);
                out.text(ready.grounds);
            }
        });
    }

    private static long stamp(Home home, HomeFile file) throws IOException {
        return FileStamp.of(home.path(file)).map(FileStamp::hash).orElse(0L);
    }

    private static CacheFile file(Home home) {
        return new CacheFile(home.path(HomeFile.READY_GUARDS), "1");
    }
}
