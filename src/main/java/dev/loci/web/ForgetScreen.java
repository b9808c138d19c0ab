package dev.loci.web;

import dev.loci.forget.Forgetting;
import dev.loci.forget.Place;
import dev.loci.home.Caller;
import dev.loci.model.Amounts;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.stream.Collectors;

/** What forgetting a conversation would remove, before a yes. */
public record ForgetScreen(String id, Forgetting.Plan plan) {
    static Response preview(Visit visit) throws IOException {
        Forgetting.Plan plan = plan(visit);
        return new Response.Page(
                Section.LIBRARY,
                "Forget",
                "forget",
                new ForgetScreen(plan.items().getFirst().id(), plan));
    }

    static Response forget(Visit visit) throws IOException {
        Forgetting.Plan plan = plan(visit);
        Forgetting.Outcome outcome = visit.loci.forgetting().carryOut(visit.caller, plan);
        outcome.scan()
                .found()
                .forEach(place ->
                        visit.warnings.add("It is still named in %s. %s".formatted(place.path(), place.remedy())));
        outcome.beyondReach().stream()
                .collect(
                        Collectors.groupingBy(Place::remedy, Collectors.mapping(Place::path, Collectors.joining(", "))))
                .forEach((remedy, paths) -> visit.warnings.add(
                        "Beyond Loci's reach: %s. %s".formatted(LociException.brief(paths), remedy)));
        String done = "%s, and %s were scanned for it. Backups and exports made earlier keep it."
                .formatted(
                        visit.has("now") ? "The conversation is erased" : "The conversation is forgotten",
                        Amounts.count(outcome.scan().files(), "file"));
        return new Response.Redirect(
                "/forgotten",
                visit.has("now")
                        ? Notice.done(done)
                        : Notice.undoable(
                                done,
                                Address.to("/forgotten")
                                        .with("id", plan.items().getFirst().id())));
    }

    private static Forgetting.Plan plan(Visit visit) throws IOException {
        // It syncs first, so that nothing of the conversation still waits to be captured.
        var patient = new Caller(visit.caller.environment(), visit.caller.progress(), visit.caller.warnings());
        return visit.loci
                .forgetting()
                .plan(patient, new Forgetting.Target.OneSession(visit.required("id")), visit.has("now"));
    }
}
