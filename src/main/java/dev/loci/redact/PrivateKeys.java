package dev.loci.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Blocks of key material: PEM, OpenSSH, OpenPGP, SSH2, OpenVPN and PuTTY. */
final class PrivateKeys implements SecretRule {
    private static final String LABEL =
            "[A-Z0-9 ]{0,30}(?:PRIVATE KEY|SECRET KEY|OpenVPN Static key V1)(?: BLOCK)?[ -]----";
    private static final Pattern START = Pattern.compile("----[ -]BEGIN " + LABEL + "|Private-Lines: \\d");
    private static final Pattern END = Pattern.compile("----[ -]END " + LABEL + "|Private-MAC: \\w*+");

    /** Room for headers such as a cipher's name or a comment. */
    private static final int REACH_OF_MATERIAL = 300;

    private static final int SHORTEST_MATERIAL = 16;

    @Override
    public List<String> cues() {
        return List.of("-BEGIN ", "- BEGIN ", "Private-Lines: ");
    }

    /** It does the whole text, so that a missing end is looked for once. */
    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        Matcher start = START.matcher(text);
        Matcher end = END.matcher(text);
        boolean endsRemain = true;
        int material = 0;
        for (int from = Math.max(0, at - 4); start.find(from); ) {
            from = start.end();
            endsRemain = endsRemain && end.find(from);
            if (endsRemain) {
                found.add(new Secret(start.start(), end.end()));
                from = end.end();
                continue;
            }
            // A key that was cut off runs to the end: better to hide too much than half of it. Code only names the
            // header.
            material = material >= from ? material : nextMaterial(text, from);
            if (material < text.length() && material - from < REACH_OF_MATERIAL) {
                found.add(new Secret(start.start(), text.length()));
                break;
            }
        }
        return text.length();
    }

    private static int nextMaterial(String text, int from) {
        for (int at = from, end; at < text.length(); at = end + 1) {
            end = Alphabet.BASE64.end(text, at, Integer.MAX_VALUE);
            if (end - at >= SHORTEST_MATERIAL && Randomness.isGenerated(text.substring(at, end))) {
                return at;
            }
        }
        return text.length();
    }
}
