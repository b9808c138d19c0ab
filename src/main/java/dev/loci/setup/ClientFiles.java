package dev.loci.setup;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.setup.Addition.Format;
import dev.loci.setup.Additions.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Where each tool looks for MCP servers, skills and rules, and what Loci puts there. */
final class ClientFiles {
    private static final String WINDSURF = "windsurf";
    private static final String DEVIN = "devin";

    /** The tools whose conversations are not read. They get the server and rules when they are named. */
    static final List<String> UNREAD = List.of(DEVIN, WINDSURF);

    /** The tools that have a rules file in a repository. */
    static final List<String> WITH_RULES = List.of("copilot", "cursor", "aider", "continue", DEVIN, WINDSURF);

    private static final String SHARED_SKILLS = ".agents/skills";

    private final Environment environment;
    private final Path launcher;
    private final ServerCommand server;

    ClientFiles(Environment environment, Path launcher) {
        this.environment = environment;
        this.launcher = launcher;
        this.server = ServerCommand.of(launcher, environment.platform());
    }

    /** What a client gets if it has its files in that folder. */
    List<Addition> of(ClientId client, Path folder) {
        var outfit = new Outfit(client.toString(), client.title());
        switch (client) {
            case CLAUDE -> {
                boolean moved =
                        environment.variable("CLAUDE_CONFIG_DIR").isPresent() || !folder.equals(inHome(".claude"));
                outfit.server(moved ? folder.resolve(".claude.json") : inHome(".claude.json"), typed("stdio"));
                addSkills(outfit, folder.resolve("skills"));
            }
            case CODEX -> {
                outfit.add(Kind.SERVER, Format.SERVERS_TOML, folder.resolve("config.toml"), server.lines("", " = "));
                addSkills(outfit, inHome(SHARED_SKILLS));
            }
            case GEMINI -> {
                outfit.server(folder.resolve("settings.json"), server.json());
                addSkills(outfit, folder.resolveSibling(SHARED_SKILLS));
            }
            case COPILOT -> {
                ObjectNode entry = typed("local");
                entry.putArray("tools").add("*");
                outfit.server(folder.resolve("mcp-config.json"), entry);
                outfit.add(Kind.RULES, Format.MARKED_BLOCK, folder.resolve("copilot-instructions.md"), Skills.rules());
            }
            case OPENCODE -> {
                Path settings = xdgSettings().resolve("opencode");
                Path commented = settings.resolve("opencode.jsonc");
                ObjectNode entry = Json.MAPPER.createObjectNode().put("type", "local");
                ServerCommand.words(launcher, environment.platform(), "mcp").forEach(entry.putArray("command")::add);
                Path plain = settings.resolve("opencode.json");
                outfit.add(
                        Kind.SERVER,
                        Format.MCP_JSON,
                        Files.exists(commented) && !Files.exists(plain) ? commented : plain,
                        entry.toString());
                addPlugin(outfit, client, settings);
                addSkills(outfit, inHome(SHARED_SKILLS));
            }
            case CLINE -> {
                outfit.server(folder.resolve("settings/cline_mcp_settings.json"), server.json());
                // An editor's own copy of Cline loads no plugins.
                if (!folder.endsWith("saoudrizwan.claude-dev")) {
                    addPlugin(outfit, client, environment.folder("CLINE_DIR").orElseGet(() -> inHome(".cline")));
                }
                addSkills(outfit, inHome(SHARED_SKILLS));
            }
            case VSCODE ->
                outfit.add(
                        Kind.SERVER,
                        Format.SERVERS_JSON,
                        folder.resolve("mcp.json"),
                        typed("stdio").toString());
            case PI -> {
                // It would otherwise offer the tools only to the agent's scripts.
                outfit.server(folder.resolve("mcp.json"), server.json().put("exposure", "direct"));
                addSkills(outfit, inHome(SHARED_SKILLS));
            }
            case QWEN -> {
                outfit.server(
                        environment
                                .folder("QWEN_HOME")
                                .orElseGet(() -> inHome(".qwen"))
                                .resolve("settings.json"),
                        server.json());
                addSkills(outfit, inHome(SHARED_SKILLS));
            }
            case CONTINUE -> { // Its command line takes servers from this file alone, and does not start with one that
                // names no model.
                Path settings = folder.resolve("config.yaml");
                if (Files.exists(settings)) {
                    outfit.add(
                            Kind.SERVER,
                            Format.SERVERS_YAML,
                            settings,
                            Json.MAPPER
                                    .createObjectNode()
                                    .put("name", ServerCommand.NAME)
                                    .setAll(server.json())
                                    .toString());
                    outfit.add(Kind.RULES, Format.OWN_FILE, folder.resolve("rules/loci.md"), continueRules());
                }
            }
            default -> {}
        }
        return outfit.additions;
    }

    /**
     * What a client gets only when it is named.
     *
     * @param repository where to write a rules file too; it names no path of this computer, so it can be committed
     */
    List<Addition> onRequest(ClientId client, Path folder, @Nullable Path repository) {
        var outfit = new Outfit(client.toString(), client.title());
        switch (client) {
            case COPILOT -> {
                Path vsCode = environment.settingsFolder().resolve("Code/User");
                if (Files.isDirectory(vsCode)) {
                    outfit.add(
                            Kind.SERVER,
                            Format.SERVERS_JSON,
                            vsCode.resolve("mcp.json"),
                            typed("stdio").toString());
                }
                outfit.rulesIn(repository, Format.MARKED_BLOCK, ".github/copilot-instructions.md", Skills.rules());
            }
            case CURSOR -> {
                // The editor's folder holds its database, and no settings of the agent's.
                outfit.server(
                        folder.endsWith("User") ? inHome(".cursor/mcp.json") : folder.resolve("mcp.json"),
                        typed("stdio"));
                outfit.rulesIn(
                        repository,
                        Format.OWN_FILE,
                        ".cursor/rules/loci.mdc",
                        rulesFile(
                                "description: Recall and keep this project's decisions with Loci\nalwaysApply: true"));
            }
            case AIDER -> {
                Path rules = inHome(YamlList.RULES_FILE);
                outfit.add(Kind.RULES, Format.OWN_FILE, rules, OwnFile.markdown(Skills.commandRules()));
                outfit.add(
                        Kind.RULES,
                        Format.READ_LIST,
                        inHome(".aider.conf.yml"),
                        Json.MAPPER.writeValueAsString(rules.toString()));
                outfit.rulesIn(repository, Format.MARKED_BLOCK, "CONVENTIONS.md", Skills.commandRules());
            }
            case CONTINUE -> {
                outfit.add(
                        Kind.SERVER,
                        Format.OWN_FILE,
                        folder.resolve("mcpServers/loci.yaml"),
                        OwnFile.yaml("name: Loci\nversion: 1.0.0\nschema: v1\nmcpServers:\n  - name: loci\n"
                                + server.lines("    ", ": ")));
                outfit.add(Kind.RULES, Format.OWN_FILE, folder.resolve("rules/loci.md"), continueRules());
                outfit.rulesIn(repository, Format.OWN_FILE, ".continue/rules/loci.md", continueRules());
            }
            default -> {}
        }
        return outfit.additions;
    }

    /** For those of {@link #UNREAD} that are named. Windsurf has become Devin Desktop, so its name means both where that is installed. */
    List<Addition> ofUnread(List<String> named, @Nullable Path repository) {
        var windsurf = new Outfit(WINDSURF, "Windsurf");
        var devin = new Outfit(DEVIN, "Devin Desktop");
        Path settings = (environment.platform() == Environment.Platform.WINDOWS
                        ? environment.settingsFolder()
                        : xdgSettings())
                .resolve(DEVIN);
        if (named.contains(WINDSURF)) {
            windsurf.server(inHome(".codeium/windsurf/mcp_config.json"), server.json());
            windsurf.add(
                    Kind.RULES,
                    Format.MARKED_BLOCK,
                    inHome(".codeium/windsurf/memories/global_rules.md"),
                    Skills.rules());
            windsurf.rulesIn(repository, Format.OWN_FILE, ".windsurf/rules/loci.md", rulesFile("trigger: always_on"));
        } else if (named.contains(DEVIN)) {
            devin.rulesIn(repository, Format.OWN_FILE, ".devin/rules/loci.md", rulesFile("trigger: always_on"));
        }
        if (named.contains(DEVIN) || (named.contains(WINDSURF) && Files.isDirectory(settings))) {
            devin.server(settings.resolve("mcp_config.json"), server.json());
            devin.add(Kind.RULES, Format.MARKED_BLOCK, settings.resolve("AGENTS.md"), Skills.rules());
        }
        return Stream.concat(windsurf.additions.stream(), devin.additions.stream())
                .toList();
    }

    /** Where tools that follow Linux's habits keep their settings on every platform. */
    private Path xdgSettings() {
        return environment.folder("XDG_CONFIG_HOME").orElseGet(() -> inHome(".config"));
    }

    private void addPlugin(Outfit outfit, ClientId client, Path folder) {
        List<String> hook = ServerCommand.words(launcher, environment.platform(), "hook", client.toString());
        outfit.add(
                Kind.PLUGIN,
                Format.OWN_FILE,
                folder.resolve("plugins/loci.js"),
                OwnFile.script(Skills.plugin(client, hook)));
    }

    private void addSkills(Outfit outfit, Path folder) {
        for (String name : Skills.NAMES) {
            outfit.add(
                    Kind.SKILL,
                    Format.OWN_FILE,
                    folder.resolve(Skills.PREFIX + name).resolve(Skills.FILE),
                    OwnFile.markdown(Skills.installed(name, launcher)));
        }
    }

    private static String continueRules() {
        return rulesFile("name: Loci\nalwaysApply: true");
    }

    private static String rulesFile(String frontMatter) {
        return OwnFile.markdown("---\n" + frontMatter + "\n---\n\n" + Skills.rules());
    }

    private ObjectNode typed(String type) {
        return server.json().put("type", type);
    }

    private Path inHome(String path) {
        return environment.userHome().resolve(path);
    }

    /** One tool's additions, as they are collected. */
    private static final class Outfit {
        private final List<Addition> additions = new ArrayList<>();
        private final String client;
        private final String title;

        Outfit(String client, String title) {
            this.client = client;
            this.title = title;
        }

        void server(Path file, ObjectNode entry) {
            add(Kind.SERVER, Format.MCP_SERVERS_JSON, file, entry.toString());
        }

        void rulesIn(@Nullable Path repository, Format format, String file, String rules) {
            if (repository != null) {
                add(Kind.RULES, format, repository.resolve(file), rules);
            }
        }

        void add(Kind kind, Format format, Path file, String part) {
            additions.add(new Addition(client, title, kind, format, file, part));
        }
    }
}
