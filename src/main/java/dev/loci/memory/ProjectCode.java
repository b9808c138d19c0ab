package dev.loci.memory;

import dev.loci.disk.Hashes;
import dev.loci.redact.Redactor;
import dev.loci.text.Decoding;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A project's files as they are now, against which a memory's code references are noted and later judged. */
public final class ProjectCode {
    private static final int LARGEST_FILE = 2 << 20;
    private static final int MOST_LINES = 16;
    private static final int MOST_NAMED = 5;
    private static final Pattern PATH = Pattern.compile(
            "(?<![\\w./:-])(?:\\./)?([\\w.-]{1,200}(?:/[\\w.-]{1,200}){0,20}\\.\\w{1,10})(?::(\\d{1,9}))?");

    /** What no word of prose looks like: in backticks, or with a capital or an underscore inside. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("(?<=`)\\w{3,80}(?=[`(])|\\b\\w{0,40}(?:[a-z][A-Z]|[^\\W_]_[^\\W_])\\w{0,40}\\b");

    private static final Pattern COMMENT_OR_IMPORT =
            Pattern.compile("\\s*(?:[/#*]|--|import\\b|from\\b|use\\b|using\\b)");

    private final Path folder;

    public ProjectCode(Path folder) {
        this.folder = folder.normalize();
    }

    /** The same place, with the lines that are there now. */
    public CodeRef noted(CodeRef place) throws IOException {
        List<String> lines = linesOf(place.file()).orElse(List.of());
        int first = place.symbol().isEmpty() ? place.line() - 1 : definition(lines, place);
        return first < 0 || first >= lines.size()
                ? place
                : new CodeRef(
                        place.file(),
                        place.line(),
                        place.symbol(),
                        hashes(block(lines, first)).limit(MOST_LINES).toList());
    }

    /** The places that a text names: files that exist, and in each the first symbol that it names and the file defines. */
    public List<CodeRef> namedIn(String text) throws IOException {
        String start = Texts.start(text, 4_000);
        List<String> symbols = IDENTIFIER
                .matcher(PATH.matcher(start).replaceAll(path -> isFile(path.group(1)) ? "" : "$0"))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        Map<String, CodeRef> places = new LinkedHashMap<>();
        for (MatchResult path : PATH.matcher(start)
                .results()
                .filter(path -> isFile(path.group(1)))
                .limit(MOST_NAMED)
                .toList()) {
            List<String> lines = linesOf(path.group(1)).orElse(List.of());
            int line = path.group(2) == null ? 0 : Integer.parseInt(path.group(2));
            places.putIfAbsent(
                    path.group(1),
                    symbols.stream()
                            .map(symbol -> new CodeRef(path.group(1), line, symbol, List.of()))
                            .filter(place -> definition(lines, place) >= 0)
                            .findFirst()
                            .orElse(new CodeRef(path.group(1), line, "", List.of())));
        }
        return List.copyOf(places.values());
    }

    /** What has become of the place, in words; nothing if it is much as it was. Moved lines and other changes to the file do not count. */
    public Optional<String> changeOf(CodeRef place) throws IOException {
        if (pathOf(place.file()).filter(file -> Files.notExists(file)).isPresent()) {
            return Optional.of(place.file() + " is gone");
        }
        Optional<List<String>> lines = linesOf(place.file());
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        if (!place.symbol().isEmpty()
                && lines.get().stream().noneMatch(nameOf(place).asPredicate())) {
            return Optional.of(place.symbol() + " is gone from " + place.file());
        }
        Set<String> present =
                place.lines().isEmpty() ? Set.of() : hashes(lines.get()).collect(Collectors.toSet());
        return 2 * place.lines().stream().filter(present::contains).count()
                        < place.lines().size()
                ? Optional.of(place + " has been rewritten")
                : Optional.empty();
    }

    /** Nothing for a reference that leads out of the project. */
    public Optional<Path> pathOf(String file) {
        try {
            return Optional.of(folder.resolve(file).normalize()).filter(path -> path.startsWith(folder));
        } catch (InvalidPathException notOnThisSystem) {
            return Optional.empty();
        }
    }

    private boolean isFile(String file) {
        return pathOf(file).filter(Files::isRegularFile).isPresent();
    }

    private Optional<List<String>> linesOf(String file) throws IOException {
        Path path = pathOf(file).orElse(folder);
        return Files.isRegularFile(path) && Files.isReadable(path) && Files.size(path) <= LARGEST_FILE
                ? Optional.of(Decoding.lenient(Files.readAllBytes(path)).lines().toList())
                : Optional.empty();
    }

    /** The line that the reference gives if that names the symbol, else the outermost that does; -1 if none. */
    private static int definition(List<String> lines, CodeRef place) {
        Pattern name = nameOf(place);
        return IntStream.range(0, lines.size())
                .filter(at -> name.matcher(lines.get(at)).find()
                        && !COMMENT_OR_IMPORT.matcher(lines.get(at)).lookingAt())
                .boxed()
                .min(Comparator.comparing((Integer at) -> at != place.line() - 1)
                        .thenComparingInt(at -> indent(lines.get(at))))
                .orElse(-1);
    }

    /** {@code Vault.open} is defined as {@code open}. */
    private static Pattern nameOf(CodeRef place) {
        return Pattern.compile("(?<!\\w)"
                + Pattern.quote(place.symbol().replaceFirst("\\(.*", "").replaceFirst(".*[.:#](?=.)", "")) + "(?!\\w)");
    }

    /** A line with what is indented below it. */
    private static List<String> block(List<String> lines, int first) {
        int outer = indent(lines.get(first));
        return Stream.concat(
                        Stream.of(lines.get(first)),
                        lines.stream()
                                .skip(first + 1L)
                                .takeWhile(line -> line.isBlank()
                                        || indent(line) > outer
                                        || line.strip().matches("[{)].*"))
                                .limit(4 * MOST_LINES))
                // A short hash of a line with a secret in it could be guessed.
                .filter(line -> Redactor.redact(line).equals(line))
                .toList();
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    /** Only letters, digits and operators count, so that reformatting is no rewrite. */
    private static Stream<String> hashes(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceAll("[\\s\"'`;,{}\\uFEFF]", ""))
                .filter(line -> line.length() > 3)
                .map(line -> "h" + Hashes.sha256(line).substring(0, 6))
                .distinct();
    }
}
