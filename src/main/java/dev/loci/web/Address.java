package dev.loci.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.Citation;
import dev.loci.model.ShellLine;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A place in the app. Ids and names come from files and can hold anything, so they are always in the query, never in the path. */
public final class Address {
    private final String path;
    private final Map<String, String> query;

    private Address(String path, Map<String, String> query) {
        this.path = path;
        this.query = query;
    }

    public static Address to(String path) {
        return new Address(path, Map.of());
    }

    static Address of(Context context) {
        String path = context.path().replaceFirst("^/[0-9a-f]{16}", "");
        Address address = to(path.matches("(/[a-z]+)+") ? path : "/");
        for (var parameter : context.queryParamMap().entrySet()) {
            address = address.with(
                    parameter.getKey(),
                    parameter.getValue().stream().findFirst().orElse(""));
        }
        return address;
    }

    public static String session(String id) {
        return to("/session").with("id", id).toString();
    }

    public static String message(String session, int number) {
        return to("/session").with("id", session).with("at", number) + "#m" + number;
    }

    /** It leads to the message, wherever that is by now. */
    public static String passage(String session, Citation source) {
        return to("/passage")
                .with("id", session)
                .with("start", source.start())
                .with("sha256", source.sha256())
                .toString();
    }

    /** The same for a tool call. */
    public static String call(String session, Citation source) {
        return passage(session, source) + "&tool=yes";
    }

    /** It leads to what a {@code loci show} command would print. */
    public static String shown(String command) {
        List<String> words = ShellLine.split(command).getFirst().arguments();
        int at = words.indexOf("--at");
        return to("/show")
                .with("id", words.get(Math.min(2, words.size() - 1)))
                .with("at", at < 0 ? null : words.get(at + 1))
                .toString();
    }

    public static String memory(String id) {
        return to("/memory").with("id", id).toString();
    }

    public static String decision(String id) {
        return to("/decisions").with("id", id).toString();
    }

    /** Null and the empty text take the parameter out. */
    public Address with(String name, @Nullable Object value) {
        var changed = new LinkedHashMap<>(query);
        if (value == null || value.toString().isEmpty()) {
            changed.remove(name);
        } else {
            changed.put(name, value.toString());
        }
        return new Address(path, changed);
    }

    public Address without(String name) {
        return with(name, null);
    }

    /** A parameter's value, or the empty text. */
    public String get(String name) {
        return query.getOrDefault(name, "");
    }

    public Map<String, String> query() {
        return Collections.unmodifiableMap(query);
    }

    public String path() {
        return path;
    }

    @Override
    public String toString() {
        return query.isEmpty()
                ? path
                : query.entrySet().stream()
                        .map(it ->
                                URLEncoder.encode(it.getKey(), UTF_8) + "=" + URLEncoder.encode(it.getValue(), UTF_8))
                        .collect(Collectors.joining("&", path + "?", ""));
    }
}
