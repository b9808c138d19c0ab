package dev.loci.redact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Replaces provider keys, tokens, private keys, passwords and {@code <private>} spans with {@link #MARK}.
 *
 * <p>The time is linear in the length of the text, and redacting twice gives the same text as redacting once.
 */
public final class Redactor {
    public static final String MARK = "[REDACTED]";

    /** Ordinary text settles in two. */
    private static final int MOST_PASSES = 8;

    private static final Cues CUES = new Cues(rules());

    private Redactor() {}

    public static String redact(String text) {
        // Taking a secret out can leave its neighbours in the shape of another one.
        String before = text;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            String after = without(CUES.secretsIn(before), before);
            if (after.equals(before)) {
                return after;
            }
            before = after;
        }
        // Only a text that was built to give up one secret at a time gets here.
        return MARK;
    }

    private static List<SecretRule> rules() {
        List<SecretRule> rules = new ArrayList<>(IssuedToken.all());
        rules.addAll(List.of(
                new Assignments(),
                new CommandSecrets(),
                new ConnectionStrings(),
                new Headers(),
                new KubernetesSecrets(),
                new PrivateKeys(),
                new PrivateSpans()));
        return rules;
    }

    /** Secrets that overlap become one mark. */
    private static String without(List<Secret> secrets, String text) {
        if (secrets.isEmpty()) {
            return text;
        }
        secrets.sort(Comparator.comparingInt(Secret::start));
        var redacted = new StringBuilder();
        int copied = 0;
        for (Secret secret : secrets) {
            if (secret.start() >= copied) {
                redacted.append(text, copied, secret.start()).append(MARK);
            }
            copied = Math.max(copied, secret.end());
        }
        return redacted.append(text, copied, text.length()).toString();
    }
}
