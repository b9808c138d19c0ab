package dev.loci.web;

import static java.util.Objects.requireNonNullElse;

import dev.loci.guard.Trial;
import dev.loci.home.Caller;
import dev.loci.model.Guard;
import dev.loci.model.LociException;
import dev.loci.rules.Rule;
import dev.loci.rules.Rules;
import dev.loci.setup.Health;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule's guard, and what it would have stopped, before a yes.
 *
 * @param trial null until there is a guard to try
 * @param refusal why the guard that was typed cannot work, or empty
 */
public record GuardScreen(
        String project, Rule rule, Guard guard, @Nullable Trial trial, String refusal) {
    private static final Guard NONE = new Guard(List.of(), List.of(), Guard.Action.STOP);

    static Response show(Visit visit) throws IOException {
        Caller caller = caller(visit);
        Rule rule = visit.loci.rules().find(caller, visit.required("id"));
        Guard guard = visit.has("action")
                ? typed(visit)
                : requireNonNullElse(rule.proposedGuard(), requireNonNullElse(rule.guard(), NONE));
        Trial trial = null;
        String refusal = "";
        try {
            if (visit.has("action") || !guard.equals(NONE)) {
                trial = visit.loci
                        .rules()
                        .consider(caller, rule.id(), _ -> guard)
                        .trial();
            }
        } catch (LociException e) {
            refusal = LociException.describe(e);
        }
        return new Response.Page(
                Section.DECISIONS,
                "Guard",
                "guard",
                new GuardScreen(visit.text("project"), rule, guard, trial, refusal));
    }

    static Response change(Visit visit) throws IOException {
        Rules rules = visit.loci.rules();
        Caller caller = caller(visit);
        String back =
                Address.to("/rules").with("project", visit.text("project")).toString();
        if (visit.has("off")) {
            rules.turnOff(caller, visit.required("id"));
            return new Response.Redirect(back, Notice.done("The guard is off. The rule stays."));
        }
        rules.turnOn(caller, rules.consider(caller, visit.required("id"), _ -> typed(visit)));
        if (!visit.site.host.demo()) {
            Health.ofHooks(visit.loci, caller.environment())
                    .forEach(problem -> visit.warnings.add("A guard needs Loci's hooks. " + problem));
        }
        return new Response.Redirect(back, Notice.done("The guard is on."));
    }

    private static Caller caller(Visit visit) throws IOException {
        return visit.site.browsing.callerIn(visit.caller, visit.text("project")).orElse(visit.caller);
    }

    private static Guard typed(Visit visit) {
        return new Guard(
                lines(visit, "commands"),
                lines(visit, "paths"),
                requireNonNullElse(visit.choice("action", Guard.Action.class), Guard.Action.STOP));
    }

    private static List<String> lines(Visit visit, String name) {
        return visit.text(name)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
