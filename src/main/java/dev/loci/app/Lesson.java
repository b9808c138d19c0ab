package dev.loci.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.decisions.Decision;
import dev.loci.fixes.Failure;
import dev.loci.index.Quote;
import dev.loci.memory.Evidence;
import dev.loci.memory.Kind;
import dev.loci.memory.edit.Change;
import dev.loci.model.SessionId;
import dev.loci.model.Texts;
import dev.loci.project.Wing;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A decision or a fix, worded as a memory.
 *
 * @param memoryId follows from what it was drawn from, so that it is never saved twice
 */
record Lesson(String memoryId, Wing wing, String sessionId, String text, List<Change> changes) {
    private static final int LONGEST_TITLE = 100;

    static String memoryIdOf(Decision decision) {
        return uuid("decision " + decision.id());
    }

    static Lesson of(Decision decision) {
        boolean rejected = decision.status() == Decision.Status.REJECTED;
        String statement = (rejected ? "Rejected: " : "") + decision.statement();
        String reach = switch (decision.reach()) {
            case STANDING -> "";
            case BRANCH ->
                decision.branch() == null
                        ? " It was meant for the work then in hand."
                        : " It was meant for the branch " + decision.branch() + ".";
            case ONCE -> " It was meant for that one time.";
        };
        String text = "%s\n\nThe person %s this on %s.%s"
                .formatted(statement, decision.status(), LocalDate.ofInstant(decision.time(), ZoneOffset.UTC), reach);
        return of(
                memoryIdOf(decision),
                decision.project(),
                new SessionId(decision.client(), decision.sessionId()),
                statement,
                text,
                decision.status() == Decision.Status.STATED ? Kind.CONSTRAINT : Kind.DECISION,
                Stream.of(decision.reply(), decision.proposal())
                        .filter(Objects::nonNull)
                        .toList());
    }

    static Lesson of(String project, Failure failure) {
        Failure.Fix fix = requireNonNull(failure.fix());
        String changes = fix.changes().stream()
                        .map(change -> "- " + change.summary() + "\n")
                        .distinct()
                        .collect(Collectors.joining())
                + (fix.moreChanges() == 0 ? "" : "- and " + fix.moreChanges() + " more\n");
        String text = "This failed:\n\n    %s\n    %s\n\n%sAfter %d minutes this passed:\n\n    %s\n"
                .formatted(
                        failure.failed().quote(),
                        failure.error(),
                        changes.isEmpty() ? "" : "What changed:\n\n" + changes + "\n",
                        fix.seconds() / 60,
                        fix.passed().quote());
        return of(
                uuid("fix " + failure.failed().key()),
                project,
                failure.session(),
                "Fixed: " + failure.error(),
                text,
                Kind.ERROR,
                List.of(failure.failed(), fix.passed()));
    }

    private static Lesson of(
            String memoryId,
            String project,
            SessionId session,
            String title,
            String text,
            Kind kind,
            List<Quote> evidence) {
        List<Change> changes = new ArrayList<>(List.of(
                new Change.Title(Texts.oneLine(title, LONGEST_TITLE)),
                new Change.OfKind(kind),
                new Change.ValidFrom(evidence.getFirst().time())));
        evidence.stream()
                .map(quote -> new Evidence(
                        session.client().toString(),
                        session.id(),
                        requireNonNullElse(quote.messageId(), ""),
                        quote.source()))
                .distinct()
                .map(Change.CitePassage::new)
                .forEach(changes::add);
        return new Lesson(memoryId, Wing.ofProject(project), session.id(), text, changes);
    }

    List<Change> changesAnd(Change... more) {
        return Stream.concat(changes.stream(), Stream.of(more)).toList();
    }

    private static String uuid(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }
}
