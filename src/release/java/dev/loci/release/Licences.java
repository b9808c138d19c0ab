package dev.loci.release;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The licences that travel with a release: the project's list and texts, and whatever notices each jar holds. */
final class Licences {
    static final String LIST = "THIRD-PARTY.md";
    private static final Pattern NOTICE = Pattern.compile(
            "(?i)(META-INF/(.*/)?)?([^/]*(licen[cs]e|notice)[^/.]*(\\.\\w{2,7})?|about\\.html)(?<!\\.class)");
    private static final Pattern LISTED_JAR = Pattern.compile("`([\\w.-]+)\\*`");

    private Licences() {}

    static void collect(Path sources, Path libraries, Path folder) throws IOException {
        List<Path> jars = Folders.list(libraries);
        List<String> unlisted = unlisted(Files.readString(sources.resolve(LIST)), jars);
        if (!unlisted.isEmpty()) {
            throw new IOException("Add the licence of %s to %s".formatted(unlisted, sources.resolve(LIST)));
        }
        Files.createDirectories(folder);
        for (Path text : Folders.list(sources)) {
            Files.copy(text, folder.resolve(text.getFileName()));
        }
        for (Path jar : jars) {
            extractNotices(jar, folder.resolve(jar.getFileName().toString().replace(".jar", "")));
        }
    }

    static List<String> unlisted(String list, List<Path> jars) {
        List<String> starts =
                LISTED_JAR.matcher(list).results().map(match -> match.group(1)).toList();
        return jars.stream()
                .map(jar -> jar.getFileName().toString())
                .filter(name -> starts.stream().noneMatch(name::startsWith))
                .toList();
    }

    private static void extractNotices(Path jar, Path folder) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream()
                    .filter(each -> NOTICE.matcher(each.getName()).matches())
                    .toList()) {
                String name = entry.getName().replace("META-INF/", "").replace('/', '-');
                try (InputStream in = zip.getInputStream(entry)) {
                    Files.copy(in, Files.createDirectories(folder).resolve(name));
                }
            }
        }
    }
}
