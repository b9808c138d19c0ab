package dev.loci.release;

import dev.loci.home.Environment.Platform;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The operating system and processor that a release is for. */
record ReleaseTarget(Platform platform, boolean arm) {
    private static final Pattern LIBRARY = Pattern.compile(".*\\.(so|dll|dylib|jnilib)");
    private static final Pattern SYMBOLS = Pattern.compile(".*(\\.pdb|\\.dSYM/.*)");

    static ReleaseTarget current() {
        String processor = System.getProperty("os.arch", "");
        if (!List.of("amd64", "x86_64", "aarch64").contains(processor)) {
            throw new IllegalStateException("ONNX Runtime has no library for " + processor);
        }
        return new ReleaseTarget(Platform.current(), processor.equals("aarch64"));
    }

    String name() {
        return platform.name().toLowerCase(Locale.ROOT) + (arm ? "-arm64" : "-x64");
    }

    /** Whether a jar's entry is another target's native library, or debug symbols. Each jar has its own folder names. */
    boolean isForeignLibrary(String entry) {
        String system = switch (platform) {
            case LINUX -> "linux";
            case MACOS -> "osx|darwin|mac";
            case WINDOWS -> "win|windows";
        };
        String own = "(?i)(.*/)?(%s)[/-](%s)/[^/]+".formatted(system, arm ? "aarch64" : "x64|amd64|x86_64");
        return SYMBOLS.matcher(entry).matches() || (LIBRARY.matcher(entry).matches() && !entry.matches(own));
    }
}
