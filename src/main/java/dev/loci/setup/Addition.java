package dev.loci.setup;

import dev.loci.disk.MarkedBlock;
import dev.loci.disk.Splicer;
import java.nio.file.Path;

/**
 * Something other than hooks that setup puts into a tool's files.
 *
 * @param client the tool's name on the command line
 * @param title its name for people
 * @param part what the format's {@link Splicer} is to put in
 */
record Addition(String client, String title, Additions.Kind kind, Format format, Path file, String part) {
    /** The kinds of file. Their names are stored, so that uninstall can edit a file that it would not think of. */
    enum Format {
        MCP_SERVERS_JSON,
        SERVERS_JSON,
        MCP_JSON,
        SERVERS_TOML,
        SERVERS_YAML,
        MARKED_BLOCK,
        OWN_FILE,
        READ_LIST;

        Splicer splicer() {
            return switch (this) {
                case MCP_SERVERS_JSON -> new JsonServer("mcpServers");
                case SERVERS_JSON -> new JsonServer("servers");
                case MCP_JSON -> new JsonServer("mcp");
                case SERVERS_YAML -> YamlList.CONTINUE_SERVERS;
                case SERVERS_TOML -> new TomlServer();
                case MARKED_BLOCK -> MarkedBlock.OF_SETUP;
                case OWN_FILE -> new OwnFile();
                case READ_LIST -> YamlList.AIDER_READ;
            };
        }
    }
}
