package dev.loci.redact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Secrets that only the program tells from other arguments, as in {@code mysql -pSECRET}; {@code commands.tsv} lists them. Options
 * that say what they are, such as {@code --password}, are {@link Assignments}.
 */
final class CommandSecrets implements SecretRule {
    /** They have no secret of their own, but may pipe one to a program that reads it. */
    private static final List<String> PRINTERS = List.of("echo", "printf");

    private static final Pattern CLUSTER = Pattern.compile("-[a-zA-Z]{2,8}");
    private static final Pattern PORTS = Pattern.compile("[\\d.]++:[\\d:]++");

    /** One row: after this program, and after one of these words if there are any, a secret stands in each of the places. */
    private record Usage(List<String> after, List<String> places) {}

    private final Map<String, List<Usage>> byProgram = new HashMap<>();

    CommandSecrets() {
        for (List<String> row : RuleTables.COMMANDS.rows()) {
            var usage = new Usage(
                    row.get(1).isEmpty() ? List.of() : words(row.get(1)),
                    List.of(row.get(2).split(";", -1)));
            for (String program : words(row.get(0))) {
                byProgram.computeIfAbsent(program, _ -> new ArrayList<>()).add(usage);
            }
        }
    }

    private static List<String> words(String cell) {
        return List.of(cell.split(" ", -1));
    }

    @Override
    public List<String> cues() {
        List<String> cues = new ArrayList<>(byProgram.keySet());
        cues.addAll(PRINTERS);
        return cues;
    }

    @Override
    public int find(String text, int at, String program, List<Secret> found) {
        int end = at + program.length();
        boolean word = Alphabet.DOTTED.breaksBefore(text, at) && (text.startsWith(".exe", end) || endsWord(text, end));
        return word ? new Line(text, found).read(at) : at;
    }

    /** Quotes and commas count, so that a command is also read inside another one's argument, or as a list. */
    private static boolean endsWord(String text, int at) {
        return at >= text.length() || " \t\r\n\"'`,\\|;".indexOf(text.charAt(at)) >= 0;
    }

    /** A program that the line has named, and how far its arguments have come. */
    private static final class Call {
        final Usage usage;
        boolean begun;
        int arguments;

        Call(Usage usage) {
            this.usage = usage;
            this.begun = usage.after.isEmpty();
        }
    }

    /** One line of a shell, with its continuations. Several programs can be open at once: {@code sudo docker exec db mysql}. */
    private final class Line {
        private static final int MOST_CALLS = 6;

        private final String text;
        private final List<Secret> found;
        private final List<Call> calls = new ArrayList<>();
        private @Nullable Value printed;
        private int taken;

        Line(String text, List<Secret> found) {
            this.text = text;
            this.found = found;
        }

        int read(int from) {
            boolean quoted = false;
            int at = from;
            while (at < text.length() && text.charAt(at) != '\n' && !text.startsWith("\\n", at)) {
                char c = text.charAt(at);
                if (!endsWord(text, at)) {
                    int end = at;
                    while (!endsWord(text, end)) {
                        end++;
                    }
                    word(at, end);
                    at = Math.max(end, taken);
                    continue;
                }
                quoted ^= c == '"' || c == '\'';
                if (c == '`' || (!quoted && (c == '|' || c == ';'))) {
                    calls.clear();
                }
                at = afterSeparator(at);
            }
            return at;
        }

        private int afterSeparator(int at) {
            return at + (text.startsWith("\\\n", at) ? 2 : text.startsWith("\\\r\n", at) ? 3 : 1);
        }

        private void word(int start, int end) {
            String word = text.substring(start, end);
            if (word.equals("&&")) {
                calls.clear();
                printed = null;
            } else if (PRINTERS.contains(word)) {
                printed = next(text.startsWith(" -n ", end) ? end + 3 : end);
            }
            calls.removeIf(call -> takes(call, word, start));
            String name = word.substring(Math.max(word.lastIndexOf('/'), word.lastIndexOf('(')) + 1)
                    .replace(".exe", "");
            // After "-name" it is a file to find or a container to start.
            if (start >= taken && !text.startsWith("-name ", start - 6)) {
                for (Usage usage : byProgram.getOrDefault(name, List.of())) {
                    if (calls.size() == MOST_CALLS) {
                        calls.removeFirst();
                    }
                    calls.add(new Call(usage));
                    if (usage.places.contains("|")) {
                        piped();
                    }
                }
            }
        }

        /** Whether the call has had its secret, after which the same option is another program's: {@code sshpass -p x ssh -p 22}. */
        private boolean takes(Call call, String word, int start) {
            if (!call.begun) {
                call.begun = call.usage.after.contains(word);
                return false;
            }
            boolean option = word.startsWith("-");
            call.arguments += option ? 0 : 1;
            for (String place : call.usage.places) {
                if (isAt(place, word, start, option ? 0 : call.arguments)) {
                    return true;
                }
            }
            return false;
        }

        private boolean isAt(String place, String word, int start, int argument) {
            if (place.startsWith("|")) {
                return place.length() == word.length() + 1 && place.endsWith(word) && piped();
            }
            char first = place.charAt(0);
            int star = place.indexOf('*');
            if (Character.isDigit(first)) {
                boolean opensQuote = start > 0 && "\"'".indexOf(text.charAt(start - 1)) >= 0;
                return argument == first - '0'
                        && takeArgument(Value.at(text, opensQuote ? start - 1 : start), place.substring(2, star));
            }
            int space = place.indexOf(' ');
            int length = space < 0 ? star : space;
            String separator = space < 0 ? "" : place.substring(space + 1, star);
            if (!word.regionMatches(0, place, 0, length)) {
                // It may close a cluster, as in "-sSu". Only a user's name before the secret makes that sure enough.
                boolean clustered = length == 2
                        && !separator.isEmpty()
                        && CLUSTER.matcher(word).matches()
                        && word.endsWith(place.substring(1, 2));
                return clustered && take(next(start + word.length()), separator);
            }
            int end = start + length;
            if (word.length() == length && space >= 0) {
                return take(next(end), separator);
            }
            boolean equals = text.startsWith("=", end);
            return (equals || length == 2 || space < 0) && take(Value.at(text, equals ? end + 1 : end), separator);
        }

        /** Prose names some programs too, so a row can ask more of an argument. */
        private boolean takeArgument(@Nullable Value value, String demand) {
            return switch (demand) {
                case "?" -> value != null && value.isKey(16) && take(value, "");
                case "'" ->
                    value != null && (text.charAt(value.start() - 1) == '\'' || value.isKey(10)) && take(value, "");
                default -> take(value, demand);
            };
        }

        /** The argument after the word that ends there. */
        private @Nullable Value next(int end) {
            int at = text.startsWith("\",", end) || text.startsWith("',", end) ? end + 2 : end;
            while (text.startsWith(" ", at) || text.startsWith("\\\n", at)) {
                at = afterSeparator(at);
            }
            Value value = Value.at(text, at);
            return value == null || (!value.quoted() && value.head().startsWith("-")) ? null : value;
        }

        private boolean piped() {
            Value value = printed;
            printed = null;
            return take(value, value != null && value.head().contains(":") ? ":" : "");
        }

        /** @param separator what divides the user from the secret; none if it is all secret, and "=" for cookies */
        private boolean take(@Nullable Value value, String separator) {
            int divide = value == null ? -1 : value.head().indexOf(separator);
            if (value == null || divide < 0 || PORTS.matcher(value.head()).matches()) {
                return false;
            }
            if (separator.equals("=")) {
                taken = Headers.cookieValues(text, value.start(), found);
                return true;
            }
            int start = divide + separator.length();
            String secret = value.head().substring(start);
            if (secret.isEmpty() && Randomness.isGenerated(value.head())) {
                // Many services take their key as the user's name, with no password.
                found.add(new Secret(value.start(), value.start() + divide));
            }
            if (!secret.isEmpty() && !secret.startsWith("//") && !Value.isPlaceholder(secret)) {
                int end = value.whole().end();
                // Oracle's user/password@service.
                int host = separator.equals("/") ? text.indexOf('@', value.start() + start + 1, end) : -1;
                found.add(new Secret(value.start() + start, host < 0 ? end : host));
                taken = Math.max(taken, value.quoted() ? value.start() : end);
            }
            return true;
        }
    }
}
