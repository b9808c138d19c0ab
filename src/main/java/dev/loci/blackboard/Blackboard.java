package dev.loci.blackboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.memory.Layout;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.redact.Redactor;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import dev.loci.text.Words;
import dev.loci.time.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A project's notes, one file for each topic. Reading changes nothing. Each write moves what has expired or is done to
 * {@code .archive} in the same folder, which keeps the files short and loses nothing.
 */
public final class Blackboard {
    private static final String FOLDER = ".blackboard";
    private static final int LONGEST_NOTE = 20_000;

    private final MemoryStore store;
    private final String folder;

    private final List<String> boards;

    /** Notes are posted to the first of the project's wings. */
    public Blackboard(MemoryStore store, List<Wing> wings) {
        this.store = store;
        this.boards = Stream.concat(wings.stream().map(wing -> Layout.folder(wing) + "/" + FOLDER), Stream.of(FOLDER))
                .toList();
        this.folder = boards.getFirst();
    }

    /** The file's name for a topic as typed. */
    public static String topic(String typed) {
        return switch (Words.slug(typed)) {
            case "task", "tasks" -> "active-tasks";
            case "blocker" -> "blockers";
            case "handoff", "handoffs", "note", "notes" -> "session-notes";
            case String other
            when other.isEmpty() || other.length() > 60 ->
                throw LociException.usage(
                        "A topic is a short name in Latin letters, such as task, blocker or handoff.");
            case String other -> other;
        };
    }

    /** The live notes, oldest first, with those of the store's own board, which every project sees. */
    public List<Note> notes() throws IOException {
        var notes = new ArrayList<Note>();
        for (String file : files()) {
            notes.addAll(read(file));
        }
        Instant now = store.now();
        return notes.stream()
                .filter(note -> note.isLive(now))
                .sorted(Comparator.comparing(Note::time))
                .toList();
    }

    /** Posting the same words again renews the note. */
    public Note post(String typedTopic, String text, String session, Duration lifetime) throws IOException {
        if (text.isBlank() || text.length() > LONGEST_NOTE) {
            throw LociException.usage(
                    "A note holds between 1 and %d characters. Nothing was posted.".formatted(LONGEST_NOTE));
        }
        String topic = topic(typedTopic);
        String status = topic.equals("blockers") ? "blocked" : topic.equals("session-notes") ? "handed-off" : "active";
        Instant now = store.now();
        var note = new Note(
                topic,
                Texts.oneLine(session, 100),
                now,
                now.plus(lifetime),
                status,
                Redactor.redact(SavedText.withUnixLineEnds(text)).strip());
        try (var _ = lock()) {
            String file = folder + "/" + topic + ".md";
            List<Note> notes = read(file);
            notes.removeIf(other -> other.id().equals(note.id()));
            notes.add(note);
            write(file, notes);
        }
        return note;
    }

    public Note complete(String idStart) throws IOException {
        try (var _ = lock()) {
            List<Note> fitting = notes().stream()
                    .filter(note -> note.id().startsWith(idStart))
                    .toList();
            if (fitting.isEmpty()) {
                throw LociException.notFound("No note on the blackboard has the id '%s'.".formatted(idStart));
            }
            if (fitting.stream().map(Note::id).distinct().count() > 1) {
                throw LociException.usage("'%s' fits several notes. Give more of the id.".formatted(idStart));
            }
            Note note = fitting.getFirst();
            var done = new Note(note.topic(), note.session(), note.time(), note.until(), Note.COMPLETED, note.text());
            for (String file : files()) {
                List<Note> notes = read(file);
                if (Collections.replaceAll(notes, note, done)) {
                    write(file, notes);
                }
            }
            return done;
        }
    }

    /** Is given a file's path in the store and its bytes, before the file is deleted. */
    @FunctionalInterface
    public interface Keeper {
        void keep(String path, byte[] content) throws IOException;
    }

    /** Whether the project has no notes of its own, not even archived ones. */
    public boolean isEmpty() throws IOException {
        return ownFiles().isEmpty();
    }

    /** Deletes the project's files, archived ones too, but for those that hold only notes from after that time. */
    public void clear(Instant time, Keeper keeper) throws IOException {
        try (var _ = lock()) {
            for (Path file : ownFiles()) {
                byte[] content = Files.readAllBytes(file);
                List<Note> notes = Note.parse(
                        "",
                        SavedText.glance(content),
                        Files.getLastModifiedTime(file).toInstant());
                if (notes.isEmpty()
                        || notes.stream().anyMatch(note -> !note.time().isAfter(time))) {
                    keeper.keep(store.root().relativize(file).toString().replace('\\', '/'), content);
                    store.publisher().delete(file);
                }
            }
        }
    }

    /** Brings back what {@link #clear} took, ahead of the notes posted since. */
    public void putBack(String path, byte[] bytes) throws IOException {
        try (var _ = lock()) {
            String content = SavedText.glance(bytes);
            Path file = store.writable(path);
            String since = textOf(file);
            if (!since.contains(content)) {
                store.publisher()
                        .publish(file, since.isEmpty() ? bytes : (content + "\n---\n" + since).getBytes(UTF_8));
            }
        }
    }

    private List<Path> ownFiles() throws IOException {
        return Folders.files(store.root().resolve(folder)).stream()
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                .toList();
    }

    private Lock lock() throws IOException {
        return Lock.acquire(store.home().create().lock("blackboard"));
    }

    private List<String> files() throws IOException {
        var files = new ArrayList<String>();
        for (String board : boards) {
            for (Path file : Folders.list(store.root().resolve(board))) {
                if (file.toString().endsWith(".md") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    files.add(board + "/" + file.getFileName());
                }
            }
        }
        return files;
    }

    private List<Note> read(String path) throws IOException {
        Path file = store.root().resolve(path);
        return Files.exists(file)
                ? Note.parse(
                        Layout.fileNameOf(path).replaceFirst("\\.md$", ""),
                        textOf(file),
                        Files.getLastModifiedTime(file).toInstant())
                : new ArrayList<>();
    }

    private static String textOf(Path file) throws IOException {
        try {
            return Files.exists(file) ? SavedText.read(file).text() : "";
        } catch (Malformed e) {
            throw LociException.damage(e.in(file) + ". Mend or remove it.");
        }
    }

    private void write(String path, List<Note> notes) throws IOException {
        Instant now = store.now();
        String over = markdown(notes.stream().filter(note -> !note.isLive(now)));
        if (!over.isEmpty()) {
            Path archive = store.writable(
                    path.replaceFirst("([^/]+)\\.md$", Layout.ARCHIVE + "/$1-" + Times.day(now) + ".md"));
            String earlier = Files.exists(archive) ? SavedText.glance(Files.readAllBytes(archive)) : "";
            store.publisher().publish(archive, (earlier + over).getBytes(UTF_8));
        }
        store.publisher()
                .publish(
                        store.writable(path),
                        markdown(notes.stream().filter(note -> note.isLive(now)))
                                .getBytes(UTF_8));
    }

    private static String markdown(Stream<Note> notes) {
        return notes.map(Note::toMarkdown).collect(Collectors.joining());
    }
}
