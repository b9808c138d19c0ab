package dev.loci.embed;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.model.LociException;
import dev.loci.text.Span;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The model that the settings choose, and its vectors. It is loaded when first needed. Threads may share it. */
public final class Embeddings implements Closeable {
    public static final Setting ENABLED =
            new Setting("embeddings", Setting.Type.SWITCH, "on", "Search by meaning as well as by keyword.");
    public static final Setting MODEL = new Setting(
            "embeddings.model",
            Setting.Type.FOLDER,
            "",
            "A folder with an ONNX embedding model, in place of the one that ships.");

    /** A question's vectors, and the sketches to compare them with. */
    public record Vectors(Probe probe, VectorStore store) {}

    /** What there is to work with. */
    public sealed interface State {}

    /** Turned off in the settings. */
    public record Off() implements State {}

    /** The model cannot be used, for this reason. */
    public record Failed(String reason) implements State {
        public String warning() {
            return "The embedding model cannot be used, so search is by keyword alone. " + reason;
        }
    }

    /** The model is chosen, and has not been needed yet. */
    public record Unloaded(Model model, VectorStore store) implements State {}

    /** Ready for use. */
    public record Loaded(Model model, VectorStore store, Encoder encoder) implements State {}

    private final Home home;
    private final Publisher publisher;
    private @Nullable Model chosen;
    private State state = new Off();
    private boolean closed;

    public Embeddings(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /** The folder that holds a {@link VectorStore} for each model that was ever used. */
    public Path vectorFolder() {
        return home.path(HomeFile.VECTORS);
    }

    /**
     * Follows the settings, and loads the model if a search could use it. The one that ships is of no use before
     * anything is embedded; a user's own is tried at once, so that they hear of a mistake.
     */
    public synchronized State forSearch() {
        return refresh(false);
    }

    /** Follows the settings, and loads the model. */
    public synchronized State forEncoding() {
        return refresh(true);
    }

    /** Begins to load the model while the caller opens the index, which takes about as long. */
    public void loadAhead() {
        Thread.ofPlatform().daemon().name("model").start(this::forSearch);
    }

    private State refresh(boolean needed) {
        try {
            Model wanted = closed ? null : wanted().orElse(null);
            if (wanted == null || chosen == null || !wanted.name().equals(chosen.name()) || hasMoved(wanted)) {
                unload();
                chosen = wanted;
                state = wanted == null
                        ? new Off()
                        : new Unloaded(wanted, new VectorStore(vectorFolder().resolve(wanted.name())));
            }
        } catch (IOException | LociException e) {
            return new Failed(LociException.describe(e));
        }
        try {
            if (state instanceof Loaded loaded) {
                loaded.store.refresh();
            } else if (state instanceof Unloaded(Model model, VectorStore store)) {
                store.refresh();
                if (needed || !store.isEmpty() || model instanceof Model.InFolder) {
                    state = load(model, store);
                }
            }
            return state;
        } catch (IOException e) {
            return new Failed(LociException.describe(e));
        }
    }

    private boolean hasMoved(Model wanted) {
        return wanted instanceof Model.InFolder && !wanted.equals(chosen);
    }

    /** A model that does not load is not tried again by this process, unless it changes. */
    private State load(Model model, VectorStore store) throws IOException {
        try {
            var loaded = new Loaded(model, store, Encoder.load(model, home.path(HomeFile.MODELS)));
            Files.deleteIfExists(warned());
            return loaded;
        } catch (LociException e) {
            return new Failed(LociException.describe(e));
        }
    }

    private Optional<Model> wanted() throws IOException {
        Settings settings = Settings.load(home);
        if (!settings.isOn(ENABLED)) {
            return Optional.empty();
        }
        Optional<Path> folder = settings.folder(MODEL);
        return Optional.of(folder.isPresent() ? Model.inFolder(folder.get()) : new Model.Bundled());
    }

    /** A question's vectors, or null if the search must do without. A failure is told once, not at every question. */
    public @Nullable Vectors of(String question, List<Span> words, Consumer<String> warnings) {
        State now = forSearch();
        try {
            if (now instanceof Loaded(var _, VectorStore store, Encoder encoder) && !store.isEmpty()) {
                return new Vectors(encoder.probe(question, words), store);
            }
        } catch (LociException e) {
            now = new Failed(LociException.describe(e));
        }
        if (now instanceof Failed failed && isNews(failed)) {
            warnings.accept(failed.warning());
        }
        return null;
    }

    private boolean isNews(Failed failed) {
        byte[] reason = failed.reason.getBytes(StandardCharsets.UTF_8);
        try {
            if (Files.isRegularFile(warned()) && Arrays.equals(Files.readAllBytes(warned()), reason)) {
                return false;
            }
            publisher.withoutForcing().publish(warned(), reason);
            return true;
        } catch (IOException cannotRemember) {
            return true;
        }
    }

    private Path warned() {
        return home.path(HomeFile.MODEL_WARNING);
    }

    private void unload() throws IOException {
        if (state instanceof Loaded loaded) {
            loaded.encoder.close();
        }
        state = new Off();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        unload();
    }
}
