package dev.loci.mcp;

import dev.loci.ledger.Decision;
import dev.loci.ledger.Decision.Status;
import dev.loci.ledger.Decisions;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The decision ledger. */
final class DecisionsTool implements Tool {
    private static final int TOKENS = 1500;
    private static final int MOST_SHOWN = 15;
    private static final String SUGGESTED = "suggested";
    private static final Parameter WORDS = Parameter.text("query", "Words that must all occur");
    private static final Parameter STATUS = Parameter.choice(
            "status",
            Stream.concat(Stream.of(Status.values()), Stream.of(SUGGESTED)).toList());
    private static final Parameter FILE = Parameter.text("file", "Only those about this path");

    @Override
    public Definition definition() {
        return new Definition(
                "decisions",
                true,
                "List what the user accepted, rejected or stated as a rule, latest first.",
                List.of(WORDS, STATUS, FILE, Parameter.PROJECT));
    }

    @Override
    public String answer(Call call) throws IOException {
        Arguments arguments = call.arguments();
        boolean suggested = arguments.text(STATUS).equals(Optional.of(SUGGESTED));
        var filter = new Decisions.Filter(
                arguments
                        .text(STATUS)
                        .map(name ->
                                suggested ? Set.<Status>of() : Set.of(Status.valueOf(name.toUpperCase(Locale.ROOT))))
                        .orElse(Set.of(Status.ACCEPTED, Status.REJECTED, Status.STATED)),
                null,
                null,
                arguments.text(FILE).map(path -> path.replaceFirst("^\\./", "")).orElse(null),
                arguments
                        .text(WORDS)
                        .map(words -> List.of(words.split("\\s+", -1)))
                        .orElse(List.of()),
                suggested,
                false);
        // Leave to commit, given once, would crowd out what still holds.
        boolean withOneOffs =
                arguments.text(STATUS).or(() -> arguments.text(WORDS)).isPresent();
        List<Decision> found = call.loci().decisions().list(call.caller(), call.scope(), filter, 0).decisions().stream()
                .filter(decision -> withOneOffs || decision.reach() != Decision.Reach.ONCE)
                .toList();
        var reply = new Recalled(TOKENS);
        for (Decision decision : found.stream().limit(MOST_SHOWN).toList()) {
            boolean answered = (suggested || decision.proposal() != null) && decision.reply() != null;
            reply.add(
                    Headings.of(decision, call),
                    decision.statement()
                            + (answered
                                    ? "\nuser: "
                                            + Texts.oneLine(decision.evidence().quote(), suggested ? 400 : 160)
                                    : ""));
        }
        return found.isEmpty()
                ? suggested ? "Nothing is suggested." : "No decision fits. Try fewer words, or search."
                : reply.outOf(found.size(), "Narrow it with query, status or file.");
    }
}
