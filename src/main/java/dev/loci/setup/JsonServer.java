package dev.loci.setup;

import dev.loci.disk.Json;
import dev.loci.disk.Splicer;
import dev.loci.setup.JsonText.Node;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Loci's entry among the MCP servers of a JSON file, which may have comments. The launcher's path marks it as ours.
 *
 * @param key the member that holds the servers
 */
record JsonServer(String key) implements Splicer {
    @Override
    public String with(String text, String part) throws Unfit {
        JsonText json = parse(text);
        JsonNode entry = Json.MAPPER.readTree(part);
        Optional<Node> servers = json.root().member(key);
        Optional<Node> present = entry(json);
        if (present.isPresent()) {
            Node node = present.get();
            return text.substring(0, node.start())
                    + ServerCommand.redirect(text.substring(node.start(), node.end()), part)
                    + text.substring(node.end());
        }
        return (servers.isPresent()
                        ? json.append(servers.get(), ServerCommand.NAME, entry)
                        : json.append(json.root(), key, Json.MAPPER.valueToTree(Map.of(ServerCommand.NAME, entry))))
                .text();
    }

    @Override
    public String without(String text) throws Unfit {
        JsonText json = parse(text);
        Optional<Node> entry = entry(json);
        if (entry.isEmpty() || isTaken(text)) {
            return text;
        }
        json = json.remove(json.root().member(key).orElseThrow(), entry.get());
        Node servers = json.root().member(key).orElseThrow();
        if (json.text().substring(servers.start(), servers.end()).equals("{}")) {
            json = json.remove(json.root(), servers);
        }
        return json.text().strip().equals("{}") ? "" : json.text();
    }

    @Override
    public boolean isTaken(String text) throws Unfit {
        return entry(parse(text))
                .filter(node -> !ServerCommand.isOurs(text.substring(node.start(), node.end())))
                .isPresent();
    }

    private Optional<Node> entry(JsonText json) {
        return json.root().member(key).flatMap(servers -> servers.member(ServerCommand.NAME));
    }

    private JsonText parse(String text) throws Unfit {
        JsonText json;
        try {
            json = JsonText.withComments(text.isBlank() ? "{}\n" : text);
        } catch (JacksonException e) {
            throw new Unfit("it is not JSON" + JsonText.fault(e));
        }
        if (!json.root().isObject()
                || !json.root().member(key).map(Node::isObject).orElse(true)) {
            throw new Unfit("it should be an object, and so should its \"%s\"".formatted(key));
        }
        return json;
    }
}
