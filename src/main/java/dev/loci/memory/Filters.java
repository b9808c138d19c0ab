package dev.loci.memory;

import dev.loci.model.LociException;
import dev.loci.text.Malformed;
import dev.loci.text.QuestionWords;
import dev.loci.text.SafePatterns;
import dev.loci.text.Terms;
import dev.loci.time.Times;
import dev.loci.time.When;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The ways to pick memories, each made from what a person types. */
public final class Filters {
    private static final Pattern COMPARISON = Pattern.compile("(!=|>=|<=|>|<|=|)\\s*(.+)", Pattern.DOTALL);

    /** The values that one spelling covers: a number is itself, and a date is its whole day. */
    private record Interval(double low, double high) {}

    private Filters() {}

    public static Predicate<Memory> kind(List<String> names) {
        List<Kind> kinds = names.stream().map(Kind::parse).toList();
        return memory -> kinds.contains(memory.kind());
    }

    public static Predicate<Memory> type(String typed) {
        return negatable(typed, name -> {
            MemoryType type = MemoryType.ofRoot(name)
                    .orElseThrow(() -> LociException.usage(
                            "'%s' is not a type. Choose from %s.".formatted(name, List.of(MemoryType.values()))));
            return memory -> memory.type() == type;
        });
    }

    /** Any run of a namespace's parts, with {@code *} for any letters: {@code decisions}, {@code _semantic/*}. */
    public static Predicate<Memory> namespace(String typed) {
        return negatable(typed, name -> {
            String parts = Arrays.stream(name.replaceAll("^[_/]+|/$", "").split("\\*", -1))
                    .map(com.google.re2j.Pattern::quote)
                    .collect(Collectors.joining(".*"));
            var pattern = com.google.re2j.Pattern.compile("(?i)(?:^|/)_?" + parts + "(?:/|$)");
            var known = new HashMap<String, Boolean>();
            return memory -> known.computeIfAbsent(
                    memory.namespace(), namespace -> pattern.matcher(namespace).find());
        });
    }

    public static Predicate<Memory> room(String typed) {
        return negatable(typed, name -> {
            String room = Rooms.name(name);
            return memory -> memory.room().equals(room);
        });
    }

    public static Predicate<Memory> tag(String typed) {
        return negatable(typed, name -> {
            String tag = Inference.tag(name);
            return memory -> memory.hasTag(tag) || memory.hasTag(name);
        });
    }

    public static Predicate<Memory> title(String regex) {
        try {
            var pattern = SafePatterns.compile(regex, true, 1);
            return memory -> pattern.matcher(memory.title()).find();
        } catch (Malformed e) {
            throw LociException.usage("Cannot filter by title: " + e.getMessage() + ".");
        }
    }

    /** All the words, in any form. */
    public static Predicate<Memory> words(String text) {
        Predicate<Terms> holdsAll = QuestionWords.allHeld(text);
        return memory -> holdsAll.test(memory.terms());
    }

    /** A number alone means "at least". */
    public static Predicate<Memory> confidence(String range) {
        DoublePredicate within = range(range, ">=", text -> {
            if (!text.matches("0?\\.\\d+|[01](\\.0*)?")) {
                throw LociException.usage("A confidence is a number from 0 to 1, not '%s'.".formatted(text));
            }
            return new Interval(Double.parseDouble(text), Double.parseDouble(text));
        });
        return memory -> memory.confidence() != null && within.test(memory.confidence());
    }

    public static Predicate<Memory> time(
            Function<Memory.Dates, Instant> date, String range, Function<String, Times.Span> spans) {
        DoublePredicate within = range(range, When.isAge(range) ? ">=" : "=", text -> {
            Times.Span span = spans.apply(text);
            return new Interval(
                    (double) span.first().toEpochMilli(), (double) span.last().toEpochMilli());
        });
        return memory -> within.test((double) date.apply(memory.dates()).toEpochMilli());
    }

    private static DoublePredicate range(String typed, String plainMeans, Function<String, Interval> values) {
        int dots = typed.indexOf("..");
        if (dots >= 0) {
            double low = dots == 0
                    ? Double.NEGATIVE_INFINITY
                    : values.apply(typed.substring(0, dots).strip()).low();
            double high = typed.endsWith("..")
                    ? Double.POSITIVE_INFINITY
                    : values.apply(typed.substring(dots + 2).strip()).high();
            return value -> value >= low && value <= high;
        }
        Matcher parts = COMPARISON.matcher(typed.strip());
        boolean compared = parts.matches();
        Interval bound = values.apply(compared ? parts.group(2) : typed);
        return switch (compared && !parts.group(1).isEmpty() ? parts.group(1) : plainMeans) {
            case ">" -> value -> value > bound.high();
            case ">=" -> value -> value >= bound.low();
            case "<" -> value -> value < bound.low();
            case "<=" -> value -> value <= bound.high();
            case "!=" -> value -> value < bound.low() || value > bound.high();
            default -> value -> value >= bound.low() && value <= bound.high();
        };
    }

    private static Predicate<Memory> negatable(String typed, Function<String, Predicate<Memory>> filter) {
        return typed.startsWith("!=") ? filter.apply(typed.substring(2).strip()).negate() : filter.apply(typed.strip());
    }
}
