package dev.loci.setup;

import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.setup.Addition.Format;
import dev.loci.setup.Additions.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Where each tool looks for MCP servers, skills and rules, and what Loci puts there. */
final class Outfits {
    private final Environment environment;
    private final Path launcher;
    private final ServerCommand server;

    Outfits(Environment environment, Path launcher) {
        this.environment = environment;
        this.launcher = launcher;
        this.server = ServerCommand.of(launcher, environment.platform());
    }

    /** For a client that takes hooks and has its files in that folder. */
    List<Addition> of(ClientId client, Path folder) {
        var outfit = new Outfit(client.toString(), client.title());
        boolean claude = client == ClientId.CLAUDE;
        if (claude) {
            boolean moved = environment.variable("CLAUDE_CONFIG_DIR").isPresent() || !folder.equals(inHome(".claude"));
            outfit.add(
                    Kind.SERVER,
                    Format.MCP_SERVERS_JSON,
                    moved ? folder.resolve(".claude.json") : inHome(".claude.json"),
                    typed("stdio").toString());
        } else {
            outfit.add(Kind.SERVER, Format.SERVERS_TOML, folder.resolve("config.toml"), server.lines("", " = "));
        }
        Path skills = claude ? folder.resolve("skills") : inHome(".agents/skills");
        for (String name : Skills.NAMES) {
            outfit.add(
                    Kind.SKILL,
                    Format.OWN_FILE,
                    skills.resolve(Skills.PREFIX + name).resolve(Skills.FILE),
                    OwnFile.markdown(Skills.installed(name, launcher)));
        }
        return outfit.additions;
    }

    /** The files in the user's home. */
    List<Addition> of(OtherTool tool) {
        var outfit = new Outfit(tool.toString(), tool.title());
        switch (tool) {
            case COPILOT -> {
                Path folder = environment.folder("COPILOT_HOME").orElseGet(() -> inHome(".copilot"));
                ObjectNode entry = typed("local");
                entry.putArray("tools").add("*");
                outfit.add(Kind.SERVER, Format.MCP_SERVERS_JSON, folder.resolve("mcp-config.json"), entry.toString());
                outfit.add(Kind.RULES, Format.MARKED_BLOCK, folder.resolve("copilot-instructions.md"), Skills.rules());
                if (Files.isDirectory(vsCodeFolder())) {
                    outfit.add(
                            Kind.SERVER,
                            Format.SERVERS_JSON,
                            vsCodeFolder().resolve("mcp.json"),
                            typed("stdio").toString());
                }
            }
            case CURSOR ->
                outfit.add(
                        Kind.SERVER,
                        Format.MCP_SERVERS_JSON,
                        inHome(".cursor/mcp.json"),
                        typed("stdio").toString());
            case AIDER -> {
                Path rules = inHome(ReadList.RULES_FILE);
                outfit.add(Kind.RULES, Format.OWN_FILE, rules, OwnFile.markdown(Skills.commandRules()));
                outfit.add(Kind.RULES, Format.READ_LIST, inHome(".aider.conf.yml"), rules.toString());
            }
            case CONTINUE -> {
                Path folder = environment.folder("CONTINUE_GLOBAL_DIR").orElseGet(() -> inHome(".continue"));
                outfit.add(
                        Kind.SERVER,
                        Format.OWN_FILE,
                        folder.resolve("mcpServers/loci.yaml"),
                        OwnFile.yaml("name: Loci\nversion: 1.0.0\nschema: v1\nmcpServers:\n  - name: loci\n"
                                + server.lines("    ", ": ")));
                outfit.add(Kind.RULES, Format.OWN_FILE, folder.resolve("rules/loci.md"), continueRules());
            }
            case WINDSURF -> {
                outfit.add(
                        Kind.SERVER,
                        Format.MCP_SERVERS_JSON,
                        inHome(".codeium/windsurf/mcp_config.json"),
                        server.json().toString());
                outfit.add(
                        Kind.RULES,
                        Format.MARKED_BLOCK,
                        inHome(".codeium/windsurf/memories/global_rules.md"),
                        Skills.rules());
            }
        }
        return outfit.additions;
    }

    /** The rules file in a repository. It names no path of this computer, so it can be committed. */
    List<Addition> inRepository(OtherTool tool, Path repository) {
        var outfit = new Outfit(tool.toString(), tool.title());
        switch (tool) {
            case COPILOT ->
                outfit.add(
                        Kind.RULES,
                        Format.MARKED_BLOCK,
                        repository.resolve(".github/copilot-instructions.md"),
                        Skills.rules());
            case CURSOR ->
                outfit.add(
                        Kind.RULES,
                        Format.OWN_FILE,
                        repository.resolve(".cursor/rules/loci.mdc"),
                        rulesFile(
                                "description: Recall and keep this project's decisions with Loci\nalwaysApply: true"));
            case AIDER ->
                outfit.add(
                        Kind.RULES, Format.MARKED_BLOCK, repository.resolve("CONVENTIONS.md"), Skills.commandRules());
            case CONTINUE ->
                outfit.add(Kind.RULES, Format.OWN_FILE, repository.resolve(".continue/rules/loci.md"), continueRules());
            case WINDSURF ->
                outfit.add(
                        Kind.RULES,
                        Format.OWN_FILE,
                        repository.resolve(".windsurf/rules/loci.md"),
                        rulesFile("trigger: always_on"));
        }
        return outfit.additions;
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

    private Path vsCodeFolder() {
        Path settings = switch (environment.platform()) {
            case LINUX -> environment.folder("XDG_CONFIG_HOME").orElseGet(() -> inHome(".config"));
            case MACOS -> environment.dataFolder();
            case WINDOWS -> environment.folder("APPDATA").orElseGet(() -> inHome("AppData/Roaming"));
        };
        return settings.resolve("Code/User");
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

        void add(Kind kind, Format format, Path file, String part) {
            additions.add(new Addition(client, title, kind, format, file, part));
        }
    }
}
