package dev.loci.web;

import static java.util.Objects.requireNonNull;

import dev.loci.capture.Capture;
import dev.loci.capture.Permission;
import dev.loci.capture.Report;
import dev.loci.capture.Survey;
import dev.loci.check.Checking;
import dev.loci.disk.Hashes;
import dev.loci.home.Environment;
import dev.loci.model.Amounts;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.setup.CaptureState.ClientState;
import dev.loci.vectors.Embedding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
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
            case "preview" ->
                preview(
                        visit,
                        visit.has("withheld")
                                ? Permission.ALL_WITHHELD
                                : visit.has("path") ? Permission.DECLINED_HISTORY : Permission.NOTHING_MORE);
            case "import" -> {
                if (!(jobs.state() instanceof Jobs.Previewed(String id, Survey survey))
                        || !id.equals(visit.text("preview"))) {
                    throw LociException.usage(
                            "That preview is out of date, so nothing was imported. Look for history again.");
                }
                jobs.start("Importing", progress -> done(capture.importAll(survey, progress)));
            }
            case "sync" -> jobs.start("Syncing", progress -> done(capture.sync(Capture.PATIENT, progress, _ -> {})));
            case "verify" ->
                jobs.start(
                        "Verifying every stored byte",
                        _ -> verified(visit.loci.checking().verify(visit.caller)));
            case "dismiss" -> jobs.dismiss();
            case "pause" -> {
                captureOutstanding(visit);
                visit.loci
                        .consent()
                        .update(ClientId.parse(visit.required("client")), approval -> approval.pause(visit.now()));
            }
            case "resume" ->
                visit.loci
                        .capture()
                        .resume(
                                ClientId.parse(visit.required("client")),
                                visit.caller.environment().clock());
            case String other -> throw LociException.usage("'%s' is nothing that Connections can do.".formatted(other));
        }
        visit.site.checks.expire();
        return new Response.Redirect(Section.CONNECTIONS.path, "");
    }

    /** Looks at the folder that was typed, or else at one client's folders, or all clients'. */
    static void preview(Visit visit, Permission permission) {
        Environment environment = visit.caller.environment();
        ClientId only = visit.client();
        List<Path> roots = visit.has("path")
                ? List.of(typedPath(visit))
                : visit.loci.clients().all().stream()
                        .filter(client -> only == null || client.id() == only)
                        .flatMap(client -> client.homes(environment).stream()
                                .flatMap(home -> client.transcriptFolders(home).stream()))
                        .toList();
        visit.site.jobs.start("Looking for history", progress -> {
            Survey survey = visit.loci.capture().survey(roots, permission, progress);
            return survey.lines().isEmpty() && survey.report().totals().withheld() == 0
                    ? new Jobs.Ended(
                            false,
                            "Found no conversations to import.",
                            problems(survey.report().totals()))
                    : new Jobs.Previewed(Hashes.randomHex(), survey);
        });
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
        return findings == null ? Stream.empty() : findings.health().clients().stream();
    }

    private static Path typedPath(Visit visit) {
        if (visit.site.host.demo()) {
            throw LociException.usage("The demo reads none of your files. `loci open` does.");
        }
        Environment environment = visit.caller.environment();
        String typed = visit.text("path").strip();
        try {
            Path path = typed.startsWith("~/")
                    ? environment.userHome().resolve(typed.substring(2))
                    : environment.resolve(typed);
            if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
                throw LociException.usage(path + " is neither a file nor a folder. Nothing was imported.");
            }
            return path;
        } catch (InvalidPathException e) {
            throw LociException.usage("That is not a valid path: " + requireNonNull(e.getReason()) + ".");
        }
    }

    /** What was said before a pause is covered. The pause must take effect even if the store is busy or broken. */
    private static void captureOutstanding(Visit visit) {
        try {
            visit.loci.capture().sync(Duration.ofSeconds(2), Progress.SILENT, _ -> {});
        } catch (IOException | LociException e) {
            visit.warnings.add("What was said just before the pause may be missing: " + LociException.describe(e));
        }
    }

    private static Jobs.State done(Report report) {
        Report.Totals totals = report.totals();
        int files = totals.added() + totals.grown() + totals.rewritten();
        return new Jobs.Ended(
                false,
                files == 0
                        ? "Nothing new: all is stored already."
                        : "Kept %s from %s."
                                .formatted(Amounts.count(totals.messages(), "message"), Amounts.count(files, "file")),
                problems(totals));
    }

    private static List<String> problems(Report.Totals totals) {
        return Stream.concat(
                        totals.problems().stream(),
                        totals.skipped().stream()
                                .limit(200)
                                .map(file -> file + " holds no conversation that Loci can read."))
                .toList();
    }

    private static Jobs.State verified(Checking.Verified result) {
        return result.ok()
                ? new Jobs.Ended(
                        false,
                        "No damage: %s in %s match their hashes."
                                .formatted(Amounts.size(result.bytes()), Amounts.count(result.files(), "file")),
                        List.of())
                : new Jobs.Ended(
                        true,
                        "The check found damage.",
                        result.damage().stream()
                                .limit(200)
                                .map(damage -> damage.problem() + ". " + damage.remedy())
                                .toList());
    }
}
