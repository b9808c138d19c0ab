package dev.loci.share;

import dev.loci.memory.Layout;
import dev.loci.project.Wing;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which files of a store can be shared at all, and whose they are. */
final class SharedFiles {
    private static final Pattern SETTINGS =
            Pattern.compile("(.*/)?(ontologies/[^/]+\\.ya?ml|ontology\\.yaml)|rooms\\.yaml");
    private static final Pattern STORE_WIDE = Pattern.compile("(ontologies/)?[^/]+\\.ya?ml");

    private SharedFiles() {}

    static boolean isSettings(String path) {
        return SETTINGS.matcher(path).matches();
    }

    /** Whether it is a setting for all projects. */
    static boolean isStoreWide(String path) {
        return STORE_WIDE.matcher(path).matches();
    }

    /** Any other file on a remote is neither taken in nor changed. */
    static boolean canBeShared(String path) {
        return (path.endsWith(".md") || isSettings(path))
                && !Layout.isLocal(path)
                && Stream.of(path.split("[/\\\\]", -1))
                        .allMatch(name -> name.equals(Layout.ARCHIVE) || !name.startsWith("."));
    }

    static Wing wingOf(String path) {
        return isStoreWide(path) ? Wing.EVERYWHERE : Layout.wingOf(path);
    }
}
