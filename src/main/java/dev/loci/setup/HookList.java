package dev.loci.setup;

import dev.loci.clients.HookSettings.Event;
import dev.loci.disk.Json;
import dev.loci.setup.JsonText.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The hooks in a client's settings: {@code {"hooks": {EVENT: [GROUP…]}}}, where a group is
 * {@code {"matcher": …, "hooks": [HANDLER…]}}.
 *
 * <p>No edit moves a hook that stays, because Codex remembers approvals by position.
 *
 * @param ours tells the command lines that Loci wrote
 */
record HookList(JsonText json, Predicate<String> ours) {
    private static final String HOOKS = "hooks";

    /** One of our handlers, and the values around it. */
    private record Found(Node event, Node group, Node handlers, Node handler, Node command) {}

    /** Why hooks cannot be added to these settings, if they cannot. */
    Optional<String> misshapen() {
        Node root = json.root();
        if (!root.isObject()) {
            return Optional.of("it does not hold a JSON object");
        }
        if (root.members(HOOKS).size() > 1
                || root.member(HOOKS).filter(hooks -> !hooks.isObject()).isPresent()) {
            return Optional.of("\"hooks\" has to be one object");
        }
        return root.member(HOOKS)
                .flatMap(hooks -> hooks.children().stream()
                        .filter(event -> hooks.members(event.name()).size() > 1)
                        .findFirst()
                        .map(event -> "\"hooks\" names \"" + event.name() + "\" twice"));
    }

    /** Why this event cannot take another hook, if it cannot. */
    Optional<String> misshapen(Event event) {
        return groupsOf(event)
                .filter(groups -> !groups.isArray())
                .map(_ -> "\"hooks." + event.name() + "\" has to be a list");
    }

    List<String> ourCommands() {
        return found().map(found -> string(found.command)).distinct().toList();
    }

    Optional<String> ourCommand(Event event) {
        return find(event).map(found -> string(found.command));
    }

    /** Appends our hook for the event. If it is there already, only its command line is brought up to date. */
    HookList with(Event event, String command, int timeout) {
        Optional<Found> present = find(event);
        if (present.isPresent()) {
            return string(present.get().command).equals(command)
                    ? this
                    : edited(json.replace(present.get().command, command));
        }
        Optional<Node> hooks = json.root().member(HOOKS);
        if (hooks.isEmpty()) {
            return edited(json.append(json.root(), HOOKS, Json.MAPPER.createObjectNode()))
                    .with(event, command, timeout);
        }
        Optional<Node> groups = groupsOf(event);
        if (groups.isEmpty()) {
            return edited(json.append(hooks.get(), event.name(), Json.MAPPER.createArrayNode()))
                    .with(event, command, timeout);
        }

        ObjectNode group = Json.MAPPER.createObjectNode();
        if (!event.matcher().isEmpty()) {
            group.put("matcher", event.matcher());
        }
        ArrayNode handlers = group.putArray(HOOKS);
        Optional<Node> placeholder = groups.get().children().stream()
                .filter(other -> json.value(other).equals(group))
                .findFirst()
                .flatMap(other -> other.member(HOOKS));
        ObjectNode handler = handlers.addObject()
                .put("type", "command")
                .put("command", command)
                .put("timeout", timeout);
        return edited(
                placeholder.isPresent()
                        ? json.append(placeholder.get(), "", handler)
                        : json.append(groups.get(), "", group));
    }

    /** Has the client run our hook for the event in PowerShell. */
    HookList inPowerShell(Event event) {
        Node handler = find(event).orElseThrow().handler;
        return handler.member("shell").isPresent()
                ? this
                : edited(json.append(handler, "shell", Json.MAPPER.valueToTree("powershell")));
    }

    /**
     * Takes out our handlers, and each value that held nothing else.
     *
     * @param keepPositions leaves an empty group where later groups would otherwise move up
     */
    HookList withoutOurs(boolean keepPositions) {
        HookList rest = this;
        for (var all = found().toList(); !all.isEmpty(); all = rest.found().toList()) {
            rest = rest.without(all.getLast(), keepPositions);
        }
        return rest;
    }

    /** Whether a handler of the user's follows ours in one group, so that it moves up when ours goes. */
    boolean removalMovesOthers() {
        return found().anyMatch(found -> !found.handlers.children().getLast().equals(found.handler));
    }

    private HookList without(Found found, boolean keepPositions) {
        Node hooks = json.root().member(HOOKS).orElseThrow();
        boolean lastGroup = found.event.children().getLast().equals(found.group);
        if (found.handlers.children().size() > 1 || (keepPositions && !lastGroup)) {
            return edited(json.remove(found.handlers, found.handler));
        }
        if (found.event.children().size() > 1) {
            return edited(json.remove(found.event, found.group));
        }
        return edited(hooks.children().size() > 1 ? json.remove(hooks, found.event) : json.remove(json.root(), hooks));
    }

    /** The user may have narrowed a general hook of ours with a matcher; it is still that hook. */
    private Optional<Found> find(Event event) {
        return found().filter(found -> found.event.name().equals(event.name()))
                .filter(found -> event.matcher().isEmpty()
                        || found.group.member("matcher").map(this::string).equals(Optional.of(event.matcher())))
                .findFirst();
    }

    private Stream<Found> found() {
        var all = new ArrayList<Found>();
        for (Node event : json.root().member(HOOKS).map(Node::children).orElse(List.of())) {
            for (Node group : event.children()) {
                group.member(HOOKS)
                        .ifPresent(handlers -> handlers.children()
                                .forEach(handler -> handler.member("command")
                                        .filter(command -> ours.test(string(command)))
                                        .ifPresent(command ->
                                                all.add(new Found(event, group, handlers, handler, command)))));
            }
        }
        return all.stream();
    }

    private Optional<Node> groupsOf(Event event) {
        return json.root().member(HOOKS).flatMap(hooks -> hooks.member(event.name()));
    }

    private String string(Node node) {
        return node.token() == JsonToken.VALUE_STRING ? json.value(node).asString() : "";
    }

    private HookList edited(JsonText text) {
        return new HookList(text, ours);
    }
}
