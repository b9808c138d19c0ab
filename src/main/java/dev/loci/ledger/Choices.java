package dev.loci.ledger;

import dev.loci.ledger.Decision.Status;
import dev.loci.ledger.Proposal.Idea;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a pick among the agent's alternatives: "2", "option B", "the latter", "both". */
final class Choices {
    private static final Cue CHOOSING = new Cue(
            "let's",
            "can we",
            "we",
            "just",
            "do",
            "go(?: with| for)?",
            "use",
            "try",
            "run",
            "take",
            "pick",
            "implement",
            "i(?:'d)? (?:like|prefer|choose|want)",
            "please",
            "with");
    private static final Pattern LABELS = Pattern.compile(
            "(?:(?:option|approach|alternative|number|path)s? ?|#)?\\(?[1-9a-e]\\)?(?:(?:,| and| ?\\+| &) ?#?[1-9a-e]\\b){0,5}(?=\\s*$|[,.!:] |[.!?]$| (?:please|then|sounds|is fine|but|for now|first|[-—–]))|(?:option|approach) [1-9a-e]\\b|(?-i:[A-E])(?= (?:for|and|is|with) )",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LABEL = Pattern.compile("\\b[1-9a-e]\\b");
    private static final Cue FIRST = new Cue("the (?:first(?: one| option)|first(?=\\W*$)|former)");
    private static final Cue SECOND = new Cue("the (?:second(?: one| option)|second(?=\\W*$)|latter)");
    private static final Cue BOTH = new Cue("both(?=\\W*$| please| of)");

    private Choices() {}

    static boolean namesLabel(String opening) {
        return LABELS.matcher(CHOOSING.skip(Stances.without(opening))).lookingAt();
    }

    static List<DraftDecision> in(String opening, Proposal proposal) {
        String pick = CHOOSING.skip(Stances.without(opening));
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
            chosen = proposal.offers().size() > 1 || (proposal.offers().isEmpty() && alternatives.size() == 2)
                    ? alternatives.stream().limit(2)
                    : proposal.main().stream();
        } else {
            chosen = FIRST.opens(pick)
                    ? alternatives.stream().limit(1)
                    : SECOND.opens(pick) ? alternatives.stream().skip(1).limit(1) : Stream.empty();
        }
        return chosen.map(idea -> DraftDecision.of(Status.ACCEPTED, proposal.spelledOut(idea), opening))
                .toList();
    }
}
