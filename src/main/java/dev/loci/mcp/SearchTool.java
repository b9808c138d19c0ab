package dev.loci.mcp;

import dev.loci.code.Code;
import dev.loci.index.Filter;
import dev.loci.ledger.Decision;
import dev.loci.model.Role;
import dev.loci.recall.Answer.Hit;
import dev.loci.recall.MemoryHit;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import dev.loci.recap.Recap;
import dev.loci.redact.Redactor;
import dev.loci.text.Span;
import dev.loci.text.Texts;
import dev.loci.text.TokenCount;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;

/** Short hits first; {@link ReadTool} opens them. */
final class SearchTool implements Tool {
    private static final int USUAL_LIMIT = 5;
    private static final int TOKENS_PER_HIT = 200;
    private static final int QUOTE_TOKENS = 125;
    private static final int LONGEST_WHY = 350;
    private static final int LONGEST_STANDING = 200;
    private static final int MOST_NEAR_MISSES = 2;
    private static final int LONGEST_ASKED = 80;

    private static final Parameter QUERY =
            Parameter.requiredText("query", "A question, an error's text, or a task such as test");
    private static final Parameter MODE =
            Parameter.choice("mode", List.of("passages", "fixes", "commands", "why", "recap", "handoff"));
    private static final Parameter LIMIT = Parameter.count("limit", "");

    @Override
    public Definition definition() {
        return new Definition(
                "search",
                true,
                "Search earlier conversations and memories. Mode fixes: how an error was fixed. commands: what worked here. why: the talk behind FILE:LINE, a commit or PR number. recap: work done and open since query, e.g. 1w. handoff: where a branch was left; . for this one.",
                List.of(QUERY, MODE, LIMIT, Parameter.PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        String query = call.arguments().required(QUERY);
        int limit = call.arguments().count(LIMIT).orElse(USUAL_LIMIT);
        var reply = new Recalled(TOKENS_PER_HIT * Math.max(limit, USUAL_LIMIT));
        return switch (call.arguments().text(MODE).orElse("passages")) {
            case "fixes" -> FixModes.fixes(call, query, limit, reply);
            case "commands" -> FixModes.commands(call, query, limit, reply);
            case "why" -> why(call, query, limit, reply);
            case "recap" -> RecapModes.recap(call, query);
            case "handoff" -> RecapModes.handoff(call, query);
            default -> passages(call, query, limit, reply);
        };
    }

    private static String passages(Call call, String query, int limit, Recalled reply) throws IOException {
        Recall.Result answer = call.loci()
                .recall()
                .ask(call.caller(), call.scope(), new Question(query, Filter.ALL_MESSAGES, false, false, limit, false));
        Recap recap = answer.recap();
        if (recap != null) {
            return RecapModes.lines(call, recap);
        }
        if (answer.hits().isEmpty()) {
            String nothing = Redactor.redact(answer.nothingInWords());
            if (answer.aboutTheWhole() || answer.conversations().doubt().historyLanguage() != null) {
                return nothing;
            }
            List<Hit> near = answer.conversations().nearMisses().stream()
                    .limit(MOST_NEAR_MISSES)
                    .toList();
            near.forEach(hit -> reply.add(
                    heading(hit, call) + " · near miss, no answer",
                    excerpt(hit.quote(), hit.highlights().matches())));
            String advice = "Try other words, or project \"*\".";
            return near.isEmpty() ? nothing + " " + advice : nothing + "\n" + reply.closedBy(advice);
        }
        for (Recall.Source source : answer.hits()) {
            switch (source) {
                case Recall.Said(Hit hit) ->
                    reply.add(
                            heading(hit, call),
                            (hit.asked() == null ? "" : "(to: " + Texts.oneLine(hit.asked(), LONGEST_ASKED) + ")\n")
                                    + excerpt(hit.quote(), hit.highlights().matches())
                                    + (hit.standing().decisions().isEmpty()
                                            ? ""
                                            : "\n("
                                                    + Texts.oneLine(
                                                            hit.standing().inWords(), LONGEST_STANDING) + ")"));
                case Recall.Kept(MemoryHit hit) ->
                    reply.add(
                            Headings.of(hit.memory(), call)
                                    + (hit.role() == Role.ASSISTANT ? " · written by an agent" : ""),
                            excerpt(hit.quote(), List.of()));
            }
        }
        return reply.closedBy("read opens an [id] in full.");
    }

    private static String heading(Hit hit, Call call) {
        return Recalled.heading(
                "[%s] %s".formatted(Headings.id(hit.open()), Headings.speaker(hit.role(), hit.subagent())),
                call.day(hit.time()),
                call.projectLabel(hit.project()),
                Headings.of(hit.standing()),
                Headings.of(hit.code()),
                hit.undone() ? "undone" : "");
    }

    private static String why(Call call, String query, int limit, Recalled reply) throws IOException {
        Code.Why found = call.loci().code().why(call.caller(), call.oneProject(), query, limit);
        for (Code.Exchange origin : found.origins()) {
            var text = new StringJoiner("\n");
            origin.said()
                    .forEach(said -> text.add((said.isPersons() ? "user: " : "agent: ")
                            + Texts.oneLine(said.quote().quote(), LONGEST_WHY)));
            origin.decisions().stream()
                    .filter(Decision::inForce)
                    .forEach(decision -> text.add("(" + decision.status() + ": "
                            + Texts.oneLine(decision.statement(), LONGEST_STANDING) + ")"));
            reply.add(
                    Recalled.heading(
                            "[%s] %s"
                                    .formatted(
                                            Headings.id(origin.open()),
                                            origin.evidence().inWords()),
                            call.day(origin.time()),
                            origin.commit() == null
                                    ? ""
                                    : Texts.start(origin.commit().id(), 8),
                            Headings.of(origin.code())),
                    text.toString());
        }
        return found.total() == 0
                ? "No stored conversation is known to lie behind that code."
                : reply.outOf(found.total(), "Name a line to narrow it.");
    }

    /** The stretch of the quote that holds the most matches. Its length goes by tokens, which some scripts use up faster. */
    private static String excerpt(String quote, List<Span> highlights) {
        int length = Math.max(1, quote.length()) * QUOTE_TOKENS / Math.max(1, TokenCount.of(quote));
        int start = 0;
        for (Span match : highlights) {
            int wanted = Math.max(0, Math.min(match.start() - length / 4, quote.length() - length));
            int blank = quote.indexOf(' ', wanted, match.start());
            int from = wanted == 0 ? 0 : blank < 0 ? match.start() : blank + 1;
            if (matches(quote, highlights, from, length) > matches(quote, highlights, start, length)) {
                start = from;
            }
        }
        return (start > 0 ? "…" : "") + Texts.oneLine(quote.substring(start), length);
    }

    /** A match in the last quarter does not count, since its sentence would be cut off. */
    private static long matches(String quote, List<Span> highlights, int from, int length) {
        int end = from + length >= quote.length() ? from + length : from + length * 3 / 4;
        return highlights.stream()
                .filter(match -> match.start() >= from && match.end() <= end)
                .count();
    }
}
