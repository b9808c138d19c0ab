package dev.loci;

import java.util.ArrayList;
import java.util.List;

/** The command line as {@code loci.cmd} hands it over, in one variable, split as Windows programs split theirs. */
final class WindowsArguments {
    private WindowsArguments() {}

    static List<String> split(String line) {
        var arguments = new ArrayList<String>();
        var word = new StringBuilder();
        boolean begun = false;
        boolean quoted = false;
        int backslashes = 0;
        for (int at = 0; at < line.length(); at++) {
            char letter = line.charAt(at);
            if (letter == '"') {
                // Backslashes escape only before a quote, and within quotes so does another quote.
                word.setLength(word.length() - (backslashes + 1) / 2);
                if (backslashes % 2 == 1) {
                    word.append('"');
                } else if (quoted && line.startsWith("\"", at + 1)) {
                    word.append(line.charAt(++at));
                } else {
                    quoted = !quoted;
                }
                begun = true;
            } else if (quoted || (letter != ' ' && letter != '\t')) {
                word.append(letter);
                begun = true;
            } else if (begun) {
                arguments.add(word.toString());
                word.setLength(0);
                begun = false;
            }
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        if (begun) {
            arguments.add(word.toString());
        }
        return arguments;
    }
}
