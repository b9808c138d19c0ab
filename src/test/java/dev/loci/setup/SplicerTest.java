package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.loci.disk.Splicer;
import dev.loci.home.Environment;
import dev.loci.setup.Addition.Format;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SplicerTest {
    private static String part(Format format, String key) {
        var server =
                ServerCommand.of(Path.of("/home/Zoë's $1/loci-program/hooks", key, "loci"), Environment.Platform.LINUX);
        return switch (format) {
            case MCP_SERVERS_JSON, SERVERS_JSON, MCP_JSON, SERVERS_YAML ->
                server.json().toString();
            case SERVERS_TOML -> server.lines("", " = ");
            case READ_LIST -> "\"/home/Zoë's $1/" + key + "/" + YamlList.RULES_FILE + "\"";
            case MARKED_BLOCK -> "Use " + key + ".\n";
            case OWN_FILE -> OwnFile.markdown("Use " + key + ".\n");
        };
    }

    private static Stream<Arguments> of(Format format, String... texts) {
        return Stream.of(texts)
                .flatMap(text -> Stream.of(text, text.replace("\n", "\r\n")).distinct())
                .map(text -> arguments(format, text));
    }

    static Stream<Arguments> usersFiles() {
        return Stream.of(
                        of(
                                Format.MCP_SERVERS_JSON,
                                "",
                                "{\"n\":1.50}",
                                "{\n\t\"mcpServers\": {\n\t\t\"db\": {\"command\": \"x\"} // mine, really\n\t},\n\t\"theme\": \"\\u00e9\"\n}\n",
                                "// top\n{\n  \"mcpServers\": {\n    /* none, yet */\n  },\n}\n",
                                "{\"mcpServers\": {\"db\": {},},}",
                                "{\n  // nothing\n}"),
                        of(
                                Format.SERVERS_TOML,
                                "",
                                "# only a comment",
                                "model = \"o\" # mine\n\n[mcp_servers.db]\ncommand = 'x'\n\n# last words\n",
                                "[mcp_servers.loci2]\nargs = [\n  \"a\",\n]"),
                        of(Format.MARKED_BLOCK, "", "# Mine\n\nUse tabs.\n", "No final newline", "Old\rline ends\r"),
                        of(Format.OWN_FILE, ""),
                        of(
                                Format.SERVERS_YAML,
                                "name: Mine\nmodels:\n  - name: a\n",
                                "mcpServers: []\n",
                                "mcpServers:\n  - name: db\n    args: [{a: 1}]\n"),
                        of(
                                Format.READ_LIST,
                                "",
                                "# 🛒\nmodel: x",
                                "# 🛒🛒\nread: [a.md, 'b.md'] # mine\nmodel: x\n",
                                "read:\n  # first\n  - a.md\nmodel: x\n",
                                "read:\n- a.md\n",
                                "read: CONVENTIONS.md # mine\nmodel: x\n",
                                "read: docs/a, [b].md\r\n",
                                "read: 'My rules.md'"))
                .flatMap(files -> files);
    }

    @ParameterizedTest
    @MethodSource("usersFiles")
    void ourPartGoesInOnceCanBeUpdatedAndComesOutWithoutATrace(Format format, String original) throws Splicer.Unfit {
        Splicer splicer = format.splicer();

        String added = splicer.with(original, part(format, "aaaa"));
        String updated = splicer.with(added, part(format, "bbbb"));

        assertThat(splicer.isTaken(added)).isFalse();
        assertThat(added).contains("aaaa").isEqualTo(splicer.with(added, part(format, "aaaa")));
        assertThat(updated).isEqualTo(added.replace("aaaa", "bbbb"));
        assertThat(splicer.without(updated)).isEqualTo(original);
        assertThat(splicer.without(original)).isEqualTo(original);
    }

    static Stream<Arguments> unfitFiles() {
        return Stream.of(
                        of(Format.MCP_SERVERS_JSON, "{\"a\": ", "[]", "{\"mcpServers\": []}", "{} {}", "// nothing"),
                        of(Format.SERVERS_TOML, "model = ", "mcp_servers = { db = { command = 'x' } }\n"),
                        of(Format.MARKED_BLOCK, "<!-- loci:begin -->\nMy own words, after a lost end mark.\n"),
                        of(Format.READ_LIST, "read: [a", "- a", "{read: a.md}"))
                .flatMap(files -> files);
    }

    @ParameterizedTest
    @MethodSource("unfitFiles")
    void whatCannotBeEditedSafelyIsRefused(Format format, String text) {
        assertThatThrownBy(() -> format.splicer().with(text, part(format, "aaaa")))
                .isInstanceOf(Splicer.Unfit.class);
    }

    @Test
    void whatCodexAndTheUserWriteAroundOurTableSurvives() throws Splicer.Unfit {
        var toml = new TomlServer();
        String later = "\n# approved\n[hooks.state.a]\ntrusted_hash = \"x\"\n";
        String edited = toml.with("model = \"o\"\n", part(Format.SERVERS_TOML, "aaaa"))
                + "enabled = false\n\n[mcp_servers.loci.tools.read]\napproval_mode = \"approve\"\n" + later;

        assertThat(toml.with(edited, part(Format.SERVERS_TOML, "bbbb"))).isEqualTo(edited.replace("aaaa", "bbbb"));
        assertThat(toml.without(edited)).isEqualTo("model = \"o\"\n" + later);
    }

    @Test
    void aCommentAfterOurEntryStays() throws Splicer.Unfit {
        String text = "{\"servers\": {\"loci\": %s,\n// the database, v2\n\"db\": {}}}"
                .formatted(part(Format.SERVERS_JSON, "aaaa"));

        assertThat(Format.SERVERS_JSON.splicer().without(text))
                .isEqualTo("{\"servers\": {\n// the database, v2\n\"db\": {}}}");
    }

    @Test
    void aSingleFileThatAiderReadsBecomesAList() throws Splicer.Unfit {
        var list = YamlList.AIDER_READ;

        String added = list.with("read: CONVENTIONS.md # mine\n", "\"/h/.aider.loci.md\"");

        assertThat(added).startsWith("read: \n  - \"/h/.aider.loci.md\" #").endsWith("\n  - CONVENTIONS.md # mine\n");
        assertThat(list.without(added + "  - later.md\n"))
                .isEqualTo("read: \n  - CONVENTIONS.md # mine\n  - later.md\n");
    }
}
