package dev.loci.rules;

import dev.loci.guard.Cited;
import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.OwnWords;
import dev.loci.ledger.Prompts;
import dev.loci.model.Body;
import dev.loci.model.Role;
import dev.loci.text.Word;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds what the person keeps asking for.
 *
 * <p>A standing wish usually rides on some other request ("fix it, and keep the commits small"), so clauses are compared
 * and not messages. Each wording gathers the clauses that share half of their words with it, and the wording that reaches
 * most conversations takes its clauses first.
 */
final class Habits {
    private static final int FEWEST_CONVERSATIONS = 3;
    /** What is said in several conversations within a day is one task, tried again or split up. */
    private static final Duration SHORTEST_SPAN = Duration.ofDays(1);

    private static final Pattern PAUSE = Pattern.compile("[,;]\\s|\\s(?:and|then|but|-)(?!\\S)|\\s\\(");
    private static final String ASKING =
            "(?:can|could|would) (?:you|we)|(?:we|you) (?:can|may|should|must|need to)|let['’]?s|please";
    private static final Pattern ASKED = Pattern.compile("(?i)\\b(?:" + ASKING + ")\\b");
    private static final Pattern LEAD_IN = Pattern.compile(
            "(?i)^(?:\\W*+(?:" + ASKING + "|let me know|and|also|then|now|just|maybe|only|ok|okay|yes|so)\\b)*+\\W*");
    /** A request opens with one of these, or with a word that the person has put after "can you" or the like. */
    private static final Set<String> OPENINGS = Set.of("""
            add always ask avoid be check commit create do don't dont explain fix follow give go keep leave make never no prefer put
            read remember review run stop test update use verify write""".split("\\s+", -1));

    private static final Pattern DENIAL = Pattern.compile("(?i)\\b(?:no|not|never|don['’]?t|stop|avoid|without)\\b");
    /** Files, addresses and numbers belong to the task in hand. */
    private static final Pattern PARTICULAR = Pattern.compile("@|\\w[/.]\\w|\\d");

    /** What a clause says, whatever its wording. */
    private record Gist(Set<String> terms, boolean denied) {}

    private record Clause(String text, String sentence, int entry) {
        String opening() {
            return text.split(" ", 2)[0].toLowerCase(Locale.ROOT).replace('’', '\'');
        }
    }

    private final View view;
    private final Map<Gist, List<Clause>> clauses = new LinkedHashMap<>();
    /** Only words that are no routine are listed, so two clauses must share one of those. */
    private final Map<String, Set<Gist>> byTerm = new HashMap<>();

    private final Set<String> openings = new HashSet<>(OPENINGS);

    private Habits(View view) {
        this.view = view;
    }

    /** The most frequent first. */
    static List<Habit> in(View view, List<Session> sessions) throws IOException {
        var habits = new Habits(view);
        View.Loader loader = view.loader();
        Entries entries = view.entries();
        for (Session session : sessions) {
            for (int entry : session.automated() ? new int[0] : view.conversation(session)) {
                Body.Form form = entries.form(entry);
                // An answer is picked from what the agent wrote.
                if (form != null
                        && form.role() == Role.USER
                        && form != Body.Form.ANSWER
                        && !entries.isSubagent(entry)
                        && !entries.isUndone(entry)) {
                    OwnWords.of(loader.load(entry).body().text()).forEach(sentence -> habits.hear(sentence, entry));
                }
            }
        }
        return habits.gather();
    }

    private void hear(String sentence, int entry) {
        for (String piece : PAUSE.split(sentence, -1)) {
            String rest = LEAD_IN.matcher(piece).replaceFirst("");
            var clause = new Clause(rest.replaceFirst("[\\s.?!]+$", ""), sentence, entry);
            List<Word> words = Word.allIn(clause.text);
            boolean opensWithAWord = !words.isEmpty() && words.getFirst().span().start() == 0;
            if (opensWithAWord
                    && ASKED.matcher(piece)
                            .region(0, piece.length() - rest.length())
                            .find()) {
                openings.add(clause.opening());
            }
            var gist = new Gist(
                    words.stream().map(Word::whole).collect(Collectors.toSet()),
                    DENIAL.matcher(rest).find());
            if (gist.terms.size() > 1 && !PARTICULAR.matcher(rest).find()) {
                clauses.computeIfAbsent(gist, _ -> new ArrayList<>()).add(clause);
                words.stream()
                        .filter(word -> Prompts.hasSubject(
                                rest.substring(word.span().start(), word.span().end())))
                        .forEach(word -> byTerm.computeIfAbsent(word.whole(), _ -> new LinkedHashSet<>())
                                .add(gist));
            }
        }
    }

    private List<Habit> gather() throws IOException {
        clauses.values().forEach(said -> said.removeIf(clause -> !openings.contains(clause.opening())));
        clauses.values().removeIf(List::isEmpty);
        Map<Gist, Integer> reach = new HashMap<>();
        clauses.keySet().forEach(gist -> reach.put(gist, conversations(clausesOf(like(gist)))));
        List<Gist> seeds = clauses.keySet().stream()
                .filter(gist -> reach.getOrDefault(gist, 0) >= FEWEST_CONVERSATIONS)
                .sorted(Comparator.comparingInt((Gist gist) -> reach.getOrDefault(gist, 0))
                        .thenComparingInt(gist -> clausesOf(List.of(gist)).size())
                        .reversed())
                .toList();
        List<Habit> habits = new ArrayList<>();
        View.Loader loader = view.loader();
        for (Gist seed : seeds) {
            List<Gist> group = clauses.containsKey(seed) ? like(seed) : List.of();
            List<Clause> said = clausesOf(group);
            LongSummaryStatistics times = said.stream()
                    .mapToLong(clause -> view.entries().millis(clause.entry))
                    .summaryStatistics();
            if (conversations(said) >= FEWEST_CONVERSATIONS
                    && times.getMax() - times.getMin() >= SHORTEST_SPAN.toMillis()) {
                Map<Integer, Cited> quotes = new HashMap<>();
                for (Clause clause : said) {
                    quotes.put(clause.entry, Cited.of(view, clause.entry, loader.load(clause.entry), clause.sentence));
                }
                String text = clausesOf(List.of(seed)).stream()
                        .map(Clause::text)
                        .min(Comparator.comparingInt(String::length))
                        .orElseThrow();
                habits.add(new Habit(
                        text,
                        quotes.size(),
                        conversations(said),
                        quotes.values().stream().sorted(Cited.LATEST_FIRST).toList()));
                group.forEach(clauses::remove);
            }
        }
        habits.sort(Comparator.comparingInt(Habit::conversations).reversed());
        return habits;
    }

    private List<Gist> like(Gist gist) {
        return gist.terms.stream()
                .flatMap(term -> byTerm.getOrDefault(term, Set.of()).stream())
                .distinct()
                .filter(other -> {
                    long shared =
                            gist.terms.stream().filter(other.terms::contains).count();
                    return other.denied == gist.denied
                            && shared > 1
                            && 2 * shared >= gist.terms.size() + other.terms.size() - shared;
                })
                .toList();
    }

    private List<Clause> clausesOf(List<Gist> gists) {
        return gists.stream()
                .flatMap(gist -> clauses.getOrDefault(gist, List.of()).stream())
                .toList();
    }

    private int conversations(List<Clause> said) {
        return (int) said.stream()
                .mapToInt(clause -> view.sessionOf(clause.entry).number())
                .distinct()
                .count();
    }
}
