package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessCheckTest extends AppUser {
    private App.Entrance entrance;
    private int port;
    private String host;
    private String cookie;
    private String base;

    @BeforeEach
    void serveAConversation() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        entrance = start();
        port = URI.create(entrance.url()).getPort();
        host = "Host: 127.0.0.1:" + port;
        cookie = "Cookie: loci=" + token(entrance.url());
        base = send("GET /?token=" + token(entrance.url()), host).replaceFirst("(?s).*Location: (/\\w+)/.*", "$1");
    }

    private static String token(String url) {
        return url.substring(url.indexOf('=') + 1);
    }

    /** By hand, since HTTP clients do not let a caller choose the Host. */
    private String send(String request, String... headers) throws IOException {
        try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void theTokenBecomesACookieAndLeavesTheAddress() throws IOException {
        assertThat(send("GET /library?q=a&token=" + token(entrance.url()), host))
                .startsWith("HTTP/1.1 303")
                .contains(
                        "Location: " + base + "/library?q=a\r\n",
                        "Set-" + cookie + "; Path=" + base + "/; HttpOnly; SameSite=Strict");
        assertThat(send("GET " + base + "/library", host, cookie))
                .startsWith("HTTP/1.1 200")
                .contains("Where do carts go?", "Content-Security-Policy: default-src 'none'; script-src 'self';");
    }

    @Test
    void withoutTheTokenThereIsOnlyAnExplanation() throws IOException {
        for (String address :
                new String[] {"/", "/library", "/source?id=" + ONE, "/assets/0/app.css", "/pulse", "/x", "/?token=1"}) {
            for (String before : new String[] {"", base}) {
                assertThat(send("GET " + before + address, host, "Cookie: loci=guess"))
                        .startsWith("HTTP/1.1 401")
                        .contains("loci open")
                        .doesNotContain("carts", "Set-Cookie", base);
            }
        }
        assertThat(send("GET /library", host)).startsWith("HTTP/1.1 401");
        assertThat(send("POST /connections", host, "Origin: http://127.0.0.1:" + port))
                .startsWith("HTTP/1.1 401");
    }

    @Test
    void aLinkIsSentOnOnlyFromAPageThatKnowsTheBase() throws IOException {
        String origin = "http://127.0.0.1:" + port;
        assertThat(send("GET /library?q=a", host, "Referer: " + origin + base + "/ask"))
                .startsWith("HTTP/1.1 307")
                .contains("Location: " + base + "/library?q=a\r\n")
                .doesNotContain("Set-Cookie");
        for (String page : new String[] {"/", "/0123456789abcdef/ask"}) {
            assertThat(send("GET /library", host, "Referer: " + origin + page))
                    .startsWith("HTTP/1.1 401")
                    .doesNotContain(base);
        }
    }

    @Test
    void aForwardedPortIsServedUnderItsOwnNumber() throws IOException {
        assertThat(send("GET " + base + "/library", "Host: localhost:8022", cookie, "Origin: http://localhost:8022"))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void aForeignHostOrOriginIsRefusedDespiteTheToken() throws IOException {
        String read = "GET " + base + "/library";
        String change = "POST " + base + "/connections";
        for (String name : new String[] {"rebound.example", "localhost.rebound.example"}) {
            assertThat(send(read, "Host: " + name + ":" + port, cookie))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("carts");
        }
        for (String origin : new String[] {"https://other.example", "http://127.0.0.1:1", "null"}) {
            assertThat(send(read, host, cookie, "Origin: " + origin)).startsWith("HTTP/1.1 403");
            assertThat(send(change, host, cookie, "Origin: " + origin)).startsWith("HTTP/1.1 403");
        }
        assertThat(send(change, host, cookie)).startsWith("HTTP/1.1 403");
        assertThat(send(read, host, cookie, "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: script"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void theTokenOnABrowsersCommandLineWorksOnce() throws IOException {
        String request = "GET /?token=" + token(entrance.onceUrl());
        assertThat(send(request, host)).startsWith("HTTP/1.1 303");
        assertThat(send(request, host)).startsWith("HTTP/1.1 401");
    }

    @Test
    void theNextStartKeepsThePortIfItIsFreeButNeverTheToken() throws IOException {
        stop();
        assertThat(URI.create(start().url()).getPort()).isEqualTo(port);
        assertThat(send("GET " + base + "/library", host, cookie)).startsWith("HTTP/1.1 401");
        stop();
        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            assertThat(URI.create(start().url()).getPort()).isNotEqualTo(port);
        }
    }
}
