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

class GuardTest extends AppUser {
    private App.Entrance entrance;
    private int port;
    private String host;
    private String cookie;

    @BeforeEach
    void serveAConversation() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        entrance = start();
        port = URI.create(entrance.url()).getPort();
        host = "Host: 127.0.0.1:" + port;
        cookie = "Cookie: loci-" + port + "=" + token(entrance.url());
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
                .contains("Location: /library?q=a\r\n", "Set-" + cookie + "; Path=/; HttpOnly; SameSite=Strict");
        assertThat(send("GET /library", host, cookie))
                .startsWith("HTTP/1.1 200")
                .contains("Where do carts go?", "Content-Security-Policy: default-src 'none'; script-src 'self';");
    }

    @Test
    void withoutTheTokenThereIsOnlyAnExplanation() throws IOException {
        for (String address :
                new String[] {"/", "/library", "/source?id=" + ONE, "/assets/0/app.css", "/pulse", "/x", "/?token=1"}) {
            assertThat(send("GET " + address, host, "Cookie: loci-" + port + "=guess"))
                    .startsWith("HTTP/1.1 401")
                    .contains("loci open")
                    .doesNotContain("carts", "Set-Cookie");
        }
        assertThat(send("GET /library", host)).startsWith("HTTP/1.1 401");
        assertThat(send("POST /connections", host, "Origin: http://127.0.0.1:" + port))
                .startsWith("HTTP/1.1 401");
    }

    @Test
    void aForeignHostOrOriginIsRefusedDespiteTheToken() throws IOException {
        assertThat(send("GET /library", "Host: rebound.example:" + port, cookie))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("carts");
        for (String origin : new String[] {"https://other.example", "http://127.0.0.1:1", "null"}) {
            assertThat(send("GET /library", host, cookie, "Origin: " + origin)).startsWith("HTTP/1.1 403");
            assertThat(send("POST /connections", host, cookie, "Origin: " + origin))
                    .startsWith("HTTP/1.1 403");
        }
        assertThat(send("POST /connections", host, cookie)).startsWith("HTTP/1.1 403");
        assertThat(send("GET /library", host, cookie, "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: script"))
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
        assertThat(send("GET /library", host, cookie)).startsWith("HTTP/1.1 401");
        stop();
        try (var _ = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            assertThat(URI.create(start().url()).getPort()).isNotEqualTo(port);
        }
    }
}
