package dev.loci.web;

import dev.loci.capture.Capture;
import dev.loci.capture.Survey;
import dev.loci.check.Checking;
import dev.loci.clients.Clients;
import dev.loci.model.Amounts;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.setup.CaptureState.ClientState;
import dev.loci.vectors.Embedding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clients, old history, and the state of the store. */
public record ConnectionsScreen(Checks.Latest checks, Jobs.State job, boolean firstUse, boolean demo) {
    static Response show(Visit visit) throws IOException {
        // The job comes first: once it is seen to have ended, the checks are from after it.
        Jobs.State job = visit.site.jobs.state();
        Checks.Latest checks = visit.site.checks.latest();
        Checks.Findings findings = checks.findings();
        boolean firstUse = findings != null
                && findings.health().clients().stream().noneMatch(client -> client.approved())
                && findings.health().store() != null
                && findings.health().store().sessions() == 0;
        return new Response.Page(
                Section.CONNECTIONS,
                "Connections",
                "connections",
                new ConnectionsScreen(checks, job, firstUse, visit.site.host.demo()));
    }

    static Response act(Visit visit) throws IOException {
        Jobs jobs = visit.site.jobs;
        Capture capture = visit.loci.capture();
        switch (visit.required("do")) {
            case "preview" -> jobs.offer(HistoryOffer.of(roots(visit)));
            case "withheld" -> jobs.offerWithheld();
            case "import" -> {
                if (!(jobs.state() instanceof Jobs.Previewed(String id, Survey survey))
                        || !id.equals(visit.text("preview"))) {
                    throw LociException.usage(
                            "That preview is out of date, so nothing was imported. Look for history again.");
                }
                jobs.start("Importing", progress -> HistoryOffer.outcome(capture.importAll(survey, progress)));
            }
            case "sync" ->
                jobs.start(
                        "Syncing", progress -> HistoryOffer.outcome(capture.sync(Capture.PATIENT, progress, _ -> {})));
            case "verify" ->
                jobs.start(
                        "Verifying every stored byte",
                        _ -> verified(visit.loci.checking().verify(visit.caller)));
            case "repair" ->
                jobs.start("Repairing", _ -> verified(visit.loci.checking().repair(visit.caller)));
            case "dismiss" -> jobs.dismiss();
            case "pause" -> {
                captureOutstanding(visit);
                visit.loci
                        .consent()
                        .update(
                                ClientId.parse(visit.required("client")),
                                visit.required("folder")::equals,
                                approval -> approval.pause(visit.now()));
            }
            case "resume" ->
                visit.loci
                        .capture()
                        .resume(
                                ClientId.parse(visit.required("client")),
                                visit.required("folder")::equals,
                                visit.caller.environment().clock());
            case String other -> throw LociException.usage("'%s' is nothing that Connections can do.".formatted(other));
        }
        visit.site.checks.expire();
        return new Response.Redirect(Section.CONNECTIONS.path);
    }

    /** The file or folder that was typed, or else one client's folder, or all clients'. */
    private static List<Path> roots(Visit visit) throws IOException {
        if (visit.has("path")) {
            return List.of(visit.existingPath("path"));
        }
        Clients clients = visit.loci.clients();
        if (visit.has("client")) {
            return clients.get(ClientId.parse(visit.text("client"))).transcriptFolders(visit.existingPath("folder"));
        }
        Stream<Path> usual = clients.all().stream()
                .flatMap(client -> client.homes(visit.caller.environment()).stream()
                        .flatMap(home -> client.transcriptFolders(home).stream()));
        Stream<Path> approved = visit.loci.consent().approvals().stream()
                .flatMap(approval ->
                        clients.get(approval.client()).transcriptFolders(Path.of(approval.folder())).stream());
        return Stream.concat(usual, approved).distinct().toList();
    }

    /** How soon the page should look again; null if nothing is under way. */
    public @Nullable String pollDelay() {
        if (job instanceof Jobs.Running || checks.checking()) {
            return "500ms";
        }
        Embedding.Status embedding =
                checks.findings() == null ? null : checks.findings().health().embedding();
        return embedding == null || embedding.settled() || !(job instanceof Jobs.Idle) ? null : "15s";
    }

    public List<ClientState> present() {
        return clients().filter(client -> client.found() || client.approved()).toList();
    }

    /** The titles of the clients that are neither in use nor approved. */
    public List<String> absent() {
        return Stream.of(ClientId.values())
                .filter(id -> present().stream().noneMatch(client -> client.client() == id))
                .map(ClientId::title)
                .toList();
    }

    private Stream<ClientState> clients() {
        Checks.Findings findings = checks.findings();
        return findings == null
                ? Stream.empty()
                : findings.health().clients().stream()
                        .map(client -> demo ? asIfHooked(client, findings.time()) : client);
    }

    /** The demo installs nothing, so its hooks are as fictional as its conversations. */
    private static ClientState asIfHooked(ClientState it, Instant now) {
        return new ClientState(
                it.client(),
                it.folder(),
                true,
                it.approved(),
                it.paused(),
                true,
                true,
                true,
                true,
                now.minus(Duration.ofHours(2)),
                "Stop");
    }

    /** What was said before a pause is covered. The pause must take effect even if the store is busy or broken. */
    private static void captureOutstanding(Visit visit) {
        try {
            visit.loci.capture().sync(Duration.ofSeconds(2), Progress.SILENT, _ -> {});
        } catch (IOException | LociException e) {
            visit.warnings.add("What was said just before the pause may be missing: " + LociException.describe(e));
        }
    }

    private static Jobs.State verified(Checking.Verified result) {
        return result.ok()
                ? new Jobs.Ended(
                        false,
                        "No damage%s: %s in %s match their hashes."
                                .formatted(
                                        result.repaired().isEmpty() ? "" : " is left",
                                        Amounts.size(result.bytes()),
                                        Amounts.count(result.files(), "file")),
                        List.of())
                : new Jobs.Ended(
                        true,
                        "The check found damage. Repair, under Vault, mends what the clients' and the memories' files can supply.",
                        result.damage().stream()
                                .limit(200)
                                .map(damage -> damage.problem() + ". " + damage.remedy())
                                .toList());
    }
}
