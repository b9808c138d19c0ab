package dev.loci.setup;

import dev.loci.disk.Splicer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * Loci's table in Codex's {@code config.toml}. It has no closing mark, because Codex adds its own tables in front of a
 * file's last comment, where they would count as ours. Each edit is checked by parsing its result.
 */
final class TomlServer implements Splicer {
    private static final String SERVERS = "mcp_servers";
    private static final String HEADER = "[mcp_servers.loci] # Added by `loci setup`; `loci uninstall` removes it.\n";

    /** Our table or one below it, up to its last line that is neither empty nor a comment. */
    private static final Pattern TABLE = Pattern.compile(
            "(?md)^[ \\t]*\\[\\s*mcp_servers\\s*\\.\\s*[\"']?loci[\"']?\\s*[.\\]].*\\n?(?:(?:[ \\t\\r]*(?:#.*)?\\n)*+[ \\t]*+[^\\[\\s#].*\\n?)*+");

    @Override
    public String with(String text, String part) throws Unfit {
        if (!entry(parse(text)).isMissingNode()) {
            String edited = TABLE.matcher(text)
                    .replaceAll(table -> Matcher.quoteReplacement(ServerCommand.redirect(table.group(), part)));
            return checked(
                    text,
                    edited,
                    ServerCommand.redirect(entry(parse(text)).toString(), part)
                            .equals(entry(parse(edited)).toString()));
        }
        return checked(text, Splicer.append(text, HEADER + part), true);
    }

    @Override
    public String without(String text) throws Unfit {
        if (!ServerCommand.isOurs(entry(parse(text)).toString())) {
            return text;
        }
        String edited = text;
        for (var table : TABLE.matcher(text).results().toList().reversed()) {
            edited = Splicer.cut(edited, table.start(), table.end());
        }
        return checked(text, edited, entry(parse(edited)).isMissingNode());
    }

    @Override
    public boolean isTaken(String text) throws Unfit {
        ObjectNode settings = parse(text);
        return !entry(settings).isMissingNode()
                && !ServerCommand.isOurs(entry(settings).toString());
    }

    private static String checked(String before, String after, boolean oursIsRight) throws Unfit {
        try {
            if (oursIsRight && theRest(parse(before)).equals(theRest(parse(after)))) {
                return after;
            }
        } catch (Unfit brokenByTheEdit) {
            // Reported below.
        }
        throw new Unfit("its MCP servers are not written as [mcp_servers.NAME] tables");
    }

    private static ObjectNode theRest(ObjectNode settings) {
        if (settings.get(SERVERS) instanceof ObjectNode servers
                && servers.without(ServerCommand.NAME).isEmpty()) {
            settings.remove(SERVERS);
        }
        return settings;
    }

    private static JsonNode entry(ObjectNode settings) {
        return settings.path(SERVERS).path(ServerCommand.NAME);
    }

    private static ObjectNode parse(String text) throws Unfit {
        try {
            return TomlMapper.shared().readValue(text, ObjectNode.class);
        } catch (JacksonException e) {
            throw new Unfit("it is not TOML" + JsonText.fault(e));
        }
    }
}
