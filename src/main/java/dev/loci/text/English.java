package dev.loci.text;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What Loci knows of English beside its stemmer: which words say nothing by themselves, and which are forms of one another. */
final class English {
    private static final Set<String> FILLERS = Set.of("""
            a about after again all also am an and any are aren as at be because been before being both but by can
            could couldn d did didn do does doesn doing don during each for from had hadn has hasn have haven having he
            her here hers him his how i if in into is isn it its just ll m many me much my no nor not of off on once
            only or other our ours out over own re s same she should shouldn so some such t than that the their them
            then there these they this those through to too under until up us ve very was wasn we were weren what when
            where which while who whom whose why will with would wouldn you your yours""".split("\\s+"));

    /** Each group is a word, then those forms of it that a stemmer would not find. */
    private static final Map<String, String> BASE_FORMS = baseForms("""
            arise arose arisen, become became, begin began begun, bind bound, blow blew blown, break broke broken,
            bring brought, build built, buy bought, catch caught, choose chose chosen choice choices, come came,
            deal dealt, decide decision decisions, dig dug, draw drew drawn, drink drank drunk, drive drove driven,
            eat ate eaten, fail failure failures, fall fell fallen, feed fed, feel felt, fight fought, find found,
            fly flew flown, forbid forbade forbidden, forget forgot forgotten, freeze froze frozen, get got gotten,
            give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden, hold held,
            keep kept, know knew known, lead led, learn learnt, leave left, lend lent, lose lost, make made,
            mean meant, meet met, override overrode overridden, overwrite overwrote overwritten, pay paid,
            rebuild rebuilt, rerun reran, rewind rewound, rewrite rewrote rewritten, ride rode ridden, rise risen,
            run ran, say said, see saw seen, seek sought, sell sold, send sent, shoot shot, show shown,
            shrink shrank shrunk, sing sang sung, sit sat, sleep slept, speak spoke spoken, speed sped, spend spent,
            spin spun, stand stood, steal stole stolen, stick stuck, sweep swept, swim swam swum, take took taken,
            teach taught, tear tore torn, tell told, think thought, throw threw thrown, understand understood,
            undo undid undone, wake woke woken, wear wore worn, win won, withdraw withdrew withdrawn,
            write wrote written, analysis analyses, child children, criterion criteria, foot feet, index indices,
            man men, matrix matrices, mouse mice, person people, schema schemata, tooth teeth, vertex vertices,
            woman women""");

    private English() {}

    private static Map<String, String> baseForms(String groups) {
        var baseForms = new HashMap<String, String>();
        for (String group : groups.split(",\\s+", -1)) {
            String[] forms = group.split(" ", -1);
            for (String form : forms) {
                baseForms.put(form, forms[0]);
            }
        }
        return baseForms;
    }

    static boolean isFiller(String lowerCaseWord) {
        return FILLERS.contains(lowerCaseWord);
    }

    static String baseForm(String lowerCaseWord) {
        return BASE_FORMS.getOrDefault(lowerCaseWord, lowerCaseWord);
    }
}
