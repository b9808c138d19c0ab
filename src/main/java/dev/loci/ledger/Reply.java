package dev.loci.ledger;

import static dev.loci.ledger.Stances.DECLINING;
import static dev.loci.ledger.Stances.LATE_YES;
import static dev.loci.ledger.Stances.MILD_YES;
import static dev.loci.ledger.Stances.NO;
import static dev.loci.ledger.Stances.YES;

import dev.loci.ledger.Decision.Status;
import dev.loci.ledger.Proposal.Idea;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a person's message as an answer to what the agent said last.
 *
 * <p>The opening carries the stance: a choice among options, a no, a yes, or a request that takes up an offer in its own words.
 * Later sentences can only add rules. Recording a yes as a no is the worst mistake, so a negative that does not point at the
 * agent's words is kept as a rule of the person's own, not as a rejection.
 */
final class Reply {
    private static final int MOST_RULES = 3;
    private static final int LONGEST_CORRECTION = 160;

    private static final Cue INSTEAD = new Cue("instead of", "rather than");
    private static final Cue RESOLVED = new Cue("let's", "go with");
    private static final Cue REMOVING = new Cue("remove", "drop", "get rid of", "take out", "revert", "undo");
    private static final Cue OMITTING = new Cue("omit", "leave out", "get rid of", "remove");
    private static final Cue SECOND_THOUGHT =
            new Cue("actually", "(?:oh,? )?wait", "hm+(?=.*\\b(?:maybe|needs?|want|instead|let's)\\b)");
    private static final Cue ADDED = new Cue("added", "created", "introduced", "included", "now (?:has|uses|shows)");
    private static final Cue NOT_THAT = new Cue("instead", "rather than", "not (?:the|a|an|in|on|as|to|just)");
    private static final Cue REASON =
            new Cue("because", "since", "just to", "so that", "as it", "it's", "we (?:already|have)");
    private static final Cue TAKING_UP = new Cue(
            "let's",
            "(?:can|could|should|shall) we",
            "we (?:can|should)",
            "go with",
            "i(?:'d)? (?:like|prefer)",
            "do the",
            "just do",
            "only do");

    private static final Pattern CLAUSE = Pattern.compile(
            "(?:,? but |; |, (?=(?:just|only|and|not|don't|do not|skip|no) )| and (?=don't|do not|skip|not ))");
    private static final Pattern NAME = Pattern.compile("\\b\\p{Lu}\\p{L}|`");
    private static final Pattern PIECE = Pattern.compile(",? and | \\+ |, | plus ");

    private final Proposal proposal;
    private final List<String> sentences;
    private final String opening;

    private Reply(Proposal proposal, List<String> sentences) {
        this.proposal = proposal;
        this.sentences = sentences;
        this.opening = sentences.getFirst();
    }

    /** {@code sentences} are the person's own. */
    static List<DraftDecision> read(Proposal proposal, List<String> sentences) {
        if (sentences.isEmpty()) {
            return List.of();
        }
        // "Thanks." comes before the answer.
        List<String> answer = sentences.stream()
                .dropWhile(sentence -> Stances.PLEASANTRY.skip(sentence).isEmpty())
                .toList();
        List<DraftDecision> findings = new ArrayList<>(
                proposal.sentences().isEmpty() || answer.isEmpty() ? List.of() : new Reply(proposal, answer).stance());
        StatedRules.beforeSupposing(sentences).stream()
                .flatMap(sentence -> StatedRules.in(Stances.without(sentence)).stream())
                .filter(rule -> findings.stream().noneMatch(found -> repeats(rule, found)))
                .limit(MOST_RULES)
                .toList()
                .forEach(findings::add);
        if (findings.isEmpty() && !proposal.sentences().isEmpty()) {
            complaint(sentences).ifPresent(findings::add);
        }
        return findings;
    }

    /** The person says that the agent went wrong, without naming anything that it offered. */
    private static Optional<DraftDecision> complaint(List<String> sentences) {
        return sentences.stream()
                .limit(2)
                .filter(sentence -> Stances.REPROACH.isIn(sentence)
                        || (Stances.CORRECTING.isIn(sentence) && !StatedRules.isQuestion(sentence))
                        || (sentence.equals(sentences.getFirst()) && opensAgainst(sentence)))
                .findFirst()
                .map(sentence -> new DraftDecision(Status.STATED, Prose.statement(sentence), null, sentence, false));
    }

    private static boolean opensAgainst(String opening) {
        String point = StatedRules.PREAMBLE.skip(opening);
        return !StatedRules.isQuestion(point)
                && !Subjects.of(point).isEmpty()
                && (NO.opens(point) || SECOND_THOUGHT.opens(opening) || OMITTING.opens(StatedRules.request(point)));
    }

    private List<DraftDecision> stance() {
        List<DraftDecision> chosen = Choices.in(opening, proposal);
        if (!chosen.isEmpty() || Choices.namesLabel(opening)) {
            // A label that the agent's message does not explain must not pass for a yes to something else.
            return chosen;
        }
        for (Supplier<List<DraftDecision>> reading : List.<Supplier<List<DraftDecision>>>of(
                this::halves, this::refusal, this::assent, this::uptake, this::correction)) {
            List<DraftDecision> findings = reading.get();
            if (!findings.isEmpty()) {
                return findings;
            }
        }
        return List.of();
    }

    /** One clause declines a part of the proposal by name, and another takes a different part. */
    private List<DraftDecision> halves() {
        List<DraftDecision> declined = new ArrayList<>();
        List<DraftDecision> taken = new ArrayList<>();
        for (String clause :
                sentences.stream().limit(2).flatMap(CLAUSE::splitAsStream).toList()) {
            String point = Stances.without(clause);
            Optional<String> refused = DECLINING.afterOpening(point);
            String subject = REASON.before(refused.orElseGet(() -> StatedRules.request(TAKING_UP.skip(point))));
            boolean asked = refused.isPresent()
                    || YES.opens(clause)
                    || TAKING_UP.opens(point)
                    || StatedRules.isImperative(subject);
            proposal.closestTo(subject)
                    .filter(idea -> asked && isMostlyIn(subject, idea.statement()))
                    .ifPresent(idea -> (refused.isPresent() ? declined : taken)
                            .add(new DraftDecision(
                                    refused.isPresent() ? Status.REJECTED : Status.ACCEPTED,
                                    part(idea, piece -> Subjects.shared(piece, subject) > 0),
                                    idea.quote(),
                                    clause,
                                    true)));
        }
        if (!declined.isEmpty() && taken.isEmpty() && Stances.agrees(opening)) {
            // "Yes, but not the cache" takes whatever it does not name.
            proposal.main()
                    .ifPresent(idea -> taken.add(new DraftDecision(
                            Status.ACCEPTED,
                            part(
                                    idea,
                                    piece -> Subjects.shared(
                                                    piece, declined.getFirst().statement())
                                            == 0),
                            idea.quote(),
                            opening,
                            true)));
        }
        return declined.isEmpty()
                        || taken.isEmpty()
                        || taken.getFirst().statement().isEmpty()
                        || Subjects.shared(
                                        declined.getFirst().statement(),
                                        taken.getFirst().statement())
                                > 0
                ? List.of()
                : Stream.concat(declined.stream(), taken.stream()).toList();
    }

    /** Some of the pieces of "add this and that", each with the verb that they share. */
    private static String part(Idea whole, Predicate<String> wanted) {
        String part = PIECE.splitAsStream(whole.statement()).filter(wanted).collect(Collectors.joining(" and "));
        boolean lacksVerb =
                !part.isEmpty() && !StatedRules.isImperative(part) && StatedRules.isImperative(whole.statement());
        return Prose.statement(lacksVerb ? whole.statement().split(" ", 2)[0] + " " + part : part);
    }

    private List<DraftDecision> refusal() {
        // "Sure. Actually no." ends as a no.
        if (sentences.size() > 1
                && Subjects.of(opening).isEmpty()
                && Stances.agrees(opening)
                && (NO.opens(StatedRules.PREAMBLE.skip(sentences.get(1)))
                        && Subjects.of(sentences.get(1)).isEmpty())) {
            return proposal.main().map(idea -> DraftDecision.of(Status.REJECTED, idea, sentences.get(1))).stream()
                    .toList();
        }
        if (Stances.agrees(opening)) {
            return List.of();
        }
        if (Stances.isEmphaticNo(opening)) {
            return proposal.main().map(idea -> DraftDecision.of(Status.REJECTED, idea, opening)).stream()
                    .toList();
        }
        String point = StatedRules.PREAMBLE.skip(opening);
        if (NO.opens(point) && !proposal.isEmpty()) {
            String rest = NO.skip(point);
            Optional<String> declined = DECLINING.afterOpening(rest);
            return declined
                    .flatMap(proposal::closestTo)
                    .or(() ->
                            declined.filter(this::namesSomethingElse).isPresent() ? Optional.empty() : proposal.main())
                    .map(idea -> DraftDecision.of(Status.REJECTED, idea, opening))
                    .stream()
                    .toList();
        }
        if (Stances.takesBack(opening) || Stances.OBJECTION.opens(NO.skip(point))) {
            Idea undone = proposal.main()
                    .filter(_ -> !Stances.takesBack(opening))
                    .orElseGet(() -> proposal.inferred(proposal.gist()));
            return List.of(DraftDecision.of(Status.REJECTED, undone, opening));
        }
        Optional<String> declined = DECLINING
                .afterOpening(NO.skip(point))
                .filter(_ -> !StatedRules.isQuestion(point) || point.contains(","))
                .or(() -> INSTEAD.after(point)
                        .filter(_ -> opening.length() < LONGEST_CORRECTION
                                && !StatedRules.isQuestion(
                                        StatedRules.request(point).replace("?", ""))))
                .map(words -> REASON.before(words.split("[,;] ", 2)[0]))
                .filter(words -> !Subjects.of(words).isEmpty() && !words.startsWith("\""));
        return declined
                .flatMap(words -> proposal.closestTo(words)
                        .filter(idea -> isMostlyIn(words, idea.statement()))
                        .map(idea -> DraftDecision.of(Status.REJECTED, idea, opening))
                        .or(() -> proposal.mentionOf(words, 2)
                                .filter(sentence -> isMostlyIn(words, sentence))
                                .map(sentence -> new DraftDecision(
                                        Status.REJECTED, Prose.statement(words), sentence, opening, false))))
                .stream()
                .toList();
    }

    /** "No, do not add Redis" is not meant for advice that asked nothing and never spoke of Redis. */
    private boolean namesSomethingElse(String declined) {
        return proposal.offers().isEmpty()
                && NAME.matcher(REASON.before(declined.split("[,;] ", 2)[0])).find()
                && proposal.mentionOf(declined, 1).isEmpty();
    }

    private List<DraftDecision> assent() {
        if (Stances.isEmphaticNo(opening) || NO.opens(StatedRules.PREAMBLE.skip(opening))) {
            return List.of();
        }
        String rest = Stances.without(opening);
        boolean mild = MILD_YES.opens(opening) && !NO.opens(rest) && !DECLINING.opens(rest);
        boolean firm = Stances.agrees(opening) || sentences.stream().limit(2).anyMatch(Stances::agreesLate);
        String request = StatedRules.request(rest);
        boolean asksForMore = TAKING_UP.opens(rest)
                || (request.length() < rest.length()
                        && StatedRules.isImperative(request)
                        && proposal.mentionOf(request, 1).isPresent());
        firm |= Stances.GO.opens(request) && proposal.looksAhead();
        if (!firm
                && !(mild
                        && (asksForMore
                                || (rest.isEmpty()
                                        && sentences.size() == 1
                                        && !proposal.offers().isEmpty())))) {
            return List.of();
        }
        if (firm && (opening.contains("but") && StatedRules.isQuestion(rest) && !TAKING_UP.opens(rest))) {
            return List.of();
        }
        Idea own = new Idea(Prose.statement(request), opening);
        Optional<Idea> named = proposal.closestTo(request);
        // In "do that, and commit as you go" the rest is only about how.
        boolean pointsBack = Stances.DO_THAT.isIn(opening);
        if (!pointsBack
                && (asksForMore || StatedRules.isImperative(request) || Reaches.isChore(request))
                && (!own.isVague() || Reaches.isChore(request))
                && !StatedRules.isQuestion(request.replace("?", ""))) {
            Optional<Idea> fuller = named.filter(
                    idea -> isMostlyIn(request, idea.statement()) && !idea.isVague() && !Reaches.isChore(request));
            String proposed = named.or(proposal::main)
                    .map(Idea::quote)
                    .or(() -> proposal.mentionOf(request, 1))
                    .orElse(proposal.sentences().getLast());
            return List.of(new DraftDecision(Status.ACCEPTED, fuller.orElse(own).statement(), proposed, opening, true));
        }
        // A yes that goes on about something else need not be meant for advice that asked for no answer.
        boolean aboutIt = Subjects.of(rest.split("[,;] ", 2)[0]).size() < 2 || LATE_YES.isIn(opening);
        Optional<Idea> idea = named.filter(_ -> !DECLINING.isIn(rest))
                .map(proposal::spelledOut)
                .or(() -> proposal.main()
                        .filter(_ -> aboutIt || !proposal.offers().isEmpty()));
        if (idea.isEmpty() && aboutIt && firm && !proposal.sentences().getLast().endsWith("?")) {
            // "Do it" after a message without any offer agrees to where that message was heading.
            String heading = proposal.mentionOf(rest, 2).orElseGet(proposal::outlook);
            return List.of(DraftDecision.of(Status.ACCEPTED, proposal.inferred(heading), opening));
        }
        return idea.map(taken -> DraftDecision.of(Status.ACCEPTED, taken, opening)).stream()
                .toList();
    }

    /** No yes, but a request for the very thing that was offered. */
    private List<DraftDecision> uptake() {
        String point = StatedRules.PREAMBLE.skip(opening);
        String request = StatedRules.request(point);
        Optional<DraftDecision> approved = sentences.stream()
                .limit(2)
                .filter(sentence -> Stances.CONTENT.isIn(sentence)
                        && !StatedRules.isQuestion(sentence)
                        && !DECLINING.isIn(sentence))
                .flatMap(sentence -> proposal
                        .closestTo(Stances.CONTENT.before(sentence))
                        .filter(idea -> isMostlyIn(Stances.CONTENT.before(sentence), idea.statement()))
                        .map(idea -> DraftDecision.of(Status.ACCEPTED, idea, sentence))
                        .stream())
                .findFirst();
        if (approved.isPresent()) {
            return List.of(approved.get());
        }
        if (Reaches.isChore(request)
                || DECLINING.isIn(point)
                || OMITTING.opens(request)
                        != proposal.offers().stream().anyMatch(offer -> OMITTING.opens(offer.statement()))
                || opening.contains("instead")
                || !(TAKING_UP.opens(point) || StatedRules.isImperative(request))) {
            return List.of();
        }
        Idea own = new Idea(Prose.statement(request), opening);
        if (own.isVague()) {
            return proposal.offers().stream()
                    .filter(offer -> Subjects.of(request).isEmpty() || Subjects.shared(request, offer.statement()) > 0)
                    .limit(1)
                    .map(offer -> DraftDecision.of(Status.ACCEPTED, proposal.spelledOut(offer), opening))
                    .toList();
        }
        String head = request.split("[,;] ", 2)[0];
        Optional<DraftDecision> offered = proposal.closestTo(head)
                .filter(idea -> isMostlyIn(head, idea.statement())
                        || (TAKING_UP.opens(point) && Subjects.shared(head, idea.statement()) > 1))
                .map(idea -> DraftDecision.of(Status.ACCEPTED, idea, opening));
        // "Let's" also takes up an idea that the agent only described.
        return offered
                .or(() -> proposal.mentionOf(head, 2)
                        .filter(_ -> RESOLVED.opens(point))
                        .map(sentence -> new DraftDecision(Status.ACCEPTED, own.statement(), sentence, opening, true)))
                .stream()
                .toList();
    }

    /** A request to take out, or to do differently, what the agent has just reported. */
    private List<DraftDecision> correction() {
        for (String sentence : sentences.stream()
                .limit(2)
                .filter(sentence -> sentence.length() < LONGEST_CORRECTION)
                .toList()) {
            String point = StatedRules.PREAMBLE.skip(sentence);
            String request = StatedRules.request(NO.skip(point));
            Optional<String> unwanted = REMOVING.afterOpening(request)
                    .filter(words -> proposal.mentionOf(words, 1)
                            .filter(ADDED::isIn)
                            .filter(done -> isMostlyIn(words, done))
                            .isPresent());
            if (unwanted.isPresent() && proposal.closestTo(request).isEmpty()) {
                return List.of(new DraftDecision(Status.STATED, Prose.statement(request), null, sentence, false));
            }
            boolean corrects =
                    (NO.opens(point) && (StatedRules.isImperative(request) || TAKING_UP.opens(NO.skip(point))))
                            || (NOT_THAT.isIn(request) && StatedRules.isImperative(request));
            if (corrects && Subjects.of(request).size() > 1) {
                return List.of(new DraftDecision(Status.STATED, Prose.statement(request), null, sentence, true));
            }
        }
        return List.of();
    }

    private static boolean isMostlyIn(String words, String other) {
        Set<String> terms = Subjects.of(words);
        return !terms.isEmpty() && Subjects.shared(terms, Subjects.of(other)) * 2 >= terms.size();
    }

    /** A rule adds nothing if its sentence has been read as a stance, unless it names something else to do in place of what was refused. */
    private static boolean repeats(DraftDecision rule, DraftDecision found) {
        boolean sameSentence =
                found.words().contains(rule.words()) || rule.words().contains(found.words());
        return sameSentence
                && (found.status() == Status.REJECTED
                        ? DECLINING.opens(rule.statement()) || !(found.firm() || Reaches.isForGood(rule.words()))
                        : found.status() == Status.STATED || !DECLINING.isIn(rule.statement()));
    }
}
