package dev.loci.memory;

import static java.util.Objects.requireNonNull;

import dev.loci.text.Texts;
import dev.loci.text.Words;
import dev.loci.yaml.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Finds the room that a text belongs in, by the whole words it uses. The user's rooms come before the built-in ones. */
public final class Rooms {
    public static final String FILE = "rooms.yaml";
    static final String GENERAL = "general";

    private static final String BUILT_IN = """
            authentication: auth, authentication, authenticate, login, logout, session, jwt, oauth, oauth2, sso, password, credential
            database: database, db, sql, migration, schema, postgres, postgresql, mysql, sqlite, mongo, mongodb, redis, query
            deployment: deploy, deployed, deploying, deployment, ci/cd, docker, dockerfile, k8s, kubernetes, vercel, aws, pipeline
            frontend: frontend, react, css, component, ui, ux, tailwind, next.js, vue, svelte
            api: api, endpoint, REST, graphql, grpc, route, middleware
            testing: test, testing, tested, tdd, coverage, mock, mocking, fixture, assertion, jest, vitest, junit, pytest, playwright
            security: security, xss, injection, cors, csrf, vulnerability
            performance: performance, cache, caches, cached, caching, optimize, optimise, optimization, optimisation, latency, profiling
            configuration: config, configuration, env, settings, dotenv
            architecture: architecture, refactor, refactoring, module, layer, monolith, microservice
            """;

    private final Map<String, List<String>> keywords = new LinkedHashMap<>();
    private final Map<String, String> phrases = new HashMap<>();

    /** Takes the user's own keywords by room, from {@link #FILE}. */
    public Rooms(JsonNode own) {
        for (var room : own.properties()) {
            add(name(room.getKey()), String.join(",", Trees.texts(room.getValue())));
        }
        BUILT_IN.lines().map(line -> line.split(": ", 2)).forEach(row -> add(row[0], row[1]));
    }

    /** A room's name as it is stored. */
    public static String name(String typed) {
        return Texts.oneLine(typed, 100).toLowerCase(Locale.ROOT);
    }

    /** The room with the most distinct keywords in the text; the earlier one on a tie. */
    public String roomOf(String text) {
        String words = phrase(text);
        String best = GENERAL;
        long most = 0;
        for (var room : keywords.entrySet()) {
            long hits = room.getValue().stream()
                    .filter(keyword -> occurs(keyword, text, words))
                    .count();
            if (hits > most) {
                best = room.getKey();
                most = hits;
            }
        }
        return best;
    }

    /** Every keyword that the text uses. */
    List<String> keywordsIn(String text) {
        String words = phrase(text);
        return keywords.values().stream()
                .flatMap(List::stream)
                .filter(keyword -> occurs(keyword, text, words))
                .distinct()
                .toList();
    }

    private void add(String room, String commaSeparated) {
        for (String keyword : commaSeparated.split("\\s*,\\s*", -1)) {
            if (!Words.of(keyword).isEmpty()) {
                keywords.computeIfAbsent(room, _ -> new ArrayList<>()).add(keyword);
                phrases.put(keyword, phrase(keyword));
            }
        }
    }

    private boolean occurs(String keyword, String text, String words) {
        // Two keywords are everyday words in another spelling: "the rest", "setting a flag".
        boolean exactOnly = keyword.equals("REST") || keyword.equals("settings");
        return words.contains(requireNonNull(phrases.get(keyword)))
                && (!exactOnly || text.contains(keyword) || text.contains("Settings"));
    }

    private static String phrase(String text) {
        return Words.of(text).stream().map(Words::singular).collect(Collectors.joining(" ", " ", " "));
    }
}
