package dev.loci.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every value in the data of a manifest of the kind {@code Secret}, whatever its name. */
final class KubernetesSecrets implements SecretRule {
    private static final String DOCUMENT_BREAK = "\n---";
    private static final Pattern DATA = Pattern.compile("(?m)^(?:data|stringData):\\r?\\n");
    private static final Pattern ENTRY = Pattern.compile(" ++(?:[\\w.-]++: ++(?:[|>][-+]?)?)?+([^\\r\\n]*+)\\r?\\n?");

    @Override
    public List<String> cues() {
        return List.of("kind: Secret\n", "kind: Secret\r");
    }

    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        // Indented, it is a reference from something else.
        if (at > 0 && text.charAt(at - 1) != '\n') {
            return at;
        }
        int next = text.indexOf(DOCUMENT_BREAK, at);
        int end = next < 0 ? text.length() : next;
        Matcher data = DATA.matcher(text).region(text.lastIndexOf(DOCUMENT_BREAK, at) + 1, end);
        Matcher entry = ENTRY.matcher(text);
        while (data.find()) {
            for (int line = data.end(); entry.region(line, end).lookingAt(); line = entry.end()) {
                Value value = Value.at(text, entry.start(1));
                if (value != null && !value.isPlaceholder() && !value.head().startsWith("#")) {
                    found.add(new Secret(entry.start(1), entry.end(1)));
                }
            }
        }
        return end;
    }
}
