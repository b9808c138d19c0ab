package dev.loci.embed;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.OrtSession.SessionOptions.OptLevel;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A transformer in ONNX Runtime: token ids in, one vector per token out. Threads may share it. */
final class Network implements AutoCloseable {
    private static final String RUNTIME = "onnxruntime-1.20.0";

    private static final String WEIGHTS = RUNTIME + ".weights";
    private static @Nullable OrtEnvironment sharedRuntime;

    private final OrtEnvironment runtime;
    private final OrtSession session;
    private final Path file;

    /** Unloading a model while a thread runs it would crash the process. */
    private final ReadWriteLock use = new ReentrantReadWriteLock();

    private Network(OrtEnvironment runtime, OrtSession session, Path file) {
        this.runtime = runtime;
        this.session = session;
        this.file = file;
    }

    /**
     * Optimising the graph is most of a load, so the outcome is kept in {@code modelCache} for the next one. Its weights get a file
     * of their own, which is mapped and not parsed.
     */
    static Network load(Path file, Path cache, Path modelCache) throws IOException {
        try {
            OrtEnvironment runtime = runtime(cache);
            Path optimised = modelCache.resolve(RUNTIME + ".onnx");
            if (!Files.isRegularFile(optimised.resolveSibling(WEIGHTS))) {
                optimise(runtime, file, optimised);
            }
            try (var options = options(OptLevel.NO_OPT)) {
                return new Network(runtime, runtime.createSession(optimised.toString(), options), file);
            }
        } catch (OrtException e) {
            throw LociException.failure("%s is not a model that can be run: %s".formatted(file, e.getMessage()), e);
        } catch (LinkageError e) {
            throw LociException.failure("ONNX Runtime does not start on this computer: " + e, e);
        }
    }

    private static void optimise(OrtEnvironment runtime, Path file, Path optimised) throws IOException, OrtException {
        Path drafts = optimised.resolveSibling(Hashes.randomHex());
        OwnerOnly.createFolder(drafts);
        try (var options = options(OptLevel.EXTENDED_OPT)) {
            options.setOptimizedModelFilePath(
                    drafts.resolve(optimised.getFileName()).toString());
            options.addConfigEntry("session.optimized_model_external_initializers_file_name", WEIGHTS);
            runtime.createSession(file.toString(), options).close();
            // The weights come last, since they tell that both are there.
            for (Path part : List.of(optimised, optimised.resolveSibling(WEIGHTS))) {
                new Publisher().publish(part, out -> Files.copy(drafts.resolve(part.getFileName()), out));
            }
        } finally {
            Folders.deleteTree(drafts);
        }
    }

    private static OrtSession.SessionOptions options(OptLevel level) throws OrtException {
        var options = new OrtSession.SessionOptions();
        options.setOptimizationLevel(level);
        // Callers bring their own threads, so that they decide how much of the computer is used.
        options.setIntraOpNumThreads(1);
        options.setMemoryPatternOptimization(false);
        // A rearranged copy of the weights doubles the time of a load, and makes a run only a twentieth quicker.
        options.addConfigEntry("session.disable_prepacking", "1");
        return options;
    }

    /** Left to itself, ONNX Runtime unpacks its library at every start, and leaves it behind when it is killed. */
    private static synchronized OrtEnvironment runtime(Path cache) throws IOException, OrtException {
        if (sharedRuntime == null) {
            Path folder = cache.resolve(RUNTIME + "-" + platform());
            for (String library : new String[] {"onnxruntime", "onnxruntime4j_jni"}) {
                Resources.unpack("ai/onnxruntime/native/" + platform() + "/" + System.mapLibraryName(library), folder);
            }
            System.setProperty("onnxruntime.native.path", folder.toString());
            sharedRuntime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            sharedRuntime.setTelemetry(false);
            deleteRuntimesScratchFolder();
        }
        return sharedRuntime;
    }

    /** It makes one even when it unpacks nothing, and leaves deleting it to an orderly exit, which Loci skips. */
    private static void deleteRuntimesScratchFolder() {
        try {
            Field scratch = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
            scratch.setAccessible(true);
            if (scratch.get(null) instanceof Path folder) {
                Files.deleteIfExists(folder);
            }
        } catch (ReflectiveOperationException | IOException e) {
            // The model works all the same.
        }
    }

    private static String platform() {
        String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch", "");
        return (system.startsWith("mac") ? "osx" : system.startsWith("win") ? "win" : system)
                + "-"
                + (processor.equals("amd64") || processor.equals("x86_64") ? "x64" : processor);
    }

    float[][] run(long[] ids) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        use.readLock().lock();
        try {
            for (String name : session.getInputNames()) {
                long[] values = name.equals("input_ids") ? ids : new long[ids.length];
                if (name.equals("attention_mask")) {
                    Arrays.fill(values, 1);
                }
                inputs.put(name, OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), new long[] {1, ids.length}));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                if (result.get(0) instanceof OnnxTensor tensor
                        && tensor.getInfo().getShape().length == 3) {
                    FloatBuffer values = tensor.getFloatBuffer();
                    float[][] vectors = new float[ids.length][values.remaining() / ids.length];
                    for (float[] vector : vectors) {
                        values.get(vector);
                    }
                    return vectors;
                }
                throw LociException.failure(file + " does not give one vector per token as its first output.");
            }
        } catch (OrtException | IllegalStateException e) {
            throw LociException.failure("%s failed on a text: %s".formatted(file, e.getMessage()), e);
        } finally {
            use.readLock().unlock();
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    @Override
    public void close() throws IOException {
        use.writeLock().lock();
        try {
            session.close();
        } catch (OrtException e) {
            throw new IOException(file + " could not be unloaded", e);
        } finally {
            use.writeLock().unlock();
        }
    }
}
