package dev.loci.ledger;

import dev.loci.text.Word;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The stems of the words that say what a sentence is about. */
final class Subjects {
    /** Beside the fillers: small talk, and the verbs and nouns that fit any piece of work. */
    private static final Set<String> EMPTY =
            Word.allIn("""
            above actually add address agree ahead already always another anymore anything apply approach back below best
            better change definitely done dont down either else even ever few fine first fix follow further get give go good
            great idea im implement instead issue item keep last later let like look make maybe more most must need never new
            next now ok okay one option pick plan please prefer probably proceed put quick rather really remaining rest right
            shall small something sound start step still sure tackle take thank thing think though try two update use want
            way well won work yeah yep yes yet""").stream().map(Word::whole).collect(Collectors.toUnmodifiableSet());

    private Subjects() {}

    /** In the order of their first appearance. */
    static SequencedSet<String> of(String text) {
        SequencedSet<String> terms = new LinkedHashSet<>();
        for (Word word : Word.allIn(text.replace('_', ' '))) {
            if (word.whole().length() > 1 && !EMPTY.contains(word.whole())) {
                terms.add(word.whole());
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
}
