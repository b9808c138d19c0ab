package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Hashes;
import dev.loci.index.Bookmark;
import dev.loci.index.Entries;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Decision.Basis;
import dev.loci.ledger.Decision.Reach;
import dev.loci.ledger.Decision.Status;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks one conversation and writes down what was proposed and decided.
 *
 * <p>What a rewind took back is passed over, so the turn that replaced it answers the same proposal. A subagent's words are
 * passed over too, but its edits count as consequences.
 */
final class DecisionFinder {
    private static final int LONGEST_QUOTE = 600;
    private static final int REPLIES_THAT_GET_QUOTED = 4;
    private static final Cue PLAN_LABEL = new Cue("(?:implementation )?plan(?: ?:| to| for)");
    private static final Cue SECTION =
            new Cue("(?:context|overview|summary|goal|problem|background|(?:\\w+ )?plan)\\W*$");

    /** An entry of the conversation, to be quoted. */
    private record Said(Entry entry, Quote quote) {
        String text() {
            return entry.body().text();
        }

        boolean is(Body.Form form) {
            return entry.body() instanceof Body.Message message && message.form() == form;
        }

        Quote saying(String words) {
            return quote.saying(Texts.start(words, LONGEST_QUOTE));
        }
    }

    /**
     * All that one of a conversation's {@link Chapters} yields.
     *
     * @param next just after the prompt that begins the next chapter; null for the last
     */
    record Notes(
            List<Decision> decisions,
            List<Mention> mentions,
            @Nullable Bookmark next) {}

    private final Session session;
    private final List<Decision> decisions = new ArrayList<>();
    private final List<Mention> mentions = new ArrayList<>();
    private final Deque<String> lastReplies = new ArrayDeque<>();

    /** The person's sentences in the message that is being read. */
    private List<String> sentences = List.of();

    private final DecisionFiles consequences;
    /** The agent's last message, until the person answers it. */
    private @Nullable Said agent;

    private @Nullable Proposal parsed;
    /** A call that the person has just refused, until they say why. */
    private @Nullable Said refused;

    private String lastHeard = "";

    /** How many of the decisions belong to earlier chapters. */
    private int earlier;

    DecisionFinder(Session session) {
        this.session = session;
        this.consequences = new DecisionFiles(session);
    }

    void read(View view, int[] numbers) throws IOException {
        View.Loader loader = view.loader();
        Entries entries = view.entries();
        for (int number : numbers) {
            if (!entries.isUndone(number)
                    && !entries.isCommand(number)
                    && !(entries.isSubagent(number) && entries.isMessage(number))) {
                Entry entry = loader.load(number);
                take(new Said(entry, Quote.of(view, number, entry, "")));
            }
        }
    }

    /** What has been read so far only leads up to the chapter. */
    void begin(Optional<Decision> lastOfEarlierChapters) {
        if (decisions.isEmpty()) {
            lastOfEarlierChapters.ifPresent(decisions::add);
        }
        earlier = decisions.size();
        mentions.clear();
    }

    /** What is open at the end of a chapter is left to the next one, if there is one. */
    Notes finish(@Nullable Bookmark next) {
        if (next == null) {
            settleRefusal(null);
            leaveUnanswered();
        }
        return new Notes(
                decisions.stream().skip(earlier).map(consequences::addTo).toList(), mentions, next);
    }

    private void take(Said said) {
        switch (said.entry().body()) {
            case Body.Message message when message.role() == Role.USER -> hear(said);
            case Body.Message _ -> {
                settleRefusal(null);
                if (agent != null && agent.is(Body.Form.PLAN)) {
                    leaveUnanswered();
                }
                agent = said;
                parsed = null;
                lastReplies.add(Texts.withoutMiddle(said.text(), Proposal.LONGEST_MESSAGE));
                if (lastReplies.size() > REPLIES_THAT_GET_QUOTED) {
                    lastReplies.remove();
                }
            }
            case Body.Call call when call.outcome() == Body.Outcome.REFUSED -> refused = said;
            case Body.Call call
            when call.tool().equals(Body.Call.PLAN)
                    && call.outcome() == Body.Outcome.DONE
                    && !said.entry().subagent() -> approvePlan(said, "[approved the plan]");
            case Body.Edit edit ->
                consequences.edited(edit.paths(), said.entry().branch());
            case Body.Call _, Body.Command _ -> {}
        }
    }

    private void hear(Said said) {
        // A message that is sent again, or again with more added, was interrupted and not answered.
        if (said.text().length() > 40 && said.text().equals(lastHeard)) {
            return;
        }
        lastHeard = said.text();
        if (said.is(Body.Form.PROMPT)) {
            consequences.newTurn();
        }
        sentences = OwnWords.of(said.text(), lastReplies);
        sentences.forEach(sentence -> Mention.of(sentence, said.quote()).ifPresent(mentions::add));
        Said heard = agent;
        int first = decisions.size();
        if (said.is(Body.Form.ANSWER)) {
            if (agent != null && agent.is(Body.Form.QUESTION)) {
                Answers.read(agent.text(), said.text()).forEach(finding -> add(finding, Basis.QUESTION, agent, said));
            }
        } else if (refused != null) {
            settleRefusal(said);
            Reply.read(Proposal.NONE, sentences).forEach(finding -> add(finding, Basis.WORDS, null, said));
        } else if (agent != null
                && agent.is(Body.Form.PLAN)
                && !sentences.isEmpty()
                && Stances.agrees(sentences.getFirst())) {
            approvePlan(said, sentences.getFirst());
        } else if (sentences.isEmpty() || !takeBack(said, sentences.getFirst())) {
            List<DraftDecision> findings = Reply.read(proposal(), sentences);
            if (findings.stream().allMatch(finding -> finding.proposed() == null)) {
                leaveUnanswered();
            }
            findings.forEach(finding -> add(finding, Basis.WORDS, agent, said));
        }
        weigh(said, heard, first);
        agent = null;
        sentences = List.of();
    }

    /** Scores the turn. If it seems to hold something that lasts and no decision was read from it, it gets an entry as a remark. */
    private void weigh(Said said, @Nullable Said heard, int first) {
        List<Decision> read = decisions.subList(first, decisions.size()).stream()
                .filter(entry -> entry.reply() != null)
                .toList();
        double worth = sentences.isEmpty() && read.isEmpty()
                ? 0
                : Worth.of(new Worth.Turn(
                        said.text(),
                        heard == null ? "" : heard.text(),
                        read.stream()
                                .map(entry -> new Worth.Read(entry.status(), entry.reach()))
                                .toList()));
        if (read.isEmpty() && worth >= Worth.ENOUGH) {
            remark(said, heard);
        }
        decisions.subList(first, decisions.size()).replaceAll(entry -> {
            boolean sure = entry.clear() && entry.reach() == Reach.STANDING;
            return entry.reply() == null
                    ? entry
                    : entry.placed(
                            entry.project(),
                            null,
                            new Decision.Merit(
                                    worth,
                                    sure || worth >= Worth.ENOUGH,
                                    entry.merit().unmistakable(),
                                    null));
        });
    }

    /** A few words are an answer, and are given with their question. */
    private void remark(Said said, @Nullable Said heard) {
        String words = String.join(" ", sentences);
        Optional<String> asked = heard == null || Subjects.of(words).size() > 3
                ? Optional.empty()
                : proposal().sentences().reversed().stream()
                        .filter(sentence -> sentence.contains("?"))
                        .findFirst();
        String statement = Prose.statement(
                asked.map(question -> Texts.oneLine(question, 150) + " → ").orElse("") + words);
        Quote question = heard == null ? null : asked.map(heard::saying).orElse(null);
        add(
                new DraftDecision(Status.PROPOSED, statement, null, said.text().strip(), false),
                Reach.BRANCH,
                Basis.REMARK,
                question,
                said);
    }

    /** "Undo that" right after an agreement rejects what was agreed, whatever the agent has said since. */
    private boolean takeBack(Said said, String opening) {
        Decision last = decisions.isEmpty() ? null : decisions.getLast();
        if (last == null || !consequences.isOfLastTurn(last) || !Stances.takesBack(opening)) {
            return false;
        }
        if (last.status() != Status.ACCEPTED) {
            // What is taken back may be the rule, or only the agent's work, so it is doubted and not reversed.
            mentions.add(Mention.of(said.quote(), Subjects.of(last.statement()), true));
            return false;
        }
        add(
                new DraftDecision(Status.REJECTED, last.statement(), null, opening, last.clear()),
                last.reach(),
                Basis.WORDS,
                last.proposal(),
                said);
        return true;
    }

    private void approvePlan(Said approval, String words) {
        if (agent != null && agent.is(Body.Form.PLAN)) {
            consequences.newTurn();
            add(
                    new DraftDecision(Status.ACCEPTED, title(agent.text()), null, words, true),
                    Reach.BRANCH,
                    Basis.PLAN,
                    agent.saying(agent.text()),
                    approval);
            agent = null;
        }
    }

    /** People also refuse a call just to get a word in, so it takes an objection, or a call that needs permission. */
    private void settleRefusal(@Nullable Said reason) {
        Said call = refused;
        refused = null;
        if (call == null || !(call.entry().body() instanceof Body.Call(String tool, String subject, var _))) {
            return;
        }
        String opening = reason == null || sentences.isEmpty() ? "" : sentences.getFirst();
        boolean objected = !opening.isEmpty()
                && (Stances.objects(opening)
                        || (reason != null
                                && reason.is(Body.Form.REFUSAL)
                                && !StatedRules.isQuestion(
                                        StatedRules.request(opening).replace("?", ""))));
        Said reply = objected ? requireNonNull(reason) : call;
        if (!tool.equals(Body.Call.PLAN)) {
            if (objected || (reason == null && Reaches.permits(subject))) {
                String action = subject.contains(" ") || !subject.contains("/")
                        ? "Run `" + Texts.oneLine(subject, 120) + "`"
                        : tool + " " + consequences.relative(subject);
                add(
                        new DraftDecision(
                                Status.REJECTED, action, null, objected ? opening : "[refused the call]", false),
                        Reach.ONCE,
                        Basis.REFUSAL,
                        call.saying(subject),
                        reply);
            }
        } else if (reason != null && !opening.isEmpty() && Stances.agrees(opening)) {
            approvePlan(reason, opening);
        } else if (agent != null && agent.is(Body.Form.PLAN)) {
            // Without an objection the plan was only sent back for another draft.
            add(
                    new DraftDecision(
                            Status.REJECTED,
                            title(agent.text()),
                            null,
                            objected ? opening : "[refused the plan]",
                            objected),
                    objected ? Reach.BRANCH : Reach.ONCE,
                    Basis.PLAN,
                    agent.saying(agent.text()),
                    reply);
            agent = null;
        }
    }

    /** Most of an agent's messages are followed by another, so one is read only when it turns out to be the last. */
    private Proposal proposal() {
        if (agent == null) {
            return Proposal.NONE;
        }
        parsed = parsed == null ? Proposal.in(agent.text()) : parsed;
        return parsed;
    }

    private void leaveUnanswered() {
        Said last = agent;
        if (last != null && last.is(Body.Form.PLAN)) {
            add(new DraftDecision(Status.PROPOSED, title(last.text()), last.text(), "", false), Basis.PLAN, last, last);
        } else if (last != null) {
            Stream.concat(proposal().advice().reversed().stream(), proposal().offers().stream())
                    .filter(idea -> Subjects.of(idea.statement()).size() > 1
                            && !idea.isVague()
                            && !Reaches.isChore(idea.statement()))
                    .findFirst()
                    .ifPresent(idea -> add(
                            new DraftDecision(Status.PROPOSED, idea.statement(), idea.quote(), "", false),
                            Basis.WORDS,
                            last,
                            last));
        }
    }

    private void add(DraftDecision finding, Basis basis, @Nullable Said proposer, Said said) {
        if (finding.statement().isEmpty() || (basis == Basis.WORDS && Reaches.isRoutine(finding))) {
            return;
        }
        Quote proposal = proposer == null || finding.proposed() == null ? null : proposer.saying(finding.proposed());
        add(finding, Reaches.of(finding), basis, proposal, said);
    }

    private void add(DraftDecision finding, Reach reach, Basis basis, @Nullable Quote proposal, Said said) {
        String key = said.quote().key();
        long alike = decisions.reversed().stream()
                .takeWhile(other -> other.evidence().key().equals(key))
                .filter(other -> other.status() == finding.status())
                .count();
        var decision = new Decision(
                Hashes.sha256(key + finding.status() + alike).substring(0, 12),
                finding.status(),
                finding.statement(),
                reach,
                basis,
                finding.isClear(),
                session.id().client(),
                session.id().id(),
                session.project(),
                said.entry().branch(),
                said.entry().time(),
                List.of(),
                proposal,
                finding.status() == Status.PROPOSED && basis != Basis.REMARK ? null : said.saying(finding.words()),
                null,
                Review.Verdict.UNREVIEWED,
                new Decision.Merit(
                        0,
                        false,
                        basis == Basis.WORDS
                                && finding.status() != Status.PROPOSED
                                && Certainty.isUnmistakable(finding, reach, sentences),
                        null),
                null);
        Decision last = decisions.isEmpty() ? null : decisions.getLast();
        // A plan that is shown and approved a second time is still one decision.
        if (last == null
                || last.status() != decision.status()
                || !last.statement().equals(decision.statement())) {
            decisions.add(decision);
        }
        consequences.follow(decisions.getLast());
    }

    /** A plan's first line that is more than the name of a section. */
    private static String title(String plan) {
        return Prose.sentences(plan).stream()
                .map(Prose::plain)
                .filter(line -> !SECTION.opens(line))
                .findFirst()
                .map(line -> Prose.statement(PLAN_LABEL.skip(line)))
                .orElse("A plan without a title");
    }
}
