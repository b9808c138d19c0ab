package dev.loci.mcp;

import static java.util.Objects.requireNonNull;

import dev.loci.fixes.Failure;
import dev.loci.fixes.Fixes;
import dev.loci.fixes.KnownError;
import dev.loci.fixes.Recipe;
import dev.loci.memory.MemoryInfo;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The modes of {@code search} that tell what worked: how an error was fixed, and which commands pass. */
final class FixModes {
    private static final int LONGEST_LINE = 160;
    private static final int MOST_CHANGES = 3;
    private static final int DIFF_LINES = 4;
    private static final String MORE = "A higher limit shows more.";

    private FixModes() {}

    static String fixes(Call call, String error, int limit, Recalled reply) throws IOException {
        Fixes.Errors found = call.loci().fixes().errors(call.caller(), call.scope(), error, limit);
        for (MemoryInfo finding : found.findings()) {
            reply.add(
                    Recalled.heading(
                            "[%s] memory about this error".formatted(finding.briefId()),
                            finding.backing().inWords(),
                            call.day(finding.modified())),
                    finding.title() + "\n" + finding.gist());
        }
        for (KnownError known : found.errors()) {
            boolean fixed = !known.fixed().isEmpty();
            Failure failure = known.shown();
            var lines = new ArrayList<>(
                    List.of(known.error(), "failed: " + failure.failed().quote()));
            if (fixed) {
                lines.addAll(steps(requireNonNull(failure.fix())));
            }
            reply.add(
                    Recalled.heading(
                            "[%s] %s%s"
                                    .formatted(
                                            failure.session().id(),
                                            known.similar() ? "only a similar error, " : "",
                                            fixed ? "fixed" : "no known fix"),
                            "times seen: " + known.seen(),
                            call.day(failure.lastSeen()),
                            call.projectLabel(known.project())),
                    String.join(
                            "\n",
                            lines.stream()
                                    .map(line -> Texts.oneLine(line, LONGEST_LINE))
                                    .toList()));
        }
        String unseen = "That error has not been seen before.";
        return found.answers()
                ? reply.outOf(found.findings().size() + found.total(), MORE)
                : found.total() == 0 ? unseen : reply.closedBy(unseen);
    }

    private static List<String> steps(Failure.Fix fix) {
        var lines = new ArrayList<String>();
        if (fix.reason() != null) {
            lines.add("agent: " + fix.reason().quote());
        }
        for (Failure.Change change : fix.changes().stream().limit(MOST_CHANGES).toList()) {
            lines.add("then: " + change.summary());
            lines.addAll(change.diff().lines().limit(DIFF_LINES).toList());
        }
        int more = Math.max(0, fix.changes().size() - MOST_CHANGES) + fix.moreChanges();
        if (more > 0) {
            lines.add("further changes: " + more);
        }
        lines.add("passed: " + fix.passed().quote());
        return lines;
    }

    static String commands(Call call, String words, int limit, Recalled reply) throws IOException {
        Fixes.Recipes found =
                call.loci().fixes().recipes(call.caller(), call.scope(), List.of(words.split("\\s+", -1)), limit);
        for (Recipe recipe : found.commands()) {
            reply.add(
                    Recalled.heading(
                            "passed %d of %d".formatted(recipe.passed(), recipe.passed() + recipe.failed()),
                            "last on " + call.day(recipe.lastPassed().time()),
                            "in " + recipe.lastPassed().source().path().replaceFirst(".*[/\\\\]", ""),
                            call.projectLabel(recipe.project())),
                    recipe.command());
        }
        return found.total() == 0
                ? "No such command is known to have passed. Try one word, such as test, lint or build."
                : reply.outOf(found.total(), MORE);
    }
}
