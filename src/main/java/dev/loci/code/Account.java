package dev.loci.code;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Entries;
import dev.loci.index.Quote;
import dev.loci.index.View;
import dev.loci.ledger.Prompts;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.text.Terms;
import dev.loci.text.Texts;
import dev.loci.text.Word;
import dev.loci.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks from a conversation the words that explain one turn's edit: what was asked for, and what the agent gave as its reason. */
final class Account {
    private static final int LONGEST_QUOTE = 1_000;

    /** Front ends show about this much of a quote, so the telling words must lie within it. */
    private static final int SHOWN = 350;

    private static final int SHARED_WORDS = 2;
    private static final int MOST_PROMPTS_BACK = 4;

    /** So few words say little in any language. */
    private static final int FEW_WORDS = 3;

    private static final Pattern POINTING = Pattern.compile(
            "(?i)\\b(?:it|that|this|them|those|these|both|all|continue|proceed|going|(?:go|carry) on|\\d)\\b");
    private static final Pattern SLASH_COMMAND = Pattern.compile("/[\\w:-]+(?:\\s|$)");
    private static final Pattern PARAGRAPH = Pattern.compile("\\n\\s*\\n|\\n(?=[-*] |\\d+[.)] )");

    private final View view;
    private final View.Loader loader;
    private final int[] conversation;

    // Places in the conversation; -1 for none.
    private final int first;
    private final int end;
    private final int edit;
    private final int reason;
    private final int reply;
    private final int prompt;
    private final int request;
    private final int proposal;

    /** The words of the edit and of what the agent said about it. */
    private final Terms work;

    /** The words in which the agent took up the task, and those of its reason. */
    private final Terms wider;

    Account(View view, Origin origin) throws IOException {
        this.view = view;
        loader = view.loader();
        conversation = view.conversation(origin.session());
        first = IntStream.range(0, conversation.length)
                .filter(at -> conversation[at] == origin.entry())
                .findFirst()
                .orElseThrow();
        end = IntStream.range(first + 1, conversation.length)
                .filter(at -> form(at) == Body.Form.PROMPT)
                .findFirst()
                .orElse(conversation.length);
        edit = bestEdit(origin.focus());
        // Subagents work side by side, so only the one that made the edit speaks for it.
        reason = edit < 0 ? -1 : last(first, edit, at -> isAgents(at) && isOfSameAgent(at, edit));
        reply = last(first, end, this::isMainAgents);
        prompt = form(first) == Body.Form.PROMPT ? first : -1;
        int opening = IntStream.range(first, end)
                .filter(this::isMainAgents)
                .findFirst()
                .orElse(-1);
        work = Terms.of(edit < 0 ? text(opening) + "\n" + text(reply) : text(reason) + "\n" + changed(edit));
        wider = Terms.of(text(opening) + "\n" + text(edit < 0 ? reply : reason));
        int interjection = interjection();
        request = interjection >= 0 ? interjection : earlierRequest();
        proposal = interjection >= 0 ? -1 : offer();
    }

    @Nullable
    Quote request() throws IOException {
        return quote(request);
    }

    @Nullable
    Quote proposal() throws IOException {
        return quote(proposal);
    }

    @Nullable
    Quote prompt() throws IOException {
        return quote(prompt);
    }

    @Nullable
    Quote reason() throws IOException {
        return quote(reason);
    }

    @Nullable
    Quote reply() throws IOException {
        return quote(reply);
    }

    /** What to show, in the order in which it was said. The turn's last words are often about other work, so a reason replaces them. */
    List<Code.Said> said() throws IOException {
        List<Code.Said> said = new ArrayList<>();
        for (int at : new TreeSet<>(List.of(request, proposal, prompt, reason >= 0 ? reason : reply)).tailSet(0)) {
            Code.Part part = at == reason
                    ? Code.Part.REASON
                    : at == proposal ? Code.Part.PROPOSAL : at == reply ? Code.Part.REPLY : Code.Part.REQUEST;
            said.add(new Code.Said(part, requireNonNull(quote(at))));
        }
        return said;
    }

    /** The entry to open the conversation at. */
    int anchor() {
        return conversation[reason >= 0 ? reason : first];
    }

    /** The person's messages and the tool calls of the turn up to the edit, which is where decisions are made. */
    List<Entry> stepsTowardsIt() throws IOException {
        List<Entry> steps = new ArrayList<>();
        for (int at = first; at < (edit < 0 ? end : edit); at++) {
            if (!isAgents(at)) {
                steps.add(loader.load(conversation[at]));
            }
        }
        return steps;
    }

    /** A line goes to the last edit that wrote it, and a file as such to its first. */
    private int bestEdit(Focus focus) throws IOException {
        int best = -1;
        int bestFit = 0;
        for (int at = first; at < end; at++) {
            if (form(at) == null
                    && !view.entries().isCommand(conversation[at])
                    && loader.load(conversation[at]).body() instanceof Body.Edit candidate) {
                int fit = focus.fit(CodeChange.of(candidate));
                if (fit > bestFit || (fit == bestFit && fit > 1)) {
                    best = at;
                    bestFit = fit;
                }
            }
        }
        return best;
    }

    /** What the person said about this very work while the agent was at it. */
    private int interjection() throws IOException {
        for (int at = edit - 1; at > first; at--) {
            if (isPersons(at) && isAbout(at, work)) {
                return at;
            }
        }
        return -1;
    }

    /** Looks back past go-aheads, and past a prompt that only interrupted the work, to the last request that stands by itself. */
    private int earlierRequest() throws IOException {
        if (prompt < 0 || !(leans(prompt) || interrupts(prompt)) || namesTheWork(prompt)) {
            return -1;
        }
        int at = first;
        for (int back = 0; back < MOST_PROMPTS_BACK; back++) {
            at = last(0, at, earlier -> form(earlier) == Body.Form.PROMPT && isPersons(earlier));
            if (at < 0 || !leans(at)) {
                return at >= 0 && (isAbout(at, wider) || (interrupts(prompt) && isResumed(at))) ? at : -1;
            }
        }
        return -1;
    }

    /** What a go-ahead answers or, where the person wrote no prompt, the plan that was carried out. */
    private int offer() throws IOException {
        if (prompt < 0) {
            return last(first, edit < 0 ? end : edit, at -> form(at) == Body.Form.PLAN);
        }
        int before = last(0, first, this::isMainAgents);
        return before >= 0 && leans(prompt) && (Prompts.agrees(text(prompt)) || isAbout(before, wider)) ? before : -1;
    }

    /** Whether it is understood only with what went before. */
    private boolean leans(int at) throws IOException {
        String text = text(at);
        return !SLASH_COMMAND.matcher(text).lookingAt()
                && (Prompts.agrees(text)
                        || (!Prompts.isSubstantial(text)
                                && (Words.of(text).size() <= FEW_WORDS
                                        || POINTING.matcher(text).find())));
    }

    private boolean namesTheWork(int at) throws IOException {
        return shared(text(at), work)
                >= Math.max(SHARED_WORDS, Word.allIn(text(at)).size() / 3);
    }

    /** Whether the agent's words in this turn go on with that request. */
    private boolean isResumed(int earlier) throws IOException {
        var words = new StringJoiner("\n");
        for (int at = first; at < edit; at++) {
            words.add(isMainAgents(at) ? text(at) : "");
        }
        return 2 * shared(text(earlier), Terms.of(words.toString()))
                > Word.allIn(text(earlier)).size();
    }

    private boolean interrupts(int at) {
        return at > 0 && form(at - 1) == null && !view.entries().isSubagent(conversation[at - 1]);
    }

    private boolean isAbout(int at, Terms subject) throws IOException {
        return shared(text(at), subject) >= SHARED_WORDS;
    }

    private static int shared(String text, Terms subject) {
        return (int) Word.allIn(text).stream().filter(subject::hold).count();
    }

    private @Nullable Quote quote(int at) throws IOException {
        if (at < 0) {
            return null;
        }
        String text = text(at);
        int from = (at == reply && at != reason) || form(at) == Body.Form.PLAN ? 0 : tellingPart(text, at == proposal);
        return Quote.of(
                view,
                conversation[at],
                loader.load(conversation[at]),
                Texts.start(text.substring(from), LONGEST_QUOTE));
    }

    /** Where a long message comes to this work. In doubt that is its start or, since an offer comes last, its last paragraph. */
    private int tellingPart(String text, boolean offer) {
        if (text.length() <= SHOWN) {
            return 0;
        }
        List<Integer> starts = Stream.concat(
                        Stream.of(0), PARAGRAPH.matcher(text).results().map(MatchResult::end))
                .toList();
        ToIntFunction<Integer> shared =
                start -> shared(text.substring(start, Math.min(text.length(), start + SHOWN)), offer ? wider : work);
        int usual = offer
                ? starts.stream()
                        .filter(start -> text.length() - start <= SHOWN)
                        .findFirst()
                        .orElse(starts.getLast())
                : 0;
        int best = Collections.max(starts, Comparator.comparingInt(shared));
        return shared.applyAsInt(best) >= 2 * shared.applyAsInt(usual) + SHARED_WORDS ? best : usual;
    }

    private String changed(int at) throws IOException {
        var change = (Body.Edit) loader.load(conversation[at]).body();
        return change.diff().lines().filter(line -> line.startsWith("+")).collect(Collectors.joining("\n"));
    }

    private String text(int at) throws IOException {
        return at < 0 ? "" : loader.load(conversation[at]).body().text().strip();
    }

    private int last(int from, int until, IntPredicate wanted) {
        return IntStream.iterate(until - 1, at -> at >= from, at -> at - 1)
                .filter(wanted)
                .findFirst()
                .orElse(-1);
    }

    private Body.@Nullable Form form(int at) {
        return view.entries().form(conversation[at]);
    }

    private boolean isAgents(int at) {
        Body.Form form = form(at);
        return form != null && form.role() == Role.ASSISTANT;
    }

    private boolean isMainAgents(int at) {
        return isAgents(at) && !view.entries().isSubagent(conversation[at]) && stands(at);
    }

    private boolean isPersons(int at) {
        return form(at) != null && !isAgents(at) && !view.entries().isSubagent(conversation[at]) && stands(at);
    }

    /** What was rewound led to nothing, unless this turn was rewound with it. */
    private boolean stands(int at) {
        return !view.entries().isUndone(conversation[at]) || view.entries().isUndone(conversation[first]);
    }

    private boolean isOfSameAgent(int one, int other) {
        Entries entries = view.entries();
        return entries.isSubagent(conversation[other])
                ? entries.isSubagent(conversation[one])
                        && entries.source(conversation[one]) == entries.source(conversation[other])
                : !entries.isSubagent(conversation[one]);
    }
}
