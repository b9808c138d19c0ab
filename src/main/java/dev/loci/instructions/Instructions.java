package dev.loci.instructions;

import dev.loci.clients.claude.ClaudeClient;
import dev.loci.clients.codex.CodexClient;
import dev.loci.clients.copilot.CopilotClient;
import dev.loci.clients.gemini.GeminiClient;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.text.SavedText;
import dev.loci.text.Sentences;
import dev.loci.text.Terms;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the files that clients read by themselves, such as AGENTS.md, already say. Each is read once. For one thread. */
public final class Instructions {
    public static final String AGENTS = "AGENTS.md";
    public static final String CLAUDE = "CLAUDE.md";

    private static final List<String> OF_CLAUDE = List.of(CLAUDE, ".claude/CLAUDE.md", "CLAUDE.local.md");
    public static final List<ClientId> READERS =
            List.of(ClientId.CLAUDE, ClientId.CODEX, ClientId.GEMINI, ClientId.COPILOT);
    private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@([^\\s`]*[^\\s`.,;:)])");
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`\\n]*`");
    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?(?:-->|\\z)");
    private static final int DEEPEST_IMPORT = 4;
    /** Codex cuts a project's instructions here, unless it is told otherwise. */
    private static final int READ_BY_CODEX = 32 << 10;

    private static final double SAME_SUBJECT = 0.75;

    private final Optional<Path> top;
    private final Environment environment;
    private final Map<Path, String> texts = new HashMap<>();
    private final Map<ClientId, Statements> statements = new EnumMap<>(ClientId.class);

    /** Without the project's top folder, only the person's own files count. */
    public Instructions(Optional<Path> top, Environment environment) {
        this.top = top;
        this.environment = environment;
    }

    /** Whether that client's agent has been given every sentence of the text, in much the same words. In doubt it has not. */
    public boolean say(ClientId client, String text) {
        return statements
                .computeIfAbsent(
                        client,
                        _ -> new Statements(readBy(client).stream()
                                .map(file -> visible(
                                        client == ClientId.CODEX
                                                ? Texts.start(textOf(file), READ_BY_CODEX)
                                                : textOf(file)))
                                .toList()))
                .include(text);
    }

    /** The files that the client's agent is given. */
    public List<Path> filesOf(ClientId client) {
        return readBy(client);
    }

    /** The files of any client that speak of the text's subject, whether or not they agree with it. */
    public List<Path> speakingOf(String text) {
        Terms said = Terms.of(text);
        return READERS.stream()
                .flatMap(client -> readBy(client).stream())
                .distinct()
                .filter(file -> said.size() >= 2
                        && Stream.concat(
                                        Sentences.ofMarkdown(textOf(file)).stream(),
                                        Stream.of(textOf(file).split("\n{2,}", -1))
                                                .filter(paragraph -> paragraph.length() < 3 * text.length()))
                                .anyMatch(passage -> said.sharedWith(Terms.of(passage)) >= SAME_SUBJECT * said.size()))
                .toList();
    }

    /** The real paths of a file and of all that it imports. */
    public List<Path> withImports(Path file) {
        Set<Path> found = new LinkedHashSet<>();
        follow(file, DEEPEST_IMPORT, found);
        return List.copyOf(found);
    }

    /** Empty for a file that cannot be read, which tells a client nothing either. */
    public String textOf(Path file) {
        return texts.computeIfAbsent(file, SavedText::glance);
    }

    /** Claude Code drops comments. */
    public static String visible(String markdown) {
        return COMMENT.matcher(markdown).replaceAll("");
    }

    private List<Path> readBy(ClientId client) {
        Set<Path> found = new LinkedHashSet<>();
        top.ifPresent(folder -> inProject(client, folder)
                .forEach(name -> follow(folder.resolve(name), client == ClientId.CODEX ? 0 : DEEPEST_IMPORT, found)));
        switch (client) {
            case CLAUDE -> follow(new ClaudeClient().home(environment).resolve(CLAUDE), DEEPEST_IMPORT, found);
            case CODEX -> {
                Path folder = new CodexClient().home(environment);
                follow(folder.resolve(ofCodex(folder)), 0, found);
            }
            case GEMINI -> follow(new GeminiClient().home(environment).resolve("GEMINI.md"), DEEPEST_IMPORT, found);
            case COPILOT -> follow(new CopilotClient().home(environment).resolve("copilot-instructions.md"), 0, found);
            default -> {}
        }
        return List.copyOf(found);
    }

    private static List<String> inProject(ClientId client, Path folder) {
        return switch (client) {
            case CLAUDE ->
                OF_CLAUDE.stream().map(folder::resolve).anyMatch(Files::exists) ? OF_CLAUDE : List.of(AGENTS);
            case CODEX -> List.of(ofCodex(folder));
            case GEMINI -> List.of("GEMINI.md");
            case COPILOT -> List.of(".github/copilot-instructions.md", AGENTS, CLAUDE, "GEMINI.md");
            default -> List.of();
        };
    }

    private static String ofCodex(Path folder) {
        return Files.exists(folder.resolve("AGENTS.override.md")) ? "AGENTS.override.md" : AGENTS;
    }

    private void follow(Path file, int hops, Set<Path> found) {
        try {
            if (Files.isRegularFile(file) && found.add(file.toRealPath()) && hops > 0) {
                String prose = String.join("\n", Sentences.outsideFences(visible(textOf(file.toRealPath()))));
                for (Matcher next = IMPORT.matcher(CODE_SPAN.matcher(prose).replaceAll("")); next.find(); ) {
                    String path = next.group(1);
                    follow(
                            path.startsWith("~/")
                                    ? environment.userHome().resolve(path.substring(2))
                                    : file.resolveSibling(path),
                            hops - 1,
                            found);
                }
            }
        } catch (IOException | InvalidPathException e) {
            // Then what it says is told again, which does no harm.
        }
    }
}
