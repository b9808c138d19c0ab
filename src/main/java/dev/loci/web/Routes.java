package dev.loci.web;

import dev.loci.browse.Browsing;
import dev.loci.home.HomeFile;
import dev.loci.inbox.Trouble;
import dev.loci.model.Cancellation;
import dev.loci.model.LociException;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Which screen answers which address, and how its answer or its failure is sent. Only a POST changes anything. */
final class Routes {
    @FunctionalInterface
    private interface Screen {
        Response answer(Visit visit) throws IOException;
    }

    private final AppState site;
    private final RoutesConfig routes;
    private final String base;
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);
    private final Assets assets = new Assets();

    /** @param base what {@link AccessCheck} puts before every address */
    Routes(AppState site, RoutesConfig routes, String base) {
        this.site = site;
        this.base = base;
        this.routes = routes;
    }

    void addAll() {
        get("/", TodayScreen::show);
        get("/ask", AskScreen::show);
        get("/why", WhyScreen::show);
        get("/library", LibraryScreen::show);
        get("/session", ReaderScreen::show);
        get("/passage", ReaderScreen::locate);
        get("/source", SourceScreen::show);
        get("/source/download", SourceScreen::download);
        get("/decisions", DecisionsScreen::show);
        post("/decisions", DecisionsScreen::review);
        get("/palace", PalaceScreen::show);
        get("/memory", MemoryScreen::show);
        post("/memory", MemoryScreen::act);
        get("/edit", EditorScreen::edit);
        post("/edit", EditorScreen::save);
        get("/remember", EditorScreen::draft);
        post("/remember", EditorScreen::remember);
        get("/blackboard", BlackboardScreen::show);
        post("/blackboard", BlackboardScreen::change);
        get("/curator", CuratorScreen::show);
        post("/curator", CuratorScreen::apply);
        get("/connections", ConnectionsScreen::show);
        post("/connections", ConnectionsScreen::act);
        get("/connect", ConnectScreen::show);
        post("/connect", ConnectScreen::connect);
        get("/receipts", ReceiptsScreen::show);
        routes.get(base + "/assets/{version}/{name}", assets::send);
        routes.get(base + "/pulse", context -> {
            site.host.used().run();
            context.result(state());
        });
        routes.exception(
                HttpResponseException.class,
                (refusal, context) -> send(
                        new Visit(site, context),
                        FailureScreen.page(refusal.getStatus(), "The app has nothing at this address.")));
    }

    private void get(String path, Screen screen) {
        routes.get(base + path, context -> handle(context, screen));
    }

    private void post(String path, Screen screen) {
        routes.post(base + path, context -> {
            handle(context, screen);
            site.host.changed().run();
        });
    }

    private void handle(Context context, Screen screen) {
        site.host.used().run();
        var visit = new Visit(site, context);
        try {
            send(visit, Cancellation.when(new Departure(context), () -> screen.answer(visit)));
        } catch (LociException e) {
            send(visit, FailureScreen.page(FailureScreen.status(e), LociException.describe(e)));
        } catch (HttpResponseException e) {
            send(
                    visit,
                    FailureScreen.page(
                            e.getStatus(), "The request was refused: " + e.getMessage() + ". Nothing was changed."));
        } catch (IOException | UncheckedIOException e) {
            send(visit, FailureScreen.page(500, LociException.describe(e)));
        } catch (RuntimeException e) {
            site.log.write("The app failed at " + visit.address().path(), e);
            send(
                    visit,
                    FailureScreen.page(
                            500,
                            "Unexpected %s. The details are in %s."
                                    .formatted(e, site.loci.home().path(HomeFile.LOG))));
        }
    }

    private void send(Visit visit, Response response) {
        Context context = visit.context;
        switch (response) {
            case Response.Redirect(String address, String notice) -> {
                if (context.method().equals(HandlerType.POST)) {
                    site.notice.set((notice + " " + String.join(" ", visit.warnings)).strip());
                }
                context.redirect(base + address, HttpStatus.SEE_OTHER);
            }
            case Response.Download(String name, Response.Content content) -> {
                context.contentType("application/octet-stream")
                        .header(
                                "Content-Disposition",
                                "attachment; filename=\"" + name.replaceAll("[^\\w.-]", "_") + "\"");
                try {
                    content.writeTo(context.outputStream());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            case Response.Page page -> {
                new Trouble(site.loci.home()).notice(visit.caller.environment()).ifPresent(visit.warnings::add);
                var say = new PageWords(visit.caller.environment().clock());
                String body =
                        render(page.template(), Map.of("page", page.model(), "say", say, "here", visit.address()));
                var frame = new Frame(
                        page.section(),
                        page.title(),
                        body,
                        site.notice.getAndSet(""),
                        List.copyOf(visit.warnings),
                        site.host.demo(),
                        site.jobs.state() instanceof Jobs.Running,
                        state(),
                        base + assets.folder());
                context.status(page.status())
                        .contentType("text/html; charset=utf-8")
                        .result(render("frame", Map.of("frame", frame)));
            }
        }
    }

    private String render(String template, Map<String, Object> parameters) {
        var html = new StringOutput();
        templates.render(template + ".jte", parameters, html);
        return html.toString();
    }

    private String state() {
        try {
            Browsing.Overview overview = site.browsing.overview(site.caller(_ -> {}));
            return overview.sessions() + "-" + overview.messages();
        } catch (IOException | RuntimeException reportedByThePage) {
            return "unreadable";
        }
    }
}
