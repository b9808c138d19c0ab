package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Uses the app as a browser without scripts would. */
public final class Visitor implements AutoCloseable {
    private static final Pattern LINK = Pattern.compile("href=\"(/[^\"#]*)");

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final String origin;
    private final String firstPage;

    public Visitor(String url) throws IOException, InterruptedException {
        origin = url.substring(0, url.indexOf("/?"));
        firstPage = client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.discarding())
                .uri()
                .toString();
    }

    private HttpRequest.Builder link(String address) {
        return HttpRequest.newBuilder(URI.create(origin + address)).header("Referer", firstPage);
    }

    public HttpResponse<String> get(String address) throws IOException, InterruptedException {
        return client.send(link(address).build(), HttpResponse.BodyHandlers.ofString());
    }

    public String read(String address) throws IOException, InterruptedException {
        return get(address).body();
    }

    /** The fields are names and values in turn. */
    public HttpResponse<String> post(String address, String... fields) throws IOException, InterruptedException {
        List<String> pairs = new ArrayList<>();
        for (int at = 0; at < fields.length; at += 2) {
            pairs.add(fields[at] + "=" + URLEncoder.encode(fields[at + 1], UTF_8));
        }
        return client.send(
                link(address)
                        .header("Origin", origin)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(String.join("&", pairs)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    public static List<String> links(String page) {
        return LINK.matcher(page)
                .results()
                .map(link -> link.group(1).replace("&amp;", "&"))
                .toList();
    }

    /** The first link that starts so. */
    public static String link(String page, String start) {
        return links(page).stream()
                .filter(link -> link.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No link to " + start + " in " + page));
    }

    /** Presses the Undo button of the page's notice. */
    public HttpResponse<String> undo(String page) throws IOException, InterruptedException {
        Matcher form = Pattern.compile("(?s)<form class=\"undo\" method=\"post\" action=\"(.*?)\">(.*?)</form>")
                .matcher(page);
        if (!form.find()) {
            throw new AssertionError("Nothing to undo in " + page);
        }
        return post(
                form.group(1),
                Pattern.compile("name=\"(.*?)\" value=\"(.*?)\"")
                        .matcher(form.group(2))
                        .results()
                        .flatMap(field ->
                                Stream.of(field.group(1), field.group(2).replace("&amp;", "&")))
                        .toArray(String[]::new));
    }

    public static String field(String page, String name) {
        return Pattern.compile("name=\"" + name + "\" value=\"([^\"]*)\"")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
