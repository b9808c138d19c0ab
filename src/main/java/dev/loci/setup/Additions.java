package dev.loci.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.disk.SettingsFile;
import dev.loci.disk.Splicer;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes and undoes {@link Addition}s, and keeps a list of their files in {@code state/additions.json}. */
public final class Additions {
    /** What an addition gives the tool. */
    public enum Kind {
        SERVER,
        SKILL,
        RULES,
        PLUGIN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What setup does about an addition. */
    public enum Change {
        ADD,
        UPDATE,
        PRESENT,
        /** Something of the user's has its name, and stays. */
        TAKEN,
        REFUSED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One file's part in a setup. Its JSON is a promise to scripts. */
    public record Step(
            String client,
            @JsonIgnore String title,
            Kind kind,
            String path,
            Change change,
            @Nullable String backup,
            @Nullable String problem) {}

    /** @param sha256 of the text, if Loci wrote all of it; such a file needs no backup for as long as it stays so */
    record Touched(Addition.Format format, @Nullable String sha256) {}

    /** @param files by their paths */
    record Stored(Map<String, Touched> files) {
        Stored {
            requireNonNull(files, "the list of files is missing");
        }
    }

    private final Home home;
    private final Publisher publisher;

    Additions(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /** A file that cannot be edited costs only its own addition. */
    Step make(Addition addition, boolean write) {
        try {
            var file = new SettingsFile(addition.file());
            Splicer splicer = addition.format().splicer();
            String text = file.text();
            try {
                if (splicer.isTaken(text)) {
                    return step(addition, Change.TAKEN, null, null);
                }
                String edited = splicer.with(text, addition.part());
                Change change = edited.equals(text)
                        ? Change.PRESENT
                        : splicer.without(text).equals(text) ? Change.ADD : Change.UPDATE;
                return step(
                        addition,
                        change,
                        write
                                ? save(file, addition.format(), edited)
                                        .map(Path::toString)
                                        .orElse(null)
                                : null,
                        null);
            } catch (Splicer.Unfit e) {
                throw file.refusal(LociException.describe(e));
            }
        } catch (LociException | IOException e) {
            return step(addition, Change.REFUSED, null, LociException.describe(e));
        }
    }

    /** Whether setup has put this into its file. An unreadable list is for the next setup to report. */
    boolean wasMade(Addition addition) {
        try {
            return touched().containsKey(addition.file().toString());
        } catch (LociException | IOException e) {
            return false;
        }
    }

    /** The file is listed before it is written, so that uninstall finds it after any crash. */
    private Optional<Path> save(SettingsFile file, Addition.Format format, String edited) throws IOException {
        boolean allOurs = file.text().isEmpty() || isAllOurs(file);
        boolean changed = !edited.equals(file.text());
        if (changed || !touched().containsKey(file.path().toString())) {
            list(
                    file.path(),
                    new Touched(format, allOurs || format == Addition.Format.OWN_FILE ? Hashes.sha256(edited) : null));
        }
        return changed ? file.save(edited, !allOurs, publisher) : Optional.empty();
    }

    /**
     * Takes Loci's parts out of every listed file, and of these others.
     *
     * @return the files that changed
     */
    List<String> undo(List<Addition> usual, List<Problem> problems) throws IOException {
        var formats = new LinkedHashMap<Path, Addition.Format>();
        usual.forEach(addition -> formats.put(addition.file(), addition.format()));
        touched().forEach((path, touched) -> formats.put(Path.of(path), touched.format()));
        var changed = new ArrayList<String>();
        for (Map.Entry<Path, Addition.Format> each : formats.entrySet()) {
            try {
                if (mentionsLoci(each.getKey())
                        && undo(new SettingsFile(each.getKey()), each.getValue().splicer())) {
                    changed.add(each.getKey().toString());
                }
                list(each.getKey(), null);
            } catch (LociException | IOException e) {
                problems.add(new Problem(
                        LociException.describe(e),
                        "Correct %s and run `loci uninstall` again.".formatted(each.getKey())));
            }
        }
        return changed;
    }

    /** A file that holds nothing of ours is none of our business, however broken it is. */
    private static boolean mentionsLoci(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.readString(file, ISO_8859_1).contains("loci");
    }

    private boolean undo(SettingsFile file, Splicer splicer) throws IOException {
        String edited;
        try {
            edited = splicer.without(file.text());
        } catch (Splicer.Unfit e) {
            throw file.refusal(LociException.describe(e));
        }
        if (edited.equals(file.text())) {
            return false;
        }
        // The backups of a file of our own are the only copies of what the user wrote into it.
        boolean ownFile = splicer instanceof OwnFile;
        if (ownFile && !isAllOurs(file)) {
            file.backUp(publisher);
        }
        if (!edited.isEmpty() || Files.isSymbolicLink(file.path())) {
            file.save(edited.isEmpty() && splicer instanceof JsonServer ? "{}\n" : edited, false, publisher);
        } else {
            publisher.delete(file.path());
        }
        if (!ownFile) {
            file.deleteBackups(publisher);
        }
        Path folder = requireNonNull(file.path().getParent());
        if (file.path().endsWith(Skills.FILE) && Folders.list(folder).isEmpty()) {
            Folders.deleteTree(folder);
        }
        return true;
    }

    private boolean isAllOurs(SettingsFile file) throws IOException {
        Touched touched = touched().get(file.path().toString());
        return touched != null && Hashes.sha256(file.text()).equals(touched.sha256());
    }

    /** @param touched null to take the file off the list */
    private void list(Path file, @Nullable Touched touched) throws IOException {
        if (touched == null && !touched().containsKey(file.toString())) {
            return;
        }
        try (var _ = Lock.acquire(home.create().lock("additions"))) {
            var files = new LinkedHashMap<>(touched());
            files.compute(file.toString(), (_, _) -> touched);
            Json.write(publisher, listFile(), new Stored(files));
        }
    }

    private Map<String, Touched> touched() throws IOException {
        return Json.read(listFile(), Stored.class).map(Stored::files).orElse(Map.of());
    }

    private Path listFile() {
        return home.path(HomeFile.ADDITIONS);
    }

    private static Step step(Addition addition, Change change, @Nullable String backup, @Nullable String problem) {
        return new Step(
                addition.client(),
                addition.title(),
                addition.kind(),
                addition.file().toString(),
                change,
                backup,
                problem);
    }
}
