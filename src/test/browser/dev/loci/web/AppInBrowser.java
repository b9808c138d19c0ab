package dev.loci.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.BDDAssertions.then;

import com.microsoft.playwright.APIRequestContext;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.WaitUntilState;
import com.sun.net.httpserver.HttpServer;
import dev.loci.disk.Hashes;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The built program's app, served by its worker, in real Chromium. No test may cause a console error or a foreign request. */
class AppInBrowser extends UserTest {
    private static final int PATIENCE_MILLIS = 60_000;
    private static final String HOSTILE = "\"'><img src=x onerror=alert(1)><script>alert(2)</script>";

    private static final String BROKEN_WORDS = """
            [...document.querySelectorAll('main *')].flatMap((it) => [...it.childNodes])
              .filter((node) => node instanceof Text)
              .flatMap((node) => [...node.data.matchAll(/(?<!\\S)[A-Za-z]+(?!\\S)/g)].filter((word) => {
                const range = new Range();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
              }).map(String))""";

    private static Playwright playwright;
    private static Browser chromium;

    private final List<String> faults = new ArrayList<>();
    private Page page;
    private String origin;
    private String base;

    @BeforeAll
    static void startChromium() {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        chromium = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(System.getProperty("chromium", "/usr/bin/chromium"))));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }

    @AfterAll
    static void endChromium() {
        playwright.close();
    }

    @AfterEach
    void nothingWentWrongOnTheWay() throws IOException {
        if (page != null) {
            page.context().close();
        }
        new WorkerClient(sandbox.home()).stop();
        then(faults).isEmpty();
    }

    private String printedUrl() {
        ProcessBuilder command =
                sandbox.process(List.of(Path.of("loci").toAbsolutePath().toString(), "open", "--print-url"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Finished opened = Finished.run(command);
        then(opened.out()).as(opened.toString()).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=\\w+\n");
        return opened.out().strip();
    }

    private void open() {
        openAt(printedUrl());
    }

    private void openAt(String url) {
        origin = url.substring(0, url.indexOf("/?"));
        page = chromium.newContext().newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onConsoleMessage(message -> faults.add(message.text()));
        page.onPageError(faults::add);
        page.onDialog(dialog -> {
            faults.add("a dialog: " + dialog.message());
            dialog.dismiss();
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(origin + "/") && !request.url().startsWith("data:")) {
                faults.add("a request for " + request.url());
            }
        });
        page.navigate(url);
        base = page.url().substring(0, page.url().indexOf('/', origin.length() + 1));
    }

    private void press(AriaRole role, String name) {
        page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true))
                .first()
                .click();
        page.waitForLoadState();
    }

    private void go(String address) {
        page.navigate(base + address);
    }

    private Locator content() {
        return page.locator("main");
    }

    private static ClaudeFile agreement() {
        return new ClaudeFile(ONE)
                .user("Carts vanish at every restart.")
                .assistant("One server is enough for this shop. Shall I use SQLite for carts?")
                .user("Yes, do that.")
                .assistant("Done.");
    }

    @Test
    void aNewUserConnectsImportsAsksAndOpensTheSource() throws IOException {
        Path transcript = agreement().writeTo(sandbox);
        open();
        assertThat(page).hasURL(base + "/connections");
        page.locator("[data-client=claude]")
                .getByText("Connect", new Locator.GetByTextOptions().setExact(true))
                .click();
        assertThat(content()).containsText("settings.json");
        then(sandbox.claudeHome().resolve("settings.json")).doesNotExist();
        press(AriaRole.BUTTON, "Connect Claude Code");
        assertThat(content()).containsText("Import this history?");
        then(loci.sessions()).isEmpty();
        press(AriaRole.BUTTON, "Import");
        assertThat(content()).containsText("Kept 4 messages from 1 file.");
        assertThat(page.locator("[data-client=claude]")).containsText("The hooks are in its settings.");
        List<String> posted = new CopyOnWriteArrayList<>();
        page.onRequest(request -> {
            if (request.method().equals("POST") && request.redirectedFrom() == null) {
                posted.add(request.postData());
            }
        });
        page.getByText("Pause", new Page.GetByTextOptions().setExact(true))
                .dblclick(new Locator.DblclickOptions().setDelay(60));
        assertThat(page.locator("[data-client=claude]")).containsText("paused");
        then(posted).as("what a double click sends").hasSize(1);

        page.waitForLoadState();
        page.keyboard().press("/");
        page.waitForURL("**/ask");
        page.getByLabel("Question").pressSequentially("sqlite server");
        assertThat(page).hasURL(base + "/ask?q=sqlite%20server");
        Locator hit = page.locator(".hit:not(.kept)").first();
        assertThat(hit.locator("mark")).hasText(new String[] {"server", "SQLite"});
        assertThat(hit.locator(".tag")).hasText("accepted");
        hit.locator(".quote mark").first().dblclick();
        then(page.evaluate("getSelection().toString()")).isEqualTo("server");
        press(AriaRole.LINK, "Open the conversation →");
        assertThat(page.locator(":target")).containsText("Shall I use SQLite for carts?");
        page.goBack();
        assertThat(page.getByLabel("Question")).hasValue("sqlite server");
        assertThat(hit).isVisible();
        page.goForward();

        press(AriaRole.LINK, "Show complete source");
        assertThat(page.locator("#hash")).hasText(Hashes.sha256(Files.readAllBytes(transcript)) + " verified");
        then(page.locator("#raw").textContent()).isEqualTo(Files.readString(transcript));
    }

    @Test
    void decisionsAreReviewedFromTheKeyboard() throws IOException {
        loci.importFrom(
                agreement().user("Always use UTC in logs.").assistant("Noted.").writeTo(sandbox));
        open();
        page.keyboard().type("gd");
        page.waitForURL("**/decisions");
        Locator cards = page.locator(".decision");
        assertThat(cards.first()).isFocused();
        page.keyboard().type("c");
        assertThat(cards.first()).containsText("confirmed by you");
        assertThat(cards.last()).isFocused();
        page.keyboard().type("u");
        assertThat(cards.first()).isFocused();
        page.keyboard().type("x");
        assertThat(cards.last()).isFocused();
        page.keyboard().type("e");
        page.keyboard().press("Escape");
        assertThat(cards.last().locator(".correction")).isHidden();
        page.keyboard().type("/kept");
        page.keyboard().press("Escape");
        assertThat(page.getByRole(AriaRole.SEARCHBOX)).hasValue("kept");
        page.keyboard().type("jje");
        page.locator("input:focus").fill("Keep carts in SQLite");
        page.keyboard().press("Enter");
        assertThat(page.locator(".decision.confirmed:focus h2")).hasText("Keep carts in SQLite");

        page.keyboard().type("gb");
        page.waitForURL("**/brief");
        page.keyboard().type("jm");
        assertThat(content()).not().containsText("Keep carts in SQLite");
        page.waitForLoadState();
        page.keyboard().type("u");
        assertThat(content()).containsText("Keep carts in SQLite");

        JsonNode decisions = loci.json("decisions", "--all-projects").path("decisions");
        then(texts(decisions, "statement")).containsExactly("Keep carts in SQLite");
        then(texts(decisions, "review")).containsExactly("confirmed");
    }

    @Test
    void moreSourcesKeepThePlace() throws IOException {
        for (int talk = 1; talk <= 20; talk++) {
            new ClaudeFile(ClaudeFile.id(talk))
                    .user("The zeppelin is moored at mast " + talk + ".")
                    .writeTo(sandbox);
        }
        loci.importFrom(sandbox.claudeHome());
        open();
        go("/ask?regex=on&q=zeppelin");
        page.getByText("More sources").scrollIntoViewIfNeeded();
        double place = page.locator(".hit").nth(7).boundingBox().y;

        page.getByText("More sources").click();

        assertThat(page.locator(".hit").nth(8)).isFocused();
        then(page.locator(".hit").nth(7).boundingBox().y).isEqualTo(place);
    }

    @Test
    void aMemoryIsEditedAndThePalaceSeenAsItWas() {
        String old = loci.json(
                        "remember",
                        "--project",
                        "shop",
                        "--room",
                        "storage",
                        "--valid-from",
                        "2025-01-01",
                        "Carts live in Redis")
                .path("id")
                .asString();
        JsonNode current = loci.json(
                "remember",
                "--project",
                "shop",
                "--room",
                "storage",
                "--valid-from",
                "2025-06-01",
                "--supersedes",
                old,
                "Carts live in SQLite");
        open();
        press(AriaRole.LINK, "Palace");
        page.locator("a.roof").click();
        press(AriaRole.LINK, "Carts live in SQLite");
        press(AriaRole.LINK, "Edit or move");
        page.getByLabel("Text, in Markdown").fill("Carts live in SQLite, in **WAL** mode.");
        press(AriaRole.BUTTON, "Save");
        assertThat(page.locator(".sheet strong")).hasText("WAL");
        then(Path.of(current.path("path").asString())).content().contains("in **WAL** mode.");
        press(AriaRole.LINK, "History");
        assertThat(page.locator(".diff").first()).containsText("+Carts live in SQLite, in **WAL** mode.");

        go("/palace?wing=shop");
        page.getByLabel("Date").fill("2025-03-01");
        assertThat(content()).containsText("Nothing was here then");
        page.locator("select[name=as]").selectOption("true");
        assertThat(page.locator("a.front")).hasText("Carts live in Redis");
        page.reload();
        assertThat(page.locator("a.front")).hasText("Carts live in Redis");
        page.getByLabel("Travel in time").press("End");
        assertThat(page.locator("a.front")).hasText(Pattern.compile("SQLite"));
    }

    @Test
    void hostileTextIsShownInert() throws IOException {
        String markdown =
                HOSTILE + " [link](javascript:alert(3)) ![pixel](https://tracker.invalid/p.png) <b hx-get=\"/pulse\">";
        var talk = new ClaudeFile(ONE)
                .in("/home/dev/<img src=x onerror=alert(4)>")
                .record("custom-title", Map.of("customTitle", HOSTILE))
                .user("Always escape " + markdown)
                .call("Edit", Map.of("file_path", HOSTILE, "old_string", HOSTILE, "new_string", HOSTILE))
                .result(HOSTILE, false, Map.of())
                .assistant("Escape " + markdown);
        loci.importFrom(sandbox.write("history/\"><img src=x onerror=alert(5)>.jsonl", talk.text()));
        JsonNode memory = loci.json("remember", "--title", HOSTILE, "--tags", "plain", "Escape </textarea>" + markdown);
        Path file = Path.of(memory.path("path").asString());
        Files.writeString(file, Files.readString(file).replace("plain", "\"<img src=x onerror=alert(6)>\""));
        loci.json("blackboard", "post", "--project", "shop", "task", markdown);
        String id = memory.path("id").asString();
        open();

        for (String address : List.of(
                "/",
                "/library",
                "/session?id=" + ONE,
                "/source?id=" + ONE,
                "/ask?q=escape",
                "/decisions?show=decided",
                "/palace?q=escape",
                "/brief",
                "/rules",
                "/changes",
                "/forget?id=" + ONE,
                "/memory?id=" + id,
                "/memory?history=yes&id=" + id,
                "/edit?id=" + id,
                "/blackboard?project=shop")) {
            go(address);
            then(content().textContent()).as(address).contains("<img src=x");
            then(page.locator("main :is(img, script, b[hx-get], [onerror], [href^=javascript])")
                            .count())
                    .as(address)
                    .isZero();
        }
        go("/source?id=" + ONE);
        assertThat(page.locator("main .facts")).containsText("alert(5)>.jsonl");
        go("/memory?id=" + id);
        assertThat(page.locator(".side .tag")).containsText("<img");
    }

    @Test
    void anotherLocalPortLearnsNothingThatOpensTheApp() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        other.createContext("/", exchange -> {
            heard.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().entrySet());
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            exchange.close();
        });
        other.start();
        try {
            String elsewhere = "http://127.0.0.1:" + other.getAddress().getPort();
            loci.importFrom(new ClaudeFile(ONE)
                    .user("Where is it?")
                    .assistant("See [the shop](" + elsewhere + "/library).")
                    .writeTo(sandbox));
            String url = printedUrl();
            openAt(url);
            go("/session?id=" + ONE);
            Page tab = page.waitForPopup(() -> press(AriaRole.LINK, "the shop"));
            tab.waitForURL(elsewhere + "/library");
            heard.add((String) tab.evaluate("JSON.stringify([document.cookie, document.referrer, {...localStorage}])"));
            tab.navigate(elsewhere + "/");

            then(heard).hasSizeGreaterThan(2).noneMatch(it -> it.contains("Cookie"));
            then(heard.toString())
                    .doesNotContain(url.substring(url.indexOf('=') + 1), base.substring(origin.length() + 1));
        } finally {
            other.stop(0);
        }
    }

    @Test
    void bookmarksAndOpenPagesOutliveTheWorker() throws IOException {
        loci.importFrom(agreement().writeTo(sandbox));
        open();
        go("/remember");
        page.getByLabel("Text, in Markdown").fill("Prices are in cents");
        new WorkerClient(sandbox.home()).stop();
        Page tab = page.context().newPage();
        tab.navigate(printedUrl());

        for (String bookmark : List.of(base, origin)) {
            tab.navigate(
                    bookmark + "/session?id=" + ONE + "#m2",
                    new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
            assertThat(tab.locator(":target")).containsText("Shall I use SQLite for carts?");
        }
        assertThat(page).not().hasURL(base + "/remember");
        page.getByLabel("Text, in Markdown").press("Control+Enter");
        assertThat(page.locator(".sheet")).containsText("Prices are in cents");
    }

    @Test
    void theAppWorksThroughAPortWithAnotherNumber() throws IOException {
        loci.importFrom(agreement().writeTo(sandbox));
        URI url = URI.create(printedUrl());
        try (var tunnel = new Tunnel(url.getPort())) {
            openAt("http://127.0.0.1:" + tunnel.port() + "/?" + url.getQuery());
            press(AriaRole.LINK, "Decisions");
            assertThat(page.locator(".decision")).isFocused();
            page.keyboard().type("c");
            assertThat(page.locator(".decision:focus")).containsText("confirmed by you");
        }
    }

    @Test
    void strangersAreRefusedAndNarrowWindowsFit() throws IOException {
        loci.importFrom(agreement().writeTo(sandbox));
        for (String room : List.of("configuration", "performance", "authentication", "deployment")) {
            loci.json("remember", "--yes", "--room", room, "Prices are in cents in " + room);
        }
        open();

        Page stranger = chromium.newPage();
        then(stranger.navigate(base + "/library").status()).isEqualTo(401);
        assertThat(stranger.locator("body")).containsText("loci open");
        stranger.close();
        APIRequestContext withCookie = page.request();
        then(withCookie.get(base + "/library").status()).isEqualTo(200);
        then(withCookie
                        .get(base + "/library", RequestOptions.create().setHeader("Host", "rebound.example"))
                        .status())
                .isEqualTo(403);
        then(withCookie
                        .post(
                                base + "/connections",
                                RequestOptions.create().setHeader("Origin", "https://other.example"))
                        .status())
                .isEqualTo(403);

        page.setViewportSize(375, 700);
        for (String address : List.of(
                "/",
                "/ask?q=carts",
                "/library",
                "/session?id=" + ONE,
                "/decisions",
                "/brief",
                "/rules",
                "/palace",
                "/remember",
                "/connections")) {
            go(address);
            then(page.evaluate("document.documentElement.scrollWidth"))
                    .as(address)
                    .isEqualTo(375);
            then(page.evaluate("[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]"
                            + ".filter(it => !it.labels.length && !it.ariaLabel).length"))
                    .as("controls without a label at " + address)
                    .isEqualTo(0);
            then(page.evaluate(BROKEN_WORDS))
                    .as("words that are broken at " + address)
                    .isEqualTo(List.of());
        }
    }
}
