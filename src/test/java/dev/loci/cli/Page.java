package dev.loci.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual. */
record Page(Path path, String text) {
    /** A fenced block. */
    record Block(String language, List<String> lines) {}

    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s:]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

    static Page read(Path path) {
        try {
            return new Page(path, Files.readString(path).replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md"), Path.of("CONTRIBUTING.md")), docs)
                    .filter(path -> path.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    List<Block> blocks() {
        return FENCED.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2).lines().toList()))
                .toList();
    }

    Stream<String> relativeLinks() {
        return LINK.matcher(prose()).results().map(link -> link.group(1));
    }

    /** As GitHub makes them from headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** What a shell would hand to Loci, or nothing if the line runs something else. */
    static List<String> arguments(String line) {
        return line.matches("(\\./)?loci .*")
                ? WORD.matcher(line)
                        .results()
                        .takeWhile(word -> !List.of("#", "|", ">", "&&").contains(word.group()))
                        .skip(1)
                        .map(Page::unquoted)
                        .toList()
                : List.of();
    }

    private static String unquoted(MatchResult word) {
        return word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3);
    }

    private String prose() {
        return FENCED.matcher(text).replaceAll("");
    }
}
