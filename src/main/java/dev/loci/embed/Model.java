package dev.loci.embed;

import dev.loci.disk.Hashes;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/** An embedding model: its two files, and the name that its vectors are kept under. */
public sealed interface Model {
    String name();

    /** The files, unpacked into {@code cache} if need be. */
    Parts parts(Path cache) throws IOException;

    /** The network in ONNX format and its {@code tokenizer.json}. */
    record Parts(Path network, Path tokenizer) {}

    /** The model that ships with Loci. */
    record Bundled() implements Model {
        private static final String NAME = "all-minilm-l6-v2-q";

        @Override
        public String name() {
            return NAME;
        }

        @Override
        public Parts parts(Path cache) throws IOException {
            return new Parts(
                    Resources.unpack(NAME + ".onnx", cache.resolve(NAME)),
                    Resources.unpack(NAME + "-tokenizer.json", cache.resolve(NAME)));
        }
    }

    /** A model that the user downloaded. Its name comes from its content, so the folder can move. */
    record InFolder(String name, Parts files) implements Model {
        @Override
        public Parts parts(Path cache) {
            return files;
        }
    }

    static Model inFolder(Path folder) throws IOException {
        var candidates = List.of("model_quantized.onnx", "model.onnx", "onnx/model_quantized.onnx", "onnx/model.onnx");
        Path network = candidates.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() ->
                        LociException.failure("%s holds none of %s.".formatted(folder, String.join(", ", candidates))));
        Path tokenizer = folder.resolve("tokenizer.json");
        if (!Files.isRegularFile(tokenizer)) {
            throw LociException.failure(folder + " holds no tokenizer.json.");
        }
        MessageDigest digest = Hashes.sha256();
        sample(network, digest);
        sample(tokenizer, digest);
        return new InFolder("custom-" + HexFormat.of().formatHex(digest.digest(), 0, 8), new Parts(network, tokenizer));
    }

    /** Reading hundreds of megabytes would slow every question, and two models differ in nearly every block. */
    private static void sample(Path file, MessageDigest digest) throws IOException {
        int blocks = 32;
        byte[] block = new byte[4096];
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            for (int at = 0; at < blocks; at++) {
                in.seek(in.length() / blocks * at);
                digest.update(block, 0, Math.max(0, in.read(block)));
            }
        }
    }
}
