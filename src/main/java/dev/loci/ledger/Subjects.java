package dev.loci.ledger;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.SequencedSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that say what a sentence is about, cut to rough stems so that "migrate" meets "migration". */
final class Subjects {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+(?:['’]\\p{L}+)?");
    private static final List<String> ENDINGS = List.of(
            "ations", "ation", "ating", "ated", "ates", "ate", "ings", "ing", "ies", "ied", "ed", "es", "s", "e", "y");
    private static final int SHORTEST_STEM = 3;

    /** Grammar, and the verbs and nouns that fit any piece of work. */
    private static final Set<String> EMPTY =
            Stream.of("""
            a about above actually add address after again agree ahead all already also always an and another any anymore anything
            apply approach are as at back be because been before below best better both but by can change could definitely did
            do does doing done dont down each either else even ever few fine first fix follow for from further get give go going good great had has have
            here how i idea if im implement implementation in instead into is issue it item its just keep last later let lets like look make
            making maybe me more most much must my need never new next no not now of off ok okay on once one only option or other our out over
            pick plan please prefer probably proceed put quick rather really remaining rest right same shall should small so some something sound start step still
            sure tackle take than thank that the their them then there these they thing think this those though through to too
            try two up update us use using used very want was way we well were what when where which while who why will with work would
            yeah yep yes yet you your""".split("\\s+", -1)).map(Subjects::stem).collect(Collectors.toUnmodifiableSet());

    private Subjects() {}

    /** In the order of their first appearance. */
    static SequencedSet<String> of(String text) {
        SequencedSet<String> terms = new LinkedHashSet<>();
        Matcher words = WORD.matcher(text.toLowerCase(Locale.ROOT).replace('’', '\''));
        while (words.find()) {
            String word = words.group();
            int apostrophe = word.indexOf('\'');
            String stem = stem(apostrophe < 0 ? word : word.substring(0, apostrophe));
            if (stem.length() > 1 && !word.endsWith("n't") && !EMPTY.contains(stem)) {
                terms.add(stem);
            }
        }
        return terms;
    }

    static int shared(Set<String> one, Set<String> other) {
        return (int) one.stream().filter(other::contains).count();
    }

    static int shared(String one, String other) {
        return shared(of(one), of(other));
    }

    private static String stem(String word) {
        for (String ending : ENDINGS) {
            if (word.endsWith(ending) && word.length() - ending.length() >= SHORTEST_STEM && !word.endsWith("ss")) {
                return word.substring(0, word.length() - ending.length());
            }
        }
        return word;
    }
}
