package dev.loci.cli.setup;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.check.StoreSummary;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LinkRounds;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.CurateCommand;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.curate.MemoryHealth;
import dev.loci.home.Environment;
import dev.loci.link.Linking;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.setup.CaptureState;
import dev.loci.setup.Health;
import dev.loci.setup.Problem;
import dev.loci.team.Team;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(description = "Show the clients, the store and the worker.")
public final class StatusCommand extends LociCommand {
    /** @param memories the current project's; null if they cannot be read */
    record Result(
            @JsonUnwrapped Health health,
            @Nullable MemoryHealth memories,
            @JsonInclude(JsonInclude.Include.NON_NULL) Linking.@Nullable State link,
            @JsonInclude(JsonInclude.Include.NON_NULL) Team.@Nullable Unasked team) {}

    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        Health health = Health.of(invocation.loci(), invocation.caller());
        MemoryHealth memories = memoryHealth(invocation);
        Linking.State link = invocation.loci().linking().state().orElse(null);
        Team.Unasked team =
                invocation.loci().team().untrusted(invocation.caller(), false).orElse(null);
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(new Result(health, memories, link, team));
        } else {
            terminal.print(overview(health, invocation.environment()));
            if (team != null) {
                terminal.print(Terminal.plain(
                        "\n%s holds %s of this project's team. None reaches an agent until you trust the folder with `loci share --here`."
                                .formatted(team.folder(), MemoryWording.count(team.memories()))));
            }
            if (link != null) {
                terminal.print("\n" + LinkRounds.inWords(link, invocation.environment()));
            }
            if (memories != null
                    && (memories.memories() > 0 || !memories.deductions().isEmpty())) {
                terminal.print("\n" + CurateCommand.healthLine(memories)
                        + (memories.deductions().isEmpty() ? "" : " `loci curate` says more."));
            }
            if (!health.problems().isEmpty()) {
                terminal.print("\n"
                        + terminal.styled(
                                Terminal.Style.BAD,
                                Wording.count(health.problems().size(), "problem"))
                        + "; `loci doctor` says what to do.");
                for (Problem problem : health.problems()) {
                    terminal.print("  " + Terminal.plain(problem.problem()));
                }
            }
        }
        return DONE;
    }

    private static @Nullable MemoryHealth memoryHealth(Invocation invocation) {
        try {
            return invocation.loci().curation().health(invocation.caller(), new Scope.Current());
        } catch (IOException | LociException e) {
            invocation.terminal().warn("The memories cannot be read: " + LociException.describe(e));
            return null;
        }
    }

    static String overview(Health health, Environment environment) {
        List<List<String>> clients = new ArrayList<>();
        clients.add(List.of("Client", "Capture", "Installed", "Trusted", "MCP", "Last delivery", "Folder"));
        for (CaptureState.ClientState client : health.clients()) {
            clients.add(List.of(
                    client.client().title(),
                    client.paused() ? "paused" : client.approved() ? "on" : "off",
                    client.installed() ? "yes" : client.takesHooks() ? "no" : "-",
                    client.trusted() == null ? (client.installed() ? "unknown" : "-") : client.trusted() ? "yes" : "no",
                    client.server() == null ? "-" : client.server() ? "yes" : "no",
                    client.lastDelivery() == null
                            ? (client.takesHooks() ? "never" : "-")
                            : Wording.minute(client.lastDelivery(), environment),
                    client.folder() + (client.found() ? "" : " (not found)")));
        }
        StoreSummary.Store store = health.store();
        Long worker = health.worker().pid();
        List<List<String>> rest = List.of(
                List.of("Home", health.home()),
                List.of(
                        "Stored",
                        store == null
                                ? "cannot be read"
                                : "%s with %s, from %s of %s"
                                        .formatted(
                                                Wording.count(store.sessions(), "session"),
                                                        Wording.count(store.messages(), "message"),
                                                Wording.count(store.files(), "file"), Wording.size(store.bytes()))),
                List.of("Search", health.embedding() == null ? "unknown" : Wording.embedding(health.embedding())),
                List.of(
                        "Worker",
                        worker == null ? "not running; it starts when needed" : "running as process " + worker));
        return String.join("\n", Wording.table(clients)) + "\n\n" + String.join("\n", Wording.table(rest));
    }
}
