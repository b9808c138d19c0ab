package dev.loci.setup;

import com.github.luben.zstd.util.ZstdVersion;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Zstandard's and SQLite's native libraries, for the folder where the launchers tell them to look first. Left to themselves they
 * unpack into the temporary folder at every start, which fails where that is mounted {@code noexec} and leaves copies behind.
 */
final class NativeLibraries {
    private NativeLibraries() {}

    /** Those that the class path has for this platform, by their names in a program folder. */
    static Map<String, Path> unpack(Path folder, Publisher publisher) throws IOException {
        Map<String, String> resources = Map.of(
                System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION),
                zstdResource(),
                LibraryLoaderUtil.getNativeLibName(),
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName());
        var files = new HashMap<String, Path>();
        for (var resource : resources.entrySet()) {
            try (InputStream in = NativeLibraries.class.getResourceAsStream(resource.getValue())) {
                if (in != null) {
                    Path file = folder.resolve(resource.getKey());
                    publisher.publish(file, in::transferTo);
                    files.put("native/" + resource.getKey(), file);
                }
            }
        }
        return files;
    }

    private static String zstdResource() {
        String pattern = switch (Platform.current()) {
            case LINUX -> "/linux/%s/libzstd-jni-%s.so";
            case MACOS -> "/darwin/%s/libzstd-jni-%s.dylib";
            case WINDOWS -> "/win/%s/libzstd-jni-%s.dll";
        };
        return pattern.formatted(System.getProperty("os.arch", ""), ZstdVersion.VERSION);
    }
}
