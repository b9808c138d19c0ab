package dev.loci.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.clients.HookSettings;
import dev.loci.clients.HookSettings.Event;
import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.clients.codex.CodexHooks;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class HookFileTest {
    private static final HookSettings CLAUDE = new ClaudeHooks();
    private static final HookSettings CODEX = new CodexHooks();
    private static final String USERS_GROUP = "{\"hooks\": [{\"type\": \"command\", \"command\": \"notify\"}]}";
    private static final String USERS_SETTINGS = """
            {
                "ratio": 1.50, "big": 1E+400, "name": "Zo\\u00eb 価格 🛒 \\/", "on": true, "none": null,
                "hooks": {
                    "Stop": [
                        %s
                    ],
                    "Notification": [ { "hooks": [ { "command": "loci hook claude" } ] } ]
                },
                "last": -0.0
            }
            """.formatted(USERS_GROUP);

    @TempDir
    private Path home;

    private static String command(HookSettings client, String homeKey) {
        return HookCommand.line(
                Path.of("/data/loci-program/hooks", homeKey, "loci"), client.id(), HookSettings.Shell.POSIX);
    }

    private Optional<Path> install(HookSettings client) throws IOException {
        return HookFile.read(client, home).install(command(client, "aa"), new Publisher());
    }

    private void uninstall(HookSettings client) throws IOException {
        HookFile.read(client, home).uninstall(new Publisher());
    }

    private JsonNode hooks(HookSettings client) throws IOException {
        return Json.MAPPER.readTree(Files.readAllBytes(client.file(home))).path("hooks");
    }

    static Stream<String> waysToSaveSettings() {
        return Stream.of(
                USERS_SETTINGS,
                USERS_SETTINGS.replace("\n", "\r\n"),
                USERS_SETTINGS.replace("    ", "\t"),
                USERS_SETTINGS.replaceAll("\n *", ""),
                "\uFEFF" + USERS_SETTINGS,
                "\n\n" + USERS_SETTINGS + "\n  ",
                "{\"long\": \"" + "x".repeat(100_000) + "\",\n \"n\": 7}",
                "{\"a\": 1, \"a\": false}",
                "{}");
    }

    @ParameterizedTest
    @MethodSource("waysToSaveSettings")
    void installingOnlyAddsAndUninstallingGivesBackEveryByte(String original) throws IOException {
        Path file = Files.writeString(CLAUDE.file(home), original);

        Path backup = install(CLAUDE).orElseThrow();

        assertThat(Files.readString(backup)).isEqualTo(original);
        for (Event event : CLAUDE.events()) {
            JsonNode ours =
                    hooks(CLAUDE).path(event.name()).valueStream().toList().getLast();
            assertThat(ours.at("/hooks/0/command").asString()).isEqualTo(command(CLAUDE, "aa"));
        }
        uninstall(CLAUDE);
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void ourHookFollowsTheUsersInTheFilesOwnIndentation() throws IOException {
        Path file = Files.writeString(CLAUDE.file(home), USERS_SETTINGS.replace("\n", "\r\n"));

        install(CLAUDE);

        assertThat(Files.readString(file))
                .doesNotContainPattern("[^\r]\n")
                .contains("""
                "Stop": [
                    %s,
                    {
                        "hooks": [
                            {
                                "type": "command",
                """.formatted(USERS_GROUP).indent(8).replace("\n", "\r\n"));
    }

    @Test
    void theSecondTimeNothingIsWritten() throws IOException {
        assertThat(install(CODEX)).isEmpty();
        var written = new ArrayList<Path>();

        HookFile.read(CODEX, home).install(command(CODEX, "aa"), new Publisher((_, target) -> written.add(target)));

        assertThat(written).isEmpty();
        assertThat(Folders.list(home)).containsExactly(CODEX.file(home));
    }

    @Test
    void anotherHomesHookIsRedirectedWhereItStandsWithTheUsersTimeout() throws IOException {
        install(CODEX);
        String tuned = Files.readString(CODEX.file(home)).replace("\"timeout\": 10", "\"timeout\": 25");
        Files.writeString(CODEX.file(home), tuned);

        HookFile.read(CODEX, home).install(command(CODEX, "bb"), new Publisher());

        assertThat(Files.readString(CODEX.file(home))).isEqualTo(tuned.replace("/aa/", "/bb/"));
    }

    @Test
    void aLaterEventWithAMatcherMovesNoHook() throws IOException {
        Files.writeString(CLAUDE.file(home), USERS_SETTINGS);
        install(CLAUDE);
        JsonNode before = hooks(CLAUDE).path("Stop");
        var later = new Event("Stop", "Edit|Write", 5);
        var list = new HookList(
                new JsonText(Files.readString(CLAUDE.file(home))), line -> HookCommand.isOurs(line, ClientId.CLAUDE));

        String after = list.with(later, command(CLAUDE, "aa"), later.timeoutSeconds())
                .with(later, command(CLAUDE, "aa"), later.timeoutSeconds())
                .json()
                .text();

        JsonNode groups = Json.MAPPER.readTree(after).at("/hooks/Stop");
        assertThat(groups).hasSize(3).startsWith(before.get(0), before.get(1));
        assertThat(groups.at("/2/matcher").asString()).isEqualTo("Edit|Write");
    }

    @Test
    void aHookAddedAfterOursKeepsItsPositionInCodexAndOursComesBackToItsOwn() throws IOException {
        addAfterOurs(CODEX, "/Stop", USERS_GROUP);
        JsonNode installed = hooks(CODEX);

        uninstall(CODEX);
        assertThat(hooks(CODEX)).isEqualTo(Json.MAPPER.readTree("{\"Stop\": [{\"hooks\": []}, " + USERS_GROUP + "]}"));

        install(CODEX);
        assertThat(hooks(CODEX)).isEqualTo(installed);
    }

    @Test
    void claudeNeedsNoPlaceholder() throws IOException {
        addAfterOurs(CLAUDE, "/Stop", USERS_GROUP);

        uninstall(CLAUDE);

        assertThat(hooks(CLAUDE)).isEqualTo(Json.MAPPER.readTree("{\"Stop\": [" + USERS_GROUP + "]}"));
    }

    @Test
    void aHandlerThatTheUserPutIntoOurGroupStays() throws IOException {
        addAfterOurs(CODEX, "/Stop/0/hooks", "{\"type\": \"command\", \"command\": \"notify\"}");
        assertThat(HookFile.read(CODEX, home).uninstallCostsApprovals()).isTrue();

        uninstall(CODEX);

        assertThat(hooks(CODEX)).isEqualTo(Json.MAPPER.readTree("{\"Stop\": [" + USERS_GROUP + "]}"));
    }

    private void addAfterOurs(HookSettings client, String list, String element) throws IOException {
        install(client);
        JsonNode hooks = hooks(client);
        hooks.withArray(list).add(Json.MAPPER.readTree(element));
        Files.writeString(client.file(home), Json.pretty(Map.of("hooks", hooks)));
    }

    static Stream<Object[]> unusableSettings() {
        return Stream.of(
                new Object[] {"{\n\"a\": 1,\n}".getBytes(UTF_8), "line 3"},
                new Object[] {"// mine\n{}".getBytes(UTF_8), "line 1"},
                new Object[] {"{\"hooks\": {\"Stop\": [".getBytes(UTF_8), "not strict JSON"},
                new Object[] {"{} {}".getBytes(UTF_8), "more after the end"},
                new Object[] {"[".repeat(100_000).getBytes(UTF_8), "nesting"},
                new Object[] {"[]".getBytes(UTF_8), "JSON object"},
                new Object[] {"{\"hooks\": []}".getBytes(UTF_8), "one object"},
                new Object[] {"{\"hooks\": {}, \"hooks\": {}}".getBytes(UTF_8), "one object"},
                new Object[] {"{\"hooks\": {\"Stop\": [], \"Stop\": []}}".getBytes(UTF_8), "twice"},
                new Object[] {"{\"hooks\": {\"Stop\": \"notify\"}}".getBytes(UTF_8), "hooks.Stop"},
                new Object[] {"{\"name\": \"Zoë\"}".getBytes(ISO_8859_1), "not UTF-8"},
                new Object[] {"{}".getBytes(UTF_16), "not UTF-8"});
    }

    @ParameterizedTest
    @MethodSource("unusableSettings")
    void settingsThatCannotBeUnderstoodAreRefusedUntouched(byte[] content, String reason) throws IOException {
        Path file = Files.write(CLAUDE.file(home), content);

        assertThatThrownBy(() -> install(CLAUDE))
                .isInstanceOf(LociException.class)
                .hasMessageContainingAll(file.toString(), reason);

        assertThat(file).hasBinaryContent(content);
        assertThat(Folders.list(home)).containsExactly(file);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkedFileIsEditedWhereItLivesAndStaysPrivate(@TempDir Path dotfiles) throws IOException {
        Path real = Files.writeString(dotfiles.resolve("claude.json"), USERS_SETTINGS);
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(real, ownerOnly);
        Files.createSymbolicLink(CLAUDE.file(home), home.relativize(real));

        Path backup = install(CLAUDE).orElseThrow();

        assertThat(CLAUDE.file(home)).isSymbolicLink();
        assertThat(real).content().contains("SessionEnd");
        assertThat(Folders.list(dotfiles)).containsExactly(real);
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(ownerOnly);
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(ownerOnly);
    }

    @Test
    void aChangeThatTheClientMadeMeanwhileIsNotOverwritten() throws IOException {
        HookFile read = HookFile.read(CLAUDE, home);
        Files.writeString(CLAUDE.file(home), "{\"model\": \"new\"}");

        assertThatThrownBy(() -> read.install(command(CLAUDE, "aa"), new Publisher()))
                .hasMessageContaining("try again");

        assertThat(CLAUDE.file(home)).hasContent("{\"model\": \"new\"}");
    }

    @Test
    void settingsThatSwitchHooksOffAreNamed() throws IOException {
        assertThat(HookFile.read(CODEX, home).obstacle()).isEmpty();

        Files.writeString(CLAUDE.file(home), "{\"disableAllHooks\": true}");
        assertThat(HookFile.read(CLAUDE, home).obstacle().orElseThrow()).contains("disableAllHooks");
        Files.writeString(CODEX.file(home), "{\"$schema\": \"x\"}");
        assertThat(HookFile.read(CODEX, home).obstacle().orElseThrow()).contains("remove \"$schema\"");
        Files.writeString(CODEX.file(home), "\uFEFF{}");
        assertThat(HookFile.read(CODEX, home).obstacle().orElseThrow()).contains("byte order mark");
    }
}
