package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Hashes;
import dev.loci.markup.Html;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The styles, the scripts and the icon. Their address changes with their content, so a browser can keep them for good. */
final class Assets {
    private record Asset(String type, String text) {}

    private final Map<String, Asset> byName = Map.of(
            "app.css",
            new Asset("text/css", Html.stylesheet() + joined("base.css", "screens.css", "palace.css")),
            "app.js",
            new Asset("text/javascript", htmx() + ";\n" + read("app.js")),
            "icon.svg",
            new Asset("image/svg+xml", read("icon.svg")));
    private final String folder = "/assets/"
            + Hashes.sha256(byName.values().stream().map(Asset::text).sorted().collect(Collectors.joining()))
                    .substring(0, 12);

    String folder() {
        return folder;
    }

    void send(Context context) {
        Asset asset = byName.get(context.pathParam("name"));
        if (asset == null) {
            throw new NotFoundResponse();
        }
        context.header("Cache-Control", "private, max-age=31536000, immutable")
                .contentType(asset.type() + "; charset=utf-8")
                .result(asset.text());
    }

    private static String htmx() {
        var webJar = new Properties();
        try {
            webJar.load(new StringReader(read("/META-INF/maven/org.webjars.npm/htmx.org/pom.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return read("/META-INF/resources/webjars/htmx.org/" + webJar.getProperty("version") + "/dist/htmx.min.js");
    }

    private static String joined(String... names) {
        return Stream.of(names).map(Assets::read).collect(Collectors.joining());
    }

    private static String read(String name) {
        try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
