package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Lets in the browser that {@code loci open} sent, and nothing else: no other user, and no other site's page. */
final class Guard {
    static final String LOOPBACK = "127.0.0.1";

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final SecureRandom random = new SecureRandom();
    private final String token = secret();
    private final Set<String> ticketHashes = ConcurrentHashMap.newKeySet();

    String token() {
        return token;
    }

    /** A token that can be used once. */
    String ticket() {
        String ticket = secret();
        ticketHashes.add(Hashes.sha256(ticket));
        return ticket;
    }

    void check(Context context) {
        context.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cross-Origin-Opener-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        int port = context.req().getLocalPort();
        // Browsers keep cookies by host alone, so two homes' apps need two names.
        String cookie = "loci-" + port;
        String host = context.header("Host");
        String offered = context.queryParam("token");
        if (!(LOOPBACK + ":" + port).equals(host) && !("localhost:" + port).equals(host)) {
            explain(
                    context,
                    HttpStatus.FORBIDDEN,
                    "Loci answers only at the address that <code>loci open</code> gives.");
        } else if (isFromElsewhere(context, "http://" + host)) {
            explain(
                    context,
                    HttpStatus.FORBIDDEN,
                    "This request did not come from one of Loci's pages, so it was refused.");
        } else if (offered != null
                && context.method().equals(HandlerType.GET)
                && (isToken(offered)
                        || ticketHashes.remove(Hashes.sha256(offered))
                        || isToken(context.cookie(cookie)))) {
            context.header("Set-Cookie", cookie + "=" + token + "; Path=/; HttpOnly; SameSite=Strict");
            enter(context);
        } else if (!isToken(context.cookie(cookie))) {
            explain(
                    context,
                    HttpStatus.UNAUTHORIZED,
                    "These pages are private. Run <code>loci open</code> in a terminal to be let in; this address then works too.");
        }
    }

    /** A page on another port of this computer counts as the same site, and its requests would carry the cookie. */
    private static boolean isFromElsewhere(Context context, String own) {
        String origin = context.header("Origin");
        String site = context.header("Sec-Fetch-Site");
        boolean reads =
                context.method().equals(HandlerType.GET) || context.method().equals(HandlerType.HEAD);
        if (origin != null || !reads) {
            return !own.equals(origin);
        }
        return site != null
                && !site.equals("same-origin")
                && !site.equals("none")
                && !"document".equals(context.header("Sec-Fetch-Dest"));
    }

    /** Takes the token out of the address. A redirect that began on another site would not carry the new cookie. */
    private static void enter(Context context) {
        String target = Address.of(context).without("token").toString();
        if ("cross-site".equals(context.header("Sec-Fetch-Site"))) {
            explain(context.header("Refresh", "0; url=" + target), HttpStatus.OK, "Opening…");
        } else {
            explain(context.header("Location", target), HttpStatus.SEE_OTHER, "Opening…");
        }
    }

    private static void explain(Context context, HttpStatus status, String html) {
        context.status(status).contentType("text/html; charset=utf-8").result("""
            <!doctype html>
            <html lang="en"><head><meta charset="utf-8"><meta name="color-scheme" content="light dark">
            <meta name="viewport" content="width=device-width"><title>Loci</title></head>
            <body><h1>Loci</h1><p>%s</p></body></html>
            """.formatted(html));
        context.skipRemainingHandlers();
    }

    private boolean isToken(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(token.getBytes(UTF_8), offered.getBytes(UTF_8));
    }

    private String secret() {
        byte[] bytes = new byte[24];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
