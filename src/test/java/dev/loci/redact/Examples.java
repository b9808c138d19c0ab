package dev.loci.redact;

import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills in runs such as {@code {hex:32}}, so that no scanner takes the repository for a leak. */
final class Examples {
    private static final Pattern RUN = Pattern.compile("\\{(digit|hex|upper|lower|alnum|url|base64):(\\d+)}");

    private Examples() {}

    static String filled(String template, int seed) {
        var random = new Random(31L * template.hashCode() + seed);
        return RUN.matcher(template).replaceAll(run -> {
            Alphabet alphabet = Alphabet.valueOf(run.group(1).toUpperCase(Locale.ROOT));
            return random.ints('+', 'z' + 1)
                    .filter(c -> alphabet.has((char) c)
                            && c != '='
                            && !(alphabet == Alphabet.HEX && Character.isUpperCase(c)))
                    .limit(Integer.parseInt(run.group(2)))
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
        });
    }

    /** What is left if every run is a secret. */
    static String redacted(String template) {
        return RUN.matcher(template).replaceAll(Matcher.quoteReplacement(Redactor.MARK));
    }
}
