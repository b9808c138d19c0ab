package dev.loci.clients.vscode;

import dev.loci.clients.Fields;
import dev.loci.clients.Speech;
import dev.loci.disk.Json;
import dev.loci.text.Decoding;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The state that a chat's file has reached. A log starts with a whole state, and each further line sets, extends or deletes what
 * is at a path.
 *
 * @param unreadLines not counting a last one that is half written
 */
record ChangeLog(JsonNode state, int unreadLines) {
    private static final int WHOLE = 0;
    private static final int SET = 1;
    private static final int PUSH = 2;
    private static final int DELETE = 3;

    /** Unsent drafts, and copies of files and of the model's input, which can make a chat too large for memory. */
    private static final Set<String> LEFT_OUT = Set.of(
            "inputState",
            "pendingRequests",
            "repoData",
            "agent",
            "variableData",
            "renderedUserMessage",
            "renderedGlobalContext",
            "toolCallResults");

    private static final TokenFilter PRUNING = new TokenFilter() {
        @Override
        public @Nullable TokenFilter includeProperty(String name) {
            return LEFT_OUT.contains(name) ? null : this;
        }

        @Override
        public boolean includeEmptyArray(boolean contentsFiltered) {
            return true;
        }

        @Override
        public boolean includeEmptyObject(boolean contentsFiltered) {
            return true;
        }
    };

    static ChangeLog of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                var text = new BufferedReader(Decoding.reader(in))) {
            if (!file.toString().endsWith(".jsonl")) {
                return new ChangeLog(parse(Json.MAPPER.createParser(text)), 0);
            }
            JsonNode state = MissingNode.getInstance();
            int unread = 0;
            boolean lastIsBroken = false;
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                if (!line.isBlank()) {
                    JsonNode change = parse(Json.MAPPER.createParser(line));
                    lastIsBroken = change.isMissingNode();
                    if (change.path("kind").asInt(-1) == WHOLE) {
                        state = change.path("v");
                    } else if (!apply(change, state) && (lastIsBroken || Speech.mayBeIn(change))) {
                        unread++;
                    }
                }
            }
            return new ChangeLog(state, lastIsBroken ? unread - 1 : unread);
        }
    }

    private static JsonNode parse(JsonParser source) {
        try (var pruned =
                new FilteringParserDelegate(source, PRUNING, TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH, true)) {
            JsonNode value = Json.MAPPER.readTree(pruned);
            return value == null ? MissingNode.getInstance() : value;
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** False if it is no change that this knows, or does not fit the state. */
    private static boolean apply(JsonNode change, JsonNode state) {
        JsonNode path = change.path("k");
        if (path.valueStream().anyMatch(step -> LEFT_OUT.contains(Fields.text(step)))) {
            return true;
        }
        JsonNode parent = state;
        for (int at = 0; at < path.size() - 1; at++) {
            parent = child(parent, path.path(at));
        }
        JsonNode last = path.path(path.size() - 1);
        JsonNode value;
        switch (change.path("kind").asInt(-1)) {
            case SET, DELETE -> value = change.get("v");
            case PUSH -> {
                ArrayNode list =
                        child(parent, last) instanceof ArrayNode existing ? existing : Json.MAPPER.createArrayNode();
                int keep = Math.max(0, change.path("i").asInt(list.size()));
                while (list.size() > keep) {
                    list.remove(list.size() - 1);
                }
                change.path("v").forEach(list::add);
                value = list;
            }
            default -> {
                return false;
            }
        }
        if (parent instanceof ObjectNode object && last.isString()) {
            object.set(last.stringValue(), value);
            return true;
        }
        if (parent instanceof ArrayNode list && last.isInt() && list.has(last.intValue())) {
            list.set(last.intValue(), value);
            return true;
        }
        return false;
    }

    private static JsonNode child(JsonNode parent, JsonNode step) {
        return step.isInt() ? parent.path(step.intValue()) : parent.path(Fields.text(step));
    }
}
