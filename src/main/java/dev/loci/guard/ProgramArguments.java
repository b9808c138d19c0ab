package dev.loci.guard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program's arguments, told apart.
 *
 * @param options each with its value; empty if it takes none
 */
record ProgramArguments(Map<String, String> options, List<String> operands) {
    /** {@code valued} are the options that take the next word. */
    static ProgramArguments of(List<String> words, List<String> valued) {
        return read(words, valued, false);
    }

    /** For a program whose own options end at its first operand, as those of {@code sudo} and {@code git} do. */
    static ProgramArguments leading(List<String> words, List<String> valued) {
        return read(words, valued, true);
    }

    static boolean isOption(String word) {
        return word.length() > 1 && word.startsWith("-");
    }

    /** The program's name, without its folder. */
    static String program(List<String> words) {
        return words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
    }

    Optional<String> value(String name, String longName) {
        return Optional.ofNullable(options.getOrDefault(name, options.get(longName)));
    }

    /** Whether a short option is given, alone or among others. */
    boolean has(char letter) {
        return options.keySet().stream().anyMatch(option -> !option.startsWith("--") && option.indexOf(letter) > 0);
    }

    private static ProgramArguments read(List<String> words, List<String> valued, boolean leading) {
        var read = new ProgramArguments(new HashMap<>(), new ArrayList<>());
        boolean ended = false;
        for (int at = 1; at < words.size(); at++) {
            String word = words.get(at);
            int equals = word.startsWith("--") ? word.indexOf('=') : -1;
            if (ended || !isOption(word)) {
                read.operands.add(word);
                ended |= leading;
            } else if (word.equals("--")) {
                ended = true;
            } else if (equals > 0) {
                read.options.put(word.substring(0, equals), word.substring(equals + 1));
            } else {
                read.options.put(word, valued.contains(word) && at + 1 < words.size() ? words.get(++at) : "");
            }
        }
        return read;
    }
}
