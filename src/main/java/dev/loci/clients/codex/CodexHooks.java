package dev.loci.clients.codex;

import dev.loci.clients.HookSettings;
import dev.loci.clients.Trust;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Codex's {@code hooks.json}. Codex runs a hook only after the user has approved it, and is silent about the others. */
public final class CodexHooks implements HookSettings {
    private static final Set<String> ROOT_KEYS = Set.of("hooks", "description");
    private static final String APPROVE = "Start `codex` and approve Loci's hooks when it asks, or under /hooks.";

    /** The most that Codex allows when a turn or a conversation is ending. */
    private static final int ENDING_SECONDS = 3;

    private final Duration patience;

    public CodexHooks() {
        this(Duration.ofSeconds(10));
    }

    CodexHooks(Duration patience) {
        this.patience = patience;
    }

    @Override
    public ClientId id() {
        return ClientId.CODEX;
    }

    @Override
    public Path file(Path clientHome) {
        return clientHome.resolve("hooks.json");
    }

    @Override
    public List<Event> events() {
        return List.of(
                new Event("SessionStart", "", 10),
                new Event("UserPromptSubmit", "", 10),
                new Event("Stop", "", 10),
                new Event("SubagentStop", "", 10),
                new Event("PreCompact", "", 10),
                new Event("Interrupt", "", ENDING_SECONDS),
                new Event("SessionEnd", "", ENDING_SECONDS),
                new Event("PreToolUse", "apply_patch|update_plan", 10),
                new Event("PostToolUse", "Bash", 10),
                new Event("PreToolUse", "Bash", 10));
    }

    @Override
    public boolean approvesByPosition() {
        return true;
    }

    @Override
    public Optional<String> obstacle(JsonNode settings, boolean byteOrderMark) {
        if (byteOrderMark) {
            return Optional.of("it starts with a byte order mark; save it as plain UTF-8");
        }
        return settings.propertyNames().stream()
                .filter(key -> !ROOT_KEYS.contains(key))
                .findFirst()
                .map(key -> "only \"hooks\" and \"description\" may stand at its top; remove \"" + key + "\"");
    }

    @Override
    public Trust trust(Environment environment, Path clientHome, Predicate<String> ours) {
        JsonNode listing;
        try {
            listing = AppServer.call(
                            environment,
                            clientHome,
                            patience,
                            "hooks/list",
                            Map.of("cwds", List.of(clientHome.toString())))
                    .path("data")
                    .path(0);
        } catch (IOException e) {
            return new Trust.Unknown(LociException.describe(e));
        }
        if (!listing.path("hooks").isArray()) {
            return new Trust.Unknown("its list of hooks has a form that Loci does not know");
        }
        List<JsonNode> hooks = listing.path("hooks")
                .valueStream()
                .filter(hook -> ours.test(hook.path("command").asString("")))
                .toList();
        if (hooks.isEmpty()) {
            return notLoaded(listing, clientHome);
        }
        long held = hooks.stream()
                .filter(hook -> !hook.path("enabled").asBoolean(true)
                        || !hook.path("trustStatus").asString("").equals("trusted"))
                .count();
        return held == 0
                ? new Trust.Trusted()
                : new Trust.Untrusted(
                        "%d of Loci's %d hooks are not approved or are switched off".formatted(held, hooks.size()),
                        APPROVE);
    }

    private static Trust notLoaded(JsonNode listing, Path clientHome) {
        String complaints = Stream.concat(
                        listing.path("warnings").valueStream(),
                        listing.path("errors").valueStream())
                .map(complaint -> complaint.isString() ? complaint.asString() : complaint.toString())
                .collect(Collectors.joining("; "));
        return complaints.isEmpty()
                ? new Trust.Untrusted(
                        "it does not load Loci's hooks",
                        "Update Codex, and make sure that %s does not set features.hooks to false."
                                .formatted(clientHome.resolve("config.toml")))
                : new Trust.Untrusted("it reports: " + complaints, "Correct that file. " + APPROVE);
    }
}
