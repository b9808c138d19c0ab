package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets in the browser that {@code loci open} sent, and nothing else: no other user, and no other site's page.
 *
 * <p>A browser sends a host's cookies to all its ports, but only below the cookie's path. So the pages lie below a random
 * {@link #base}, which is told to nobody who does not know it or the token. Links and bookmarks need not hold it: a link is
 * sent on by its referrer, and a bookmark by the browser's storage, which no other port can read.
 */
final class AccessCheck {
    static final String LOOPBACK = "127.0.0.1";

    /** With any port, since SSH can forward from another one. A name that someone else controls is what must be kept out. */
    private static final Pattern OWN_HOST = Pattern.compile("(?:127\\.0\\.0\\.1|localhost)(?::\\d{1,5})?");

    private static final String COOKIE = "loci";

    /** Leads a bookmark to the base that app.js noted, in place of an older one or none. */
    private static final String FIND_BASE = "const base = localStorage.getItem('base');"
            + "if (base && !location.pathname.startsWith(base + '/')) location.replace("
            + "base + location.pathname.replace(/^\\/[0-9a-f]{16}/, '') + location.search + location.hash);";

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final String POLICY_OUTSIDE = "default-src 'none'; script-src 'sha256-"
            + Base64.getEncoder().encodeToString(Hashes.sha256().digest(FIND_BASE.getBytes(UTF_8)))
            + "'; base-uri 'none'; frame-ancestors 'none'";

    private final SecureRandom random = new SecureRandom();
    private final String token = secret();

    /** New with each token, since a server that held the port in between may have been sent the old one. */
    private final String base = "/" + secret().substring(0, 16);

    private final Set<String> ticketHashes = ConcurrentHashMap.newKeySet();

    String token() {
        return token;
    }

    String base() {
        return base;
    }

    /** A token that can be used once. */
    String ticket() {
        String ticket = secret();
        ticketHashes.add(Hashes.sha256(ticket));
        return ticket;
    }

    void check(Context context) throws IOException {
        context.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cross-Origin-Opener-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        String host = context.header("Host");
        String offered = context.queryParam("token");
        boolean belowBase = begins(context.path(), base + "/");
        boolean admitted = belowBase && isToken(context.cookie(COOKIE));
        if (host == null || !OWN_HOST.matcher(host).matches()) {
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
                && (isToken(offered) || ticketHashes.remove(Hashes.sha256(offered)) || admitted)) {
            context.header("Set-Cookie", COOKIE + "=" + token + "; Path=" + base + "/; HttpOnly; SameSite=Strict");
            enter(context);
        } else if (!belowBase && begins(context.header("Referer"), "http://" + host + base + "/")) {
            followLink(context);
        } else if (!admitted) {
            turnAway(context);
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
    private void enter(Context context) {
        String target = base + Address.of(context).without("token").toString();
        if ("cross-site".equals(context.header("Sec-Fetch-Site"))) {
            explain(context.header("Refresh", "0; url=" + target), HttpStatus.OK, "Opening…");
        } else {
            explain(context.header("Location", target), HttpStatus.SEE_OTHER, "Opening…");
        }
    }

    /** This lets nobody in: the request that follows needs the cookie. */
    private void followLink(Context context) throws IOException {
        // A browser that is still sending a long form would miss the answer.
        context.bodyInputStream().transferTo(OutputStream.nullOutputStream());
        String query = context.queryString();
        context.header("Location", base + context.path() + (query == null ? "" : "?" + query));
        explain(context, HttpStatus.TEMPORARY_REDIRECT, "Opening…");
    }

    /** Another site's link gets no help, as it would get no cookie. */
    private static void turnAway(Context context) {
        boolean helped =
                context.method().equals(HandlerType.GET) && !"cross-site".equals(context.header("Sec-Fetch-Site"));
        explain(
                context.header("Content-Security-Policy", POLICY_OUTSIDE),
                HttpStatus.UNAUTHORIZED,
                (helped ? "<script>" + FIND_BASE + "</script>" : "")
                        + "These pages are private. Run <code>loci open</code> in a terminal to be let in; this address then works  too.");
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

    /** Like {@link #isToken}, it takes as long for a near guess as for a far one. */
    private static boolean begins(@Nullable String offered, String secret) {
        return offered != null
                && MessageDigest.isEqual(
                        secret.getBytes(UTF_8), Arrays.copyOf(offered.getBytes(UTF_8), secret.length()));
    }

    private String secret() {
        byte[] bytes = new byte[24];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
