package dev.loci.guard;

import dev.loci.disk.FileStamp;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.injection.Premise;
import dev.loci.model.Guard;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
        try (var in =
                new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(home.path(HomeFile.READY_GUARDS))))) {
            var ready = new ReadyGuards(in.readLong(), in.readUTF(), in.readLong(), in.readLong(), new ArrayList<>());
            if (ready.approvals != approvals(home)) {
                return Optional.empty();
            }
            for (int left = in.readInt(); left > 0; left--) {
                var guard =
                        new Guard(readList(in), readList(in), in.readBoolean() ? Guard.Action.ASK : Guard.Action.STOP);
                ready.guards.add(new Ready(guard, readList(in), in.readUTF()));
            }
            return Optional.of(ready);
        } catch (NoSuchFileException | EOFException | UTFDataFormatException e) {
            return Optional.empty();
        }
    }

    /** It looks at every memory's file, so it is asked only once a call matches. */
    boolean areCurrent(Home home, long now) throws IOException {
        return now < goodUntil && circumstances == circumstances(home, Path.of(store));
    }

    public void write(Home home, Publisher publisher) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeLong(approvals);
        out.writeUTF(store);
        out.writeLong(circumstances);
        out.writeLong(goodUntil);
        out.writeInt(guards.size());
        for (Ready ready : guards) {
            writeList(out, ready.guard.commands());
            writeList(out, ready.guard.paths());
            out.writeBoolean(ready.guard.action() == Guard.Action.ASK);
            writeList(out, ready.keys);
            out.writeUTF(ready.grounds);
        }
        publisher.withoutForcing().publish(home.path(HomeFile.READY_GUARDS), bytes.toByteArray());
    }

    private static long stamp(Home home, HomeFile file) throws IOException {
        return FileStamp.of(home.path(file)).map(FileStamp::hash).orElse(0L);
    }

    private static List<String> readList(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    private static void writeList(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }
}
