package dev.loci.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.loci.text.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an agent put forward in one message.
 *
 * @param offers the alternatives of its closing offer, such as "Want me to do this, or that?"
 * @param advice what it recommended
 * @param options its last numbered or lettered alternatives, by their labels in lower case
 */
public record Proposal(
        List<Idea> offers, List<Idea> advice, Map<String, Idea> options, List<String> sentences, String message) {
    /** One thing that could be done, and the literal words that it was read from. */
    public record Idea(String statement, String quote, boolean inferred) {
        Idea(String statement, String quote) {
            this(statement, quote, false);
        }

        /** "Make the change" means nothing outside its conversation. */
        boolean isVague() {
            int terms = Subjects.of(statement).size();
            return terms == 0 || (terms <= 2 && POINTER.isIn(statement));
        }
    }

    static final Proposal NONE = new Proposal(List.of(), List.of(), Map.of(), List.of(), "");

    /** An offer further from the end than this has been overtaken by the rest of the message. */
    private static final int CLOSING_SENTENCES = 7;

    static final int LONGEST_MESSAGE = 20_000;

    /** Every piece of advice holds one of these, and looking for them is far quicker than the patterns. */
    private static final List<String> ADVICE_MARKS = List.of(
            "recommend",
            "suggest",
            "propos",
            "i'd",
            "i’d",
            "i would",
            "we should",
            "we could",
            "the best",
            "the better",
            "the right",
            "the clean",
            "the simplest",
            "the safest");

    private static final Cue POINTER =
            new Cue("it", "this", "that", "these", "those", "them", "both", "the (?:change|fix)e?s?");
    private static final Cue ASKING = new Cue(
            "(?:want|like|prefer) (?:me|us) to",
            "(?:shall|should|can|may) (?:i|we)(?=.*\\?)",
            "(?:would you|do you) (?:like|want|prefer|rather)(?: me to| us to| to| i| that i)?",
            "(?:how|what) about(?=.*\\?)",
            "(?:ok|okay|ready) (?:for me )?to(?=.*\\?)");
    private static final Cue WILLING = new Cue(
            "i (?:can|could)(?! not| see| confirm| tell)", "happy to", "i'll(?=.*\\bif you)", "say the word and i'll");
    private static final Cue CONDITION = new Cue(
            "if (?:you(?:'d| would)? (?:want|like|prefer|agree)|that helps|(?:that's )?(?:useful|helpful|needed))",
            "say the word",
            "let me know");
    private static final Cue ADVISING = new Cue(
            "i(?:'d| would)? (?:\\w+ly |also |still )?(?:recommend|suggest|propose)(?: that)?(?: we| you)?",
            "(?:my )?(?:recommendation|suggestion|proposal)(?: is| would be|:)(?: to| that)?",
            "i(?:'d| would) (?:lean towards?|(?=go|use|keep|start|take|change|try|leave|prefer|drop|add|remove|move|make|switch|split|rename|put|replace|pick|choose|store|do ))",
            "(?:i think )?we (?:should|could)(?! not| also)",
            "the (?:best|better|right|cleanest|cleaner|simplest|safest) \\w+(?: here)? (?:is|would be)(?: probably)?(?: to)?");
    private static final Cue ASSENT_SOUGHT =
            new Cue("(?:ok|okay|agreed?|sounds? good|all right|works? for you|what do you think|thoughts)\\?");
    private static final Cue POSSIBILITY = new Cue("could", "would", "i'd", "next step", "an? (?:option|alternative)");
    private static final Cue FILLER =
            new Cue("also", "just", "now", "then", "instead", "go ahead and", "me to", "you", "\\(?[a-c1-3]\\)");
    private static final Cue AFTERTHOUGHT = new Cue(
            "(?:(?:for |right )?now|next|too|as well|for you|instead|then)\\W*$",
            "— (?:want|should|shall|let me|just|ok)");
    private static final Pattern ALTERNATIVE =
            Pattern.compile("(?:,| —|;) or | or (?=leave|keep|would you|do you|should|shall)");
    private static final Pattern OPTION = Pattern.compile(
            "^[#*\\- ]{0,8}(?:(?:option|approach|alternative) ([a-e1-9])\\b|\\(?([a-e1-9])[.)](?= |\\*))[*:.)—–\\- ]*(.+)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern INLINE_OPTION =
            Pattern.compile("\\(([a-e1-9])\\) (.{3,300}?)(?=,? or \\(|[,;] \\([a-e1-9]\\)|\\?|$)");

    static Proposal in(String whole) {
        String message = Texts.withoutMiddle(whole, LONGEST_MESSAGE);
        List<String> sentences = Prose.sentences(message);
        List<Idea> offers = new ArrayList<>();
        List<Idea> advice = new ArrayList<>();
        for (int at = 0; at < sentences.size(); at++) {
            String sentence = sentences.get(at);
            List<Idea> offered = sentences.size() - at <= CLOSING_SENTENCES ? offersIn(sentence) : List.of();
            offers.addAll(offered);
            if (offered.isEmpty() && ADVICE_MARKS.stream().anyMatch(sentence.toLowerCase(Locale.ROOT)::contains)) {
                ADVISING.after(Prose.plain(Prose.completed(sentence, message)))
                        .filter(words -> !words.isEmpty())
                        .filter(_ -> !sentence.endsWith("?") || !StatedRules.isQuestion(sentence.replace("?", "")))
                        .ifPresent(words -> advice.add(new Idea(Prose.statement(words), sentence)));
            }
        }
        if (offers.isEmpty() && !sentences.isEmpty() && ASSENT_SOUGHT.isIn(sentences.getLast())) {
            offers.add(new Idea("", sentences.getLast()));
        }
        return new Proposal(offers, advice, optionsIn(message, sentences), sentences, message);
    }

    boolean isEmpty() {
        return offers.isEmpty() && advice.isEmpty();
    }

    /** What a bare yes or no answers: the first offer, or else the last advice. */
    public Optional<Idea> main() {
        return offers.stream()
                .findFirst()
                .map(this::spelledOut)
                .or(() -> advice.reversed().stream().findFirst());
    }

    /** The offer, advice or option that shares most with those words, if any shares something. */
    Optional<Idea> closestTo(String words) {
        Set<String> terms = Subjects.of(words);
        return Stream.of(offers, advice, offers.isEmpty() ? List.<Idea>of() : options.values())
                .flatMap(Collection::stream)
                .filter(idea -> Subjects.shared(terms, Subjects.of(idea.statement())) > 0)
                .max(Comparator.comparingInt(idea -> Subjects.shared(terms, Subjects.of(idea.statement()))));
    }

    /** The sentence that shares most with those words, as what the agent said or did about them. */
    Optional<String> mentionOf(String words, int leastShared) {
        Set<String> terms = Subjects.of(words);
        return sentences.stream()
                .filter(sentence -> Subjects.shared(terms, Subjects.of(sentence)) >= leastShared)
                .max(Comparator.comparingInt(sentence -> Subjects.shared(terms, Subjects.of(sentence))));
    }

    /** The closing sentence that speaks of something still to do, however loosely; else the gist. */
    String outlook() {
        return sentences.reversed().stream()
                .limit(CLOSING_SENTENCES)
                .filter(POSSIBILITY::isIn)
                .findFirst()
                .orElseGet(this::gist);
    }

    boolean looksAhead() {
        return !isEmpty() || POSSIBILITY.isIn(outlook());
    }

    /** One of its sentences, taken for the proposal where it made none outright. */
    Idea inferred(String sentence) {
        return new Idea(Prose.statement(Prose.completed(sentence, message)), sentence, true);
    }

    /** The first sentence with some substance, which is where agents put their conclusion. */
    String gist() {
        return sentences.stream()
                .filter(sentence -> Subjects.of(sentence).size() > 2 && !Stances.YES.opens(sentence))
                .findFirst()
                .orElse(sentences.getFirst());
    }

    /** A vague offer stands for the advice before it, or the list after it, or else is about the sentence before it. */
    Idea spelledOut(Idea offer) {
        if (!offer.isVague() || Reaches.isChore(offer.statement())) {
            return offer;
        }
        Optional<Idea> advised =
                advice.reversed().stream().filter(idea -> !idea.isVague()).findFirst();
        if (advised.isPresent()) {
            return advised.get();
        }
        int at = sentences.indexOf(offer.quote());
        Stream<String> nearby = offer.quote().endsWith(":")
                ? sentences.stream().skip(at + 1L)
                : sentences.subList(0, Math.max(0, at)).reversed().stream();
        return nearby.filter(sentence -> Subjects.of(sentence).size() >= 3)
                .findFirst()
                .map(sentence -> new Idea(
                        Prose.statement(
                                offer.statement().isEmpty()
                                        ? sentence
                                        : offer.statement() + " (" + Texts.oneLine(Prose.statement(sentence), 150)
                                                + ")"),
                        offer.quote(),
                        true))
                .orElse(offer);
    }

    private static List<Idea> offersIn(String sentence) {
        String plain = Prose.plain(sentence);
        Optional<String> asked = ASKING.after(plain);
        // In "I can amend it — want me to?" the question itself is empty.
        Optional<String> offered = asked.filter(words -> words.length() > 1)
                .or(() -> asked.isPresent() || CONDITION.isIn(plain) || WILLING.opens(plain)
                        ? WILLING.after(plain)
                        : Optional.empty())
                .or(() -> asked);
        return offered.stream()
                .flatMap(ALTERNATIVE::splitAsStream)
                .map(words -> AFTERTHOUGHT.before(CONDITION.before(FILLER.skip(ASKING.skip(words)))))
                .map(words -> new Idea(Prose.statement(words), sentence))
                .toList();
    }

    /** Options that are called so win over a numbered list, which may be only the steps of one of them. */
    private static Map<String, Idea> optionsIn(String message, List<String> sentences) {
        Map<String, Idea> named = new LinkedHashMap<>();
        Map<String, Idea> listed = new LinkedHashMap<>();
        for (String line : Prose.lines(message)) {
            Matcher option = OPTION.matcher(line);
            if (option.matches()) {
                String label =
                        requireNonNullElse(option.group(1), option.group(2)).toLowerCase(Locale.ROOT);
                if (option.group(1) == null && (label.equals("1") || label.equals("a"))) {
                    listed.clear();
                }
                (option.group(1) == null ? listed : named)
                        .putIfAbsent(
                                label, new Idea(Prose.statement(option.group(3).replaceFirst("[,;] or$", "")), line));
            }
        }

        listed.putAll(named);
        for (String sentence : sentences) {
            if (sentence.endsWith("?")) {
                INLINE_OPTION
                        .matcher(sentence)
                        .results()
                        .forEach(option -> listed.merge(
                                option.group(1),
                                new Idea(Prose.statement(option.group(2)), sentence),
                                (full, brief) -> brief.isVague() ? full : brief));
            }
        }
        return listed;
    }
}
