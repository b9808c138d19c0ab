package dev.loci.rules;

import dev.loci.disk.MarkedBlock;
import dev.loci.disk.Publisher;
import dev.loci.disk.SettingsFile;
import dev.loci.disk.Splicer;
import dev.loci.git.GitRepository;
import dev.loci.instructions.Instructions;
import dev.loci.instructions.Statements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A change to Loci's block in AGENTS.md or CLAUDE.md, which can be shown before it is made. */
public final class RulesFile {
    private static final MarkedBlock BLOCK =
            new MarkedBlock("loci-rules", "written by `loci rules write`, which replaces these lines");
    private static final Pattern IMPORT = Pattern.compile("(`[^`]*`)|(?<!\\S)(@[^\\s`]+)");

    private final SettingsFile file;
    private final String after;
    private final int rules;

    private RulesFile(SettingsFile file, List<String> rules) {
        this.file = file;
        this.rules = rules.size();
        String lines = rules.stream().map(rule -> "- " + harmless(rule) + "\n").collect(Collectors.joining());
        try {
            after = rules.isEmpty() ? BLOCK.without(file.text()) : BLOCK.with(file.text(), "## Rules\n\n" + lines);
        } catch (Splicer.Unfit e) {
            throw file.refusal(String.valueOf(e.getMessage()));
        }
    }

    /** One for each file that is there, or for a new AGENTS.md. Each gets what its readers do not read anyway. */
    static List<RulesFile> plan(Path top, Instructions instructions, List<String> rules) throws IOException {
        Path agents = top.resolve(Instructions.AGENTS);
        Optional<Path> claude = Stream.of(Instructions.CLAUDE, ".claude/CLAUDE.md")
                .map(top::resolve)
                .filter(Files::exists)
                .findFirst();
        List<Path> readByClaude = claude.map(instructions::withImports).orElse(List.of());
        List<RulesFile> files = new ArrayList<>();
        Path real = Files.exists(agents) ? agents.toRealPath() : agents;
        if (claude.isEmpty() || Files.exists(agents)) {
            files.add(new RulesFile(open(agents, top), missing(rules, List.of(real), instructions)));
        }
        if (claude.isPresent() && !real.equals(claude.get().toRealPath())) {
            files.add(new RulesFile(
                    open(claude.get(), top),
                    readByClaude.contains(real) ? List.of() : missing(rules, readByClaude, instructions)));
        }
        return files;
    }

    public Path path() {
        return file.path();
    }

    /** How many the block will hold. */
    public int rules() {
        return rules;
    }

    public boolean changes() {
        return !after.equals(file.text());
    }

    /** Unified, without a header. */
    public String diff() throws IOException {
        return GitRepository.diff(file.text(), after);
    }

    /** Fails if the file has changed since it was read. */
    public void write(Publisher publisher) throws IOException {
        if (changes()) {
            file.save(after, false, publisher);
        }
    }

    boolean hasBlock() {
        return !byHand(file.text()).equals(file.text());
    }

    /** A file that several projects link to must not get the rules of one. */
    private static SettingsFile open(Path path, Path top) throws IOException {
        var file = new SettingsFile(path);
        if (Files.exists(path) ? !path.toRealPath().startsWith(top.toRealPath()) : Files.isSymbolicLink(path)) {
            throw file.refusal("it is a link to no file of this project");
        }
        return file;
    }

    private static List<String> missing(List<String> rules, List<Path> read, Instructions instructions) {
        var said = new Statements(read.stream()
                .map(instructions::textOf)
                .map(RulesFile::byHand)
                .map(Instructions::visible)
                .toList());
        return rules.stream().filter(rule -> !said.include(rule)).toList();
    }

    private static String byHand(String text) {
        try {
            return BLOCK.without(text);
        } catch (Splicer.Unfit e) {
            return text;
        }
    }

    /** A comment could end the block or hide the rest, and clients take {@code @path} for a file to read in. */
    private static String harmless(String rule) {
        return IMPORT.matcher(rule.replace("<!--", "&lt;!--"))
                .replaceAll(found -> found.group(1) == null ? "`$2`" : "$1");
    }
}
