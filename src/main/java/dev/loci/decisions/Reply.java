package dev.loci.decisions;

import dev.loci.decisions.Decision.Status;
import dev.loci.decisions.Proposal.Idea;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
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

    private static final Cue YES = new Cue(
            "yes",
            "yeah?",
            "yep",
            "yup",
            "y(?=\\W*$)",
            "sure",
            "absolutely",
            "definitely",
            "agreed?",
            "i agree(?: with)?",
            "approved?",
            "lgtm",
            "go ahead(?: and| with)?",
            "go for it",
            "(?:that |this )?(?:sounds|looks|seems) (?:good|great|fine|right|reasonable|like a plan)(?: to me)?",
            "(?:that )?(?:makes sense|works for me)",
            "that works",
            "(?:good|great) (?:idea|plan|call|point)",
            "(?:please |let's |just )*doe? (?:it|that|this|so)",
            "please do(?=\\W*$)",
            "proceed(?: with)?",
            "ship it",
            "make it so",
            "👍");
    private static final Cue MILD_YES = new Cue(
            "ok", "okay", "k", "alright", "all right", "fine", "cool", "great", "perfect", "good", "nice", "right");
    private static final Cue LATE_YES = new Cue(
            "sounds good",
            "i agree with",
            "yes,? do it",
            "proceed with (?:this|that|the|your)",
            "go with (?:that|your)",
            "you can (?:delete|remove|merge) (?:it|them)");
    private static final Cue NO = new Cue(
            "no(?=\\s*[,.!;:—–-]|\\s*$| (?:thanks?|don't|do|i|we|let's|just|keep|leave|use|not|please|that|it|need)\\b)",
            "nope",
            "nah",
            "not (?:now|yet|really|needed|necessary)",
            "never ?mind",
            "(?:i'd )?rather not",
            "(?:let's|please do) not(?: do (?:that|this|it))?(?=\\W*$)",
            "(?:don't|do not) (?:do (?:that|this|it)|bother)",
            "(?:leave|skip) (?:it|that|this)",
            "bad idea");
    private static final Cue TAKING_BACK = new Cue(
            "(?:revert|undo|roll back|scratch|scrap) (?:that|this|it|those|these|your|the last)",
            "(?:put|change|switch|roll) (?:it|that|this|them) back",
            "go back to",
            "i changed my mind");
    private static final Cue DECLINING = new Cue(
            "(?:i|we) (?:wouldn't|would not|don't (?:want|need|like)|do not (?:want|need)|didn't (?:want|like|find|ask for))(?: to)?",
            "i don't think we (?:need|should|want)(?: to)?",
            "(?:we shouldn't|we should not|let's not|i'd rather not)",
            "don't(?! know| see| think| understand| forget| worry)",
            "do not",
            "no need (?:to|for)",
            "skip",
            "not(?= the)",
            "no(?= \\w)");
    private static final Cue INSTEAD = new Cue("instead of", "rather than");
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
    private static final Cue ACTION = new Cue(
            "add",
            "do",
            "implement",
            "apply",
            "make",
            "use",
            "remove",
            "delete",
            "drop",
            "keep",
            "switch",
            "migrate",
            "rename",
            "move",
            "fix",
            "start",
            "go",
            "change",
            "replace",
            "split",
            "extract",
            "refactor");
    private static final Cue CHOOSING = new Cue(
            "let's",
            "can we",
            "we",
            "just",
            "do",
            "go(?: with| for)?",
            "use",
            "try",
            "take",
            "pick",
            "implement",
            "i(?:'d)? (?:like|prefer|choose|want)",
            "please",
            "with");
    private static final Pattern LABELS = Pattern.compile(
            "(?:(?:option|approach|alternative|number)s? ?|#)?\\(?[1-9a-e]\\)?(?:(?:,| and| ?\\+| &) ?#?[1-9a-e]\\b){0,5}(?=\\s*$|[,.!:] |[.!?]$| (?:please|then|sounds|is fine|but|for now|first|[-—–]))|(?:option|approach) [1-9a-e]\\b",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LABEL = Pattern.compile("\\b[1-9a-e]\\b");
    private static final Cue FIRST = new Cue("the (?:first(?: one| option)|first(?=\\W*$)|former)");
    private static final Cue SECOND = new Cue("the (?:second(?: one| option)|second(?=\\W*$)|latt?er)");
    private static final Cue BOTH = new Cue("both(?=\\W*$| please| of)");
    private static final Pattern CLAUSE = Pattern.compile(
            "(?:,? but |; |, (?=(?:just|only|and|not|don't|do not|skip|no) )| and (?=don't|do not|skip|not ))");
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
    static List<Finding> read(Proposal proposal, List<String> sentences) {
        if (sentences.isEmpty()) {
            return List.of();
        }
        List<Finding> findings =
                new ArrayList<>(proposal.sentences().isEmpty() ? List.of() : new Reply(proposal, sentences).stance());
        sentences.stream()
                .flatMap(sentence -> Rules.in(withoutStance(sentence)).stream())
                .filter(rule -> findings.stream().noneMatch(found -> repeats(rule, found)))
                .limit(MOST_RULES)
                .toList()
                .forEach(findings::add);
        return findings;
    }

    /** Whether the message opens by undoing whatever was last agreed or done. */
    static boolean takesBack(String opening) {
        return TAKING_BACK.opens(Rules.request(NO.skip(Rules.PREAMBLE.skip(opening))));
    }

    static boolean agrees(String opening) {
        return YES.opens(MILD_YES.skip(opening)) || LATE_YES.isIn(opening);
    }

    /** Whether it says no to something, or asks for something else. */
    static boolean objects(String opening) {
        String point = Rules.PREAMBLE.skip(opening);
        return NO.opens(point) || DECLINING.isIn(point) || opening.contains("instead");
    }

    private List<Finding> stance() {
        for (Supplier<List<Finding>> reading : List.<Supplier<List<Finding>>>of(
                this::choice, this::halves, this::refusal, this::assent, this::uptake)) {
            List<Finding> findings = reading.get();
            if (!findings.isEmpty()) {
                return findings;
            }
        }
        return List.of();
    }

    /** "2", "option B", "the latter", "both". */
    private List<Finding> choice() {
        String pick = CHOOSING.skip(withoutStance(opening));
        List<Idea> alternatives = proposal.offers().size() > 1
                ? proposal.offers()
                : List.copyOf(proposal.options().values());
        Matcher labels = LABELS.matcher(pick);
        Stream<Idea> chosen;
        if (labels.lookingAt()) {
            chosen = LABEL.matcher(labels.group().toLowerCase(Locale.ROOT))
                    .results()
                    .flatMap(label -> Stream.ofNullable(proposal.options().get(label.group())));
        } else if (BOTH.opens(pick)) {
            chosen = alternatives.size() > 1 ? alternatives.stream().limit(2) : proposal.main().stream();
        } else {
            chosen = FIRST.opens(pick)
                    ? alternatives.stream().limit(1)
                    : SECOND.opens(pick) ? alternatives.stream().skip(1).limit(1) : Stream.empty();
        }
        return chosen.map(idea -> Finding.of(Status.ACCEPTED, proposal.spelledOut(idea), opening))
                .toList();
    }

    /** One clause declines a part of the proposal by name, and another takes a different part. */
    private List<Finding> halves() {
        List<Finding> declined = new ArrayList<>();
        List<Finding> taken = new ArrayList<>();
        for (String clause :
                sentences.stream().limit(2).flatMap(CLAUSE::splitAsStream).toList()) {
            String point = withoutStance(clause);
            Optional<String> refused = DECLINING.afterOpening(point);
            String subject = REASON.before(refused.orElseGet(() -> Rules.request(TAKING_UP.skip(point))));
            boolean asked = refused.isPresent() || YES.opens(clause) || TAKING_UP.opens(point) || ACTION.opens(subject);
            proposal.closestTo(subject)
                    .filter(idea -> asked && isMostlyIn(subject, idea.statement()))
                    .ifPresent(idea -> (refused.isPresent() ? declined : taken)
                            .add(new Finding(
                                    refused.isPresent() ? Status.REJECTED : Status.ACCEPTED,
                                    part(idea, piece -> Terms.shared(piece, subject) > 0),
                                    idea.quote(),
                                    clause,
                                    true)));
        }
        if (!declined.isEmpty() && taken.isEmpty() && agrees(opening)) {
            // "Yes, but not the cache" takes whatever it does not name.
            proposal.main()
                    .ifPresent(idea -> taken.add(new Finding(
                            Status.ACCEPTED,
                            part(
                                    idea,
                                    piece -> Terms.shared(
                                                    piece, declined.getFirst().statement())
                                            == 0),
                            idea.quote(),
                            opening,
                            true)));
        }
        return declined.isEmpty()
                        || taken.isEmpty()
                        || taken.getFirst().statement().isEmpty()
                        || Terms.shared(
                                        declined.getFirst().statement(),
                                        taken.getFirst().statement())
                                > 0
                ? List.of()
                : Stream.concat(declined.stream(), taken.stream()).toList();
    }

    /** Some of the pieces of "add this and that", each with the verb that they share. */
    private static String part(Idea whole, Predicate<String> wanted) {
        String part = PIECE.splitAsStream(whole.statement()).filter(wanted).collect(Collectors.joining(" and "));
        boolean lacksVerb = !part.isEmpty() && !ACTION.opens(part) && ACTION.opens(whole.statement());
        return Prose.statement(lacksVerb ? whole.statement().split(" ", 2)[0] + " " + part : part);
    }

    private List<Finding> refusal() {
        if (agrees(opening)) {
            return List.of();
        }
        String point = Rules.PREAMBLE.skip(opening);
        if (NO.opens(point) && !proposal.isEmpty()) {
            String rest = NO.skip(point);
            Optional<Idea> named = DECLINING.afterOpening(rest).flatMap(proposal::closestTo);
            return named.or(proposal::main).map(idea -> Finding.of(Status.REJECTED, idea, opening)).stream()
                    .toList();
        }
        if (takesBack(opening)) {
            String done = proposal.sentences().stream()
                    .filter(sentence -> Terms.of(sentence).size() > 1)
                    .findFirst()
                    .orElse(proposal.sentences().getFirst());
            return List.of(new Finding(Status.REJECTED, Prose.statement(done), done, opening, false));
        }
        Optional<String> declined = DECLINING
                .afterOpening(NO.skip(point))
                .filter(_ -> !Rules.isQuestion(point) || point.contains(","))
                .or(() -> INSTEAD.after(point)
                        .filter(_ -> !Rules.isQuestion(Rules.request(point).replace("?", ""))))
                .map(words -> REASON.before(words.split("[,;] ", 2)[0]))
                .filter(words -> !Terms.of(words).isEmpty());
        return declined
                .flatMap(words -> proposal.closestTo(words)
                        .filter(idea -> isMostlyIn(words, idea.statement()))
                        .map(idea -> Finding.of(Status.REJECTED, idea, opening))
                        .or(() -> proposal.mentionOf(words, 2)
                                .filter(sentence -> isMostlyIn(words, sentence))
                                .map(sentence -> new Finding(
                                        Status.REJECTED, Prose.statement(words), sentence, opening, false))))
                .stream()
                .toList();
    }

    private List<Finding> assent() {
        String rest = withoutStance(opening);
        boolean mild = MILD_YES.opens(opening) && !NO.opens(rest) && !DECLINING.opens(rest);
        boolean firm = agrees(opening) || sentences.stream().limit(2).anyMatch(LATE_YES::isIn);
        String request = Rules.request(rest);
        boolean asksForMore = TAKING_UP.opens(rest)
                || (request.length() < rest.length()
                        && ACTION.opens(request)
                        && proposal.mentionOf(request, 1).isPresent());
        if (!firm
                && !(mild
                        && (asksForMore
                                || (rest.isEmpty()
                                        && sentences.size() == 1
                                        && !proposal.offers().isEmpty())))) {
            return List.of();
        }
        if (firm && (opening.contains("but") && Rules.isQuestion(rest) && !TAKING_UP.opens(rest))) {
            return List.of();
        }
        Idea own = new Idea(Prose.statement(request), opening);
        Optional<Idea> named = proposal.closestTo(request);
        if ((asksForMore || ACTION.opens(request) || Reaches.isChore(request))
                && !own.isVague()
                && !Rules.isQuestion(request.replace("?", ""))) {
            Optional<Idea> fuller = named.filter(idea -> isMostlyIn(request, idea.statement()) && !idea.isVague());
            String proposed = named.or(proposal::main)
                    .map(Idea::quote)
                    .or(() -> proposal.mentionOf(request, 1))
                    .orElse(proposal.sentences().getLast());
            return List.of(new Finding(Status.ACCEPTED, fuller.orElse(own).statement(), proposed, opening, true));
        }
        Optional<Idea> idea = named.filter(_ -> !DECLINING.isIn(rest))
                .map(proposal::spelledOut)
                .or(proposal::main);
        if (idea.isEmpty()
                && (Terms.of(rest).isEmpty() || LATE_YES.isIn(opening))
                && !proposal.sentences().getLast().endsWith("?")) {
            // "Do it" after a message without any offer agrees to the message as a whole.
            String gist =
                    proposal.mentionOf(rest, 1).orElse(proposal.sentences().getFirst());
            return List.of(new Finding(Status.ACCEPTED, Prose.statement(gist), gist, opening, false));
        }
        return idea.map(taken -> Finding.of(Status.ACCEPTED, taken, opening)).stream()
                .toList();
    }

    /** No yes, but a request for the very thing that was offered. */
    private List<Finding> uptake() {
        String point = Rules.PREAMBLE.skip(opening);
        String request = Rules.request(point);
        if (DECLINING.isIn(point)
                || opening.contains("instead")
                || !(TAKING_UP.opens(point) || ACTION.opens(request))) {
            return List.of();
        }
        Idea own = new Idea(Prose.statement(request), opening);
        if (own.isVague()) {
            return proposal.offers().stream()
                    .filter(offer -> Terms.of(request).isEmpty() || Terms.shared(request, offer.statement()) > 0)
                    .limit(1)
                    .map(offer -> Finding.of(Status.ACCEPTED, proposal.spelledOut(offer), opening))
                    .toList();
        }
        String head = request.split("[,;] ", 2)[0];
        return proposal
                .closestTo(head)
                .filter(idea -> isMostlyIn(head, idea.statement())
                        || (TAKING_UP.opens(point) && Terms.shared(head, idea.statement()) > 1))
                .map(idea -> Finding.of(Status.ACCEPTED, idea, opening))
                .stream()
                .toList();
    }

    private static String withoutStance(String sentence) {
        String rest = sentence;
        for (int length = -1; length != rest.length(); ) {
            length = rest.length();
            rest = Rules.PREAMBLE.skip(YES.skip(MILD_YES.skip(rest)));
        }
        return NO.opens(rest) && !DECLINING.opens(rest) ? NO.skip(rest) : rest;
    }

    private static boolean isMostlyIn(String words, String other) {
        Set<String> terms = Terms.of(words);
        return !terms.isEmpty() && Terms.shared(terms, Terms.of(other)) * 2 >= terms.size();
    }

    /** A rule adds nothing if its sentence has been read as a stance, unless it names something else to do in place of what was refused. */
    private static boolean repeats(Finding rule, Finding found) {
        boolean sameSentence =
                found.words().contains(rule.words()) || rule.words().contains(found.words());
        return sameSentence
                && (found.status() == Status.REJECTED
                        ? DECLINING.opens(rule.statement()) || !found.firm()
                        : !DECLINING.isIn(rule.statement()));
    }
}
