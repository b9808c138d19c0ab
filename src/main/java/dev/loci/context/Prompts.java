package dev.loci.context;

import dev.loci.clients.InjectedText;
import dev.loci.index.Word;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges a prompt by its words alone, before anything is searched. */
public final class Prompts {
    /** Words that move a conversation along. Any history is full of them, so they match well and mean nothing. */
    private static final Set<String> ROUTINE =
            Word.allIn("""
                    ok okay yes yep yeah sure nope thanks thank great good fine nice perfect cool looks sounds lgtm please hi hello hey right
                    continue go ahead proceed carry keep going next step again retry try resume stop wait undo revert done finish left now
                    commit push pull merge rebase amend stage branch main master origin pr draft open create make git diff status
                    run rerun test tests build lint format check fix review failing fail failed error errors issue issues problem ci
                    change changes everything rest remaining work works working file files code start implement plan apply update add
                    explain show tell summarise summarize happened happening think mean first second last one option latest current""").stream().map(Word::whole).collect(Collectors.toUnmodifiableSet());

    private static final Pattern ASKS = Pattern.compile(
            "(?is).*\\?\\s*|\\W*(?:why|what|how|when|where|which|who|did|does|was|were|is|are|have|has|remind)\\b.*");

    private static final int FEWEST_WORDS_OF_A_TASK = 3;

    private static final int SHORTEST_SENTENCE = 4;

    private Prompts() {}

    /** The person's own words, without what a client or an earlier injection put there; empty if there are none. */
    public static String typed(String prompt) {
        return prompt.stripLeading().startsWith("<task-notification>")
                ? ""
                : InjectedText.strip(prompt).strip();
    }

    public static boolean hasSubject(String prompt) {
        return subjects(prompt) > 0;
    }

    /** A client's command says nothing by itself, whatever its name. */
    static boolean saysWhatItIsAbout(String prompt) {
        String words = prompt.replaceFirst("^\\s*/[\\w:-]+(?=\\s|$)", "").strip();
        return hasSubject(words) || words.split("\\s+", SHORTEST_SENTENCE).length == SHORTEST_SENTENCE;
    }

    /** Whether it can be understood without the message that it answers. */
    static boolean isSubstantial(String prompt) {
        return saysWhatItIsAbout(prompt) && subjects(prompt) >= FEWEST_WORDS_OF_A_TASK;
    }

    static boolean asks(String prompt) {
        return ASKS.matcher(prompt).matches();
    }

    static boolean isSubject(Word word) {
        return !ROUTINE.contains(word.whole()) && !word.whole().matches("\\d+|\\w");
    }

    private static long subjects(String prompt) {
        return Word.allIn(prompt).stream()
                .filter(Prompts::isSubject)
                .map(Word::whole)
                .distinct()
                .count();
    }
}
