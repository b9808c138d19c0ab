package dev.loci.curate;

import dev.loci.memory.Memory;
import dev.loci.text.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * One thing that a memory asserts, as far as its wording shows.
 *
 * @param topic two claims can clash only if this is the same
 * @param value and this differs
 * @param context the clause's other words: "Redis for sessions" does not clash with "no Redis for queues"
 * @param clause the words it was read from
 */
record Claim(String topic, String value, Set<String> context, String clause) {
    private static final Pattern CLAUSE_END = Pattern.compile(
            "[.!?;:](?:\\s|$)|\\s[-–—]\\s|,\\s|\\s(?:because|since|but|so that|as it)\\s", Pattern.CASE_INSENSITIVE);
    private static final Set<String> DENIALS = words(
            "no not never dont doesnt cannot cant wont shouldnt mustnt isnt avoid without stop stopped drop dropped rejected banned disable disabled");
    private static final Set<String> CHOICES = words(
            "use uses using used adopt adopted chose choose prefer prefers picked switched switch enable enabled");
    private static final Set<String> ALTERNATIVES = words("instead rather over");
    private static final Set<String> FILLER = words(
            "must always longer anymore more project repo repository codebase anywhere everywhere ever decided decision agreed new currently going go lets let please team ll");

    /** What a memory's title and opening sentences claim. */
    static List<Claim> of(Memory memory) {
        var claims = new LinkedHashSet<Claim>();
        CLAUSE_END
                .splitAsStream(memory.title() + ". " + memory.gist())
                .map(String::strip)
                .filter(clause -> !clause.endsWith("…"))
                .distinct()
                .forEach(clause -> addClaims(clause, claims));
        return List.copyOf(claims);
    }

    boolean clashesWith(Claim other) {
        return topic.equals(other.topic)
                && !value.equals(other.value)
                && (context.containsAll(other.context) || other.context.containsAll(context) || sharesMost(other));
    }

    private boolean sharesMost(Claim other) {
        return 2 * context.stream().filter(other.context::contains).count()
                > Math.max(context.size(), other.context.size());
    }

    private static void addClaims(String clause, Set<Claim> claims) {
        List<String> words = Words.of(clause);
        List<String> content =
                words.stream().filter(Claim::isContent).map(Words::stem).toList();
        boolean denied = words.stream().anyMatch(DENIALS::contains);
        addStances(clause, words, content, claims);
        List<String> names = content.stream()
                .filter(word -> !hasDigit(word))
                .sorted()
                .distinct()
                .toList();
        List<String> numbers = words.stream().filter(Claim::hasDigit).toList();
        // "Issue 12 was fixed" names a thing; "the limit is 12" gives a value.
        if (!numbers.isEmpty() && !denied && !names.isEmpty() && Values.statesOne(clause)) {
            claims.add(new Claim("amount " + names, String.join(" ", numbers), Set.of(), clause));
        }
        if (content.size() >= 2) {
            claims.add(new Claim("whether " + new TreeSet<>(content), String.valueOf(denied), Set.of(), clause));
        }
        int last = words.size() - 1;
        if (!denied
                && numbers.isEmpty()
                && content.size() >= 3
                && words.get(last - 1).equals("is")
                && isContent(words.get(last))) {
            claims.add(
                    new Claim("what " + content.subList(0, content.size() - 1), content.getLast(), Set.of(), clause));
        }
    }

    /** "Use X" is for X; "no X", "never use X" and "instead of X" are against it. */
    private static void addStances(String clause, List<String> words, List<String> content, Set<Claim> claims) {
        var stances = new LinkedHashMap<String, Boolean>();
        boolean announced = false;
        boolean against = false;
        for (String word : words) {
            if (DENIALS.contains(word)
                    || (ALTERNATIVES.contains(word) && !stances.isEmpty())
                    || (announced && word.equals("from"))) {
                announced = true;
                against = true;
            } else if (CHOICES.contains(word)
                    || (word.equals("to") && words.contains("from") && stances.containsValue(false))) {
                announced = true;
            } else if (announced && isContent(word)) {
                stances.putIfAbsent(Words.stem(word), !against);
                announced = false;
                against = false;
            }
        }
        var context = new TreeSet<>(content);
        context.removeAll(stances.keySet());
        stances.forEach((thing, wanted) -> {
            claims.add(new Claim("stance " + thing, wanted.toString(), context, clause));
            if (wanted && !context.isEmpty() && words.contains("for")) {
                claims.add(new Claim("choice " + context, thing, Set.of(), clause));
            }
        });
    }

    private static boolean isContent(String word) {
        return Words.carriesMeaning(word)
                && !DENIALS.contains(word)
                && !CHOICES.contains(word)
                && !ALTERNATIVES.contains(word)
                && !FILLER.contains(word);
    }

    private static boolean hasDigit(String word) {
        return word.chars().anyMatch(Character::isDigit);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }

    /** Tells a value from a number that only names something. */
    private static final class Values {
        private static final Pattern ANNOUNCED = Pattern.compile(
                "(?:\\b(?:is|are|at|to|of|after|every|within|on|port|version|most|least|for|uses?|requires?|now|be)\\s+(?:[a-z]+\\s+)?|=\\s*)[\\w$€-]*\\d"
                        + "|\\d\\s*(?:ms|s|seconds?|minutes?|hours?|days?|[kmg]i?b|req\\w*|%)(?:\\W|$)",
                Pattern.CASE_INSENSITIVE);

        static boolean statesOne(String clause) {
            return ANNOUNCED.matcher(clause).find();
        }
    }
}
