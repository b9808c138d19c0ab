package dev.loci.embed;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A transformer in ONNX Runtime: token ids in, one vector per token out. Threads may share it. */
final class Network implements AutoCloseable {
    private static final String RUNTIME_FOLDER = "onnxruntime-1.20.0";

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

    static Network load(Path file, Path cache) throws IOException {
        try {
            OrtEnvironment runtime = runtime(cache);
            try (var options = new OrtSession.SessionOptions()) {
                // Callers bring their own threads, so that they decide how much of the computer is used.
                options.setIntraOpNumThreads(1);
                options.setMemoryPatternOptimization(false);
                return new Network(runtime, runtime.createSession(file.toString(), options), file);
            }
        } catch (OrtException e) {
            throw LociException.failure("%s is not a model that can be run: %s".formatted(file, e.getMessage()), e);
        } catch (LinkageError e) {
            throw LociException.failure("ONNX Runtime does not start on this computer: " + e, e);
        }
    }

    /** Left to itself, ONNX Runtime unpacks its library at every start, and leaves it behind when it is killed. */
    private static synchronized OrtEnvironment runtime(Path cache) throws IOException, OrtException {
        if (sharedRuntime == null) {
            Path folder = cache.resolve(RUNTIME_FOLDER + "-" + platform());
            for (String library : new String[] {"onnxruntime", "onnxruntime4j_jni"}) {
                Resources.unpack("ai/onnxruntime/native/" + platform() + "/" + System.mapLibraryName(library), folder);
            }
            System.setProperty("onnxruntime.native.path", folder.toString());
            sharedRuntime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            sharedRuntime.setTelemetry(false);
        }
        return sharedRuntime;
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
