package dev.loci.context;

import static java.util.Objects.requireNonNull;

import dev.loci.fixes.Failure;
import dev.loci.fixes.Fixes;
import dev.loci.index.Corpus;
import dev.loci.index.Filter;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.injection.Injection;
import dev.loci.injection.Item;
import dev.loci.injection.Moment;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Ledger;
import dev.loci.ledger.Prompts;
import dev.loci.ledger.Standing;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.recall.Answer;
import dev.loci.recall.MatchingMemories;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import dev.loci.text.Sentences;
import dev.loci.text.Word;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Composes what an agent is told in the middle of its work. Silence is the usual answer. */
final class Reminders {
    private static final int MOST_ITEMS = 3;

    /** Some hits will be muted, undone or given already. */
    private static final int HITS_TO_CONSIDER = 6;

    private final MemoryAccess access;
    private final Fixes fixes;
    private final Recall recall;
    private final Nudges nudges;

    Reminders(MemoryAccess access, Fixes fixes, Recall recall, Nudges nudges) {
        this.nudges = nudges;
        this.access = access;
        this.fixes = fixes;
        this.recall = recall;
    }

    Injection forPrompt(Situation situation, Moment moment) throws IOException {
        String prompt = Prompts.typed(moment.subject());
        List<Item> items = new ArrayList<>(repeated(situation, moment, planInAnswer(situation, moment)));
        if (Prompts.hasSubject(prompt)) {
            var intent = new Intent(prompt);
            items.addAll(intent.wantsNotes() ? notes(situation, prompt) : List.of());
            items.addAll(repeated(situation, moment, prompt));
            items.addAll(passages(situation, prompt, intent, moment.session()));
        }
        Composer composer = fill(situation, "", items);
        nudges.at(situation, moment, prompt).ifPresent(hint -> composer.add("", hint));
        return composer.compose();
    }

    Injection forEdit(Situation situation, Moment moment) throws IOException {
        List<String> paths =
                moment.subject().lines().map(path -> path.replace('\\', '/')).toList();
        MemoryAccess.Look look = access.look(situation.caller(), situation.scope(), null);
        var notes = new Notes(situation, look, look.viewpoint().checkout());
        List<Item> items = new ArrayList<>();
        for (Memory memory : look.snapshot().memories()) {
            boolean names = memory.codeFiles().stream()
                    .anyMatch(file -> paths.stream().anyMatch(path -> ("/" + path).endsWith("/" + file)));
            if (names && notes.isWorthTelling(memory)) {
                items.add(notes.item(memory, memory.gist()));
            }
        }
        if (situation.project() != null) {
            Ledger ledger = situation.ledgers().of(situation.project());
            items.addAll(fromElsewhere(
                    situation,
                    moment,
                    paths.stream()
                            .flatMap(path -> ledger.about(path).stream())
                            .filter(Decision::clear)
                            .toList()));
        }
        return fill(situation, "About the file being edited:", items).compose();
    }

    Injection forPlan(Situation situation, Moment moment) throws IOException {
        return fill(situation, "The plan seems to go against this:", repeated(situation, moment, moment.subject()))
                .compose();
    }

    /** What somebody wrote down about the error goes before a list of edits. */
    Injection forFailure(Situation situation, Moment moment) throws IOException {
        MemoryAccess.Look look = access.look(situation.caller(), situation.scope(), null);
        var notes = new Notes(situation, look, look.viewpoint().checkout());
        List<Item> findings = new ArrayList<>();
        for (Memory memory : fixes.findings(look, moment.subject())) {
            if (notes.isWorthTelling(memory)) {
                findings.add(notes.item(memory, memory.gist()));
            }
        }
        if (!findings.isEmpty()) {
            return fill(situation, "About this error:", findings).compose();
        }
        Optional<Failure> known = situation.project() == null
                ? Optional.empty()
                : fixes.sureFix(situation.view(), situation.project(), moment.subject());
        return fill(situation, "", known.map(situation.items()::of).stream().toList())
                .compose();
    }

    private List<Item> notes(Situation situation, String prompt) throws IOException {
        MemoryAccess.Look look = access.look(situation.caller(), situation.scope(), null);
        if (look.snapshot().memories().stream().noneMatch(look::sees)) {
            return List.of();
        }
        var notes = new Notes(situation, look, look.viewpoint().checkout());
        MatchingMemories matching = recall.notes(situation.caller(), look, prompt, notes::mayAnswer);
        // A note bears on a task that goes beyond it, but is no answer to a question about something else.
        List<MatchingMemories.Noted> found = Sentences.isQuestion(prompt)
                ? matching.answering(word -> isUnknown(word, situation), HITS_TO_CONSIDER)
                : matching.best(HITS_TO_CONSIDER);
        List<Item> items = new ArrayList<>();
        for (MatchingMemories.Noted note : found) {
            items.add(notes.item(note.memory(), Sentences.whole(note.file().text(), note.quote(), 120)));
        }
        return items;
    }

    private static boolean isUnknown(String written, Situation situation) {
        try {
            var corpus = new Corpus(situation.view(), Filter.ALL_MESSAGES.in(situation.project()));
            return corpus.occurrences(Word.allIn(written).stream()
                                    .flatMap(word -> word.alternatives().stream())
                                    .toList())
                            .size()
                    == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A hit whose message was turned down leads with that rejection. */
    private List<Item> passages(Situation situation, String prompt, Intent intent, @Nullable SessionId asking)
            throws IOException {
        View view = situation.view();
        var question = new Question(
                prompt, Filter.ALL_MESSAGES.in(situation.project()), false, false, HITS_TO_CONSIDER, false);
        Session own = asking == null ? null : view.catalog().session(asking).orElse(null);
        OptionalDouble wanted = intent.coverageWanted(new Corpus(view, question.filter()), own);
        if (wanted.isEmpty()) {
            return List.of();
        }
        Answer answer = recall.passages(situation.caller(), view, question, asking, situation.code());
        if (answer.hits().isEmpty() || answer.coverage() < wanted.getAsDouble()) {
            return List.of();
        }
        Items words = situation.items();
        List<Item> rejections = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        for (Answer.Hit hit : intent.isAboutSelf() ? answer.hits() : answersFirst(answer.hits())) {
            Entry entry = view.loader().load(hit.entry());
            List<Decision> quoting = situation.ledgers().quoting(hit.entry(), entry);
            if (!hit.undone()
                    && hit.standing().label() != Standing.Label.SUPERSEDED
                    && quoting.stream().noneMatch(decision -> situation.known().contains(decision.id()))) {
                quoting.stream()
                        .filter(decision ->
                                decision.status() == Decision.Status.REJECTED && decision.inForce() && decision.clear())
                        .map(words::of)
                        .forEach(rejections::add);
                items.add(words.of(hit, entry, quoting));
            }
        }
        return Stream.concat(rejections.stream(), items.stream()).toList();
    }

    /** The person's passages mostly ask the same or paste the same error, so only the best of them keeps its rank. */
    private static List<Answer.Hit> answersFirst(List<Answer.Hit> hits) {
        List<Answer.Hit> echoes =
                hits.stream().filter(hit -> hit.role() == Role.USER).skip(1).toList();
        return hits.stream().sorted(Comparator.comparing(echoes::contains)).toList();
    }

    /** Codex presents a plan as a message, where no hook can speak. The next prompt is the first chance. */
    private static String planInAnswer(Situation situation, Moment moment) throws IOException {
        View view = situation.view();
        for (Session session : moment.session() == null
                ? List.<Session>of()
                : view.catalog().find(moment.session().id())) {
            int[] messages = Arrays.stream(view.conversation(session))
                    .filter(view.entries()::isMessage)
                    .toArray();
            for (int at = messages.length - 1;
                    at >= 0 && requireNonNull(view.entries().form(messages[at])).role() == Role.ASSISTANT;
                    at--) {
                if (view.entries().form(messages[at]) == Body.Form.PLAN) {
                    return view.loader().load(messages[at]).body().text();
                }
            }
        }
        return "";
    }

    private List<Item> repeated(Situation situation, Moment moment, String text) throws IOException {
        return situation.project() == null || text.isEmpty()
                ? List.of()
                : fromElsewhere(
                        situation,
                        moment,
                        situation.ledgers().of(situation.project()).repeatedBy(text, situation.branch()));
    }

    /** What the conversation itself decided it still knows, unless a compaction has taken that away. */
    private static List<Item> fromElsewhere(Situation situation, Moment moment, List<Decision> found) {
        String own = moment.session() == null || situation.known().contains(Receipts.COMPACTED)
                ? ""
                : moment.session().id();
        List<Decision> news = found.stream()
                .filter(decision ->
                        !decision.sessionId().equals(own) && !situation.known().contains(decision.id()))
                .limit(HITS_TO_CONSIDER)
                .toList();
        return situation.code().decisions(news).stream()
                .map(situation.items()::of)
                .toList();
    }

    private static Composer fill(Situation situation, String heading, List<Item> items) {
        var composer =
                new Composer(Briefing.budget(situation.settings(), Briefing.PROMPT_TOKENS), situation.known(), "");
        for (Item item : items) {
            if (composer.size() < MOST_ITEMS) {
                composer.add(heading, item);
            }
        }
        return composer;
    }
}
