package dev.loci.web;

import static java.util.Objects.requireNonNull;

import dev.loci.browse.Browsing;
import dev.loci.capture.Capture;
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
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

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
        get("/show", ReaderScreen::follow);
        get("/forget", ForgetScreen::preview);
        postAlone("/forget", ForgetScreen::forget);
        get("/forgotten", ForgottenScreen::show);
        postAlone("/forgotten", ForgottenScreen::bringBack);
        get("/brief", BriefScreen::show);
        get("/muted", MutedScreen::show);
        post("/muted", MutedScreen::change);
        get("/rules", RulesScreen::show);
        post("/rules", RulesScreen::write);
        get("/guard", GuardScreen::show);
        post("/guard", GuardScreen::change);
        get("/changes", ChangesScreen::show);
        post("/changes", ChangesScreen::undo);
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
            holding(site.turn.readLock(), () -> context.result(state()));
        });
        routes.exception(
                HttpResponseException.class,
                (refusal, context) -> send(
                        new Visit(site, context),
                        FailureScreen.page(refusal.getStatus(), "The app has nothing at this address.")));
    }

    /** Only looking ends when the browser hangs up. A change is seen through. */
    private void get(String path, Screen screen) {
        routes.get(
                base + path,
                context -> holding(
                        site.turn.readLock(),
                        () -> handle(
                                context,
                                visit -> Cancellation.when(new Departure(context), () -> screen.answer(visit)))));
    }

    private void post(String path, Screen screen) {
        routes.post(base + path, context -> {
            holding(site.turn.readLock(), () -> handle(context, screen));
            site.host.changed().run();
        });
    }

    /** For what erases: no other request, job or worker's thread runs meanwhile. */
    private void postAlone(String path, Screen screen) {
        routes.post(base + path, context -> {
            holding(
                    site.turn.writeLock(),
                    () -> handle(context, visit -> {
                        site.jobs.requireRest();
                        site.checks.awaitAndExpire();
                        var answer = new AtomicReference<Response>();
                        site.host.alone().accept(() -> {
                            try {
                                answer.set(screen.answer(visit));
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        });
                        return requireNonNull(answer.get());
                    }));
            site.host.changed().run();
        });
    }

    private static void holding(java.util.concurrent.locks.Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private void handle(Context context, Screen screen) {
        site.host.used().run();
        var visit = new Visit(site, context);
        try {
            send(visit, screen.answer(visit));
        } catch (LociException e) {
            if (e.getCause() instanceof Capture.Busy && context.method().equals(HandlerType.GET)) {
                context.header("Refresh", "2");
                send(visit, new Response.Page(Section.TODAY, "Indexing", "indexing", site.jobs.state()));
            } else {
                send(visit, FailureScreen.page(FailureScreen.status(e), LociException.describe(e)));
            }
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
            case Response.Redirect redirect -> {
                if (context.method().equals(HandlerType.POST)) {
                    site.notices.set(withWarnings(Stream.ofNullable(redirect.notice()), visit));
                }
                context.redirect(base + redirect.address(), HttpStatus.SEE_OTHER);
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
                        withWarnings(site.notices.getAndSet(List.of()).stream(), visit),
                        site.host.demo(),
                        site.jobs.state() instanceof Jobs.Running,
                        state(),
                        base + assets.folder());
                context.status(page.status())
                        .contentType("text/html; charset=utf-8")
                        .result(render("frame", Map.of("frame", frame, "here", visit.address())));
            }
        }
    }

    private static List<Notice> withWarnings(Stream<Notice> notices, Visit visit) {
        return Stream.concat(notices, visit.warnings.stream().map(Notice::warning))
                .distinct()
                .toList();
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
