package dev.loci.redact;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keys and tokens that their issuers mark with a prefix. */
final class KnownTokens {
    private record Shape(String prefix, Pattern rest) {}

    private static final List<Shape> SHAPES = Stream.of(
                    // A long run without a hyphen, or a digit, tells a key from a name such as
                    // "sk-learn-compatible-estimator".
                    shapes("sk-", "(?=[\\w-]{0,200}?(?:\\d|\\w{20}))[\\w-]{20,}+"),
                    shapes("sk_live_ sk_test_ rk_live_ rk_test_ whsec_", "[A-Za-z0-9]{16,}+"),
                    shapes("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "\\w{20,}+"),
                    shapes("glpat- glrt- sq0atp- sq0csp-", "[\\w-]{20,}+"),
                    shapes("xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xapp-", "[A-Za-z0-9-]{10,}+"),
                    shapes("AKIA ASIA", "[A-Z0-9]{16}\\b"),
                    shapes("AIza ya29. GOCSPX- pypi-AgE hvs. sntrys_ dckr_pat_", "[\\w-]{24,}+"),
                    shapes("npm_ hf_ gsk_ xai- pplx- r8_ dop_v1_ shpat_ sbp_ lin_api_ ntn_", "[A-Za-z0-9]{30,}+"),
                    shapes("SG.", "[\\w-]{16,}+\\.[\\w-]{16,}+"),
                    shapes("AGE-SECRET-KEY-1", "[A-Z0-9]{50,}+"),
                    shapes("hooks.slack.com/services/ discord.com/api/webhooks/", "[\\w/-]{24,}+"),
                    shapes("eyJ", "[\\w-]{8,4096}+\\.[\\w-]{8,}+\\.[\\w-]*+"))
            .flatMap(Function.identity())
            .toList();

    /** By a hash of their first three characters, which rules out nearly every word with one look-up. */
    private static final BitSet OPENINGS = new BitSet();

    static {
        SHAPES.forEach(shape -> OPENINGS.set(opening(shape.prefix(), 0)));
    }

    private KnownTokens() {}

    static @Nullable Secret at(String text, int at) {
        if (at + 12 > text.length() || !OPENINGS.get(opening(text, at))) {
            return null;
        }
        for (Shape shape : SHAPES) {
            if (text.startsWith(shape.prefix(), at)) {
                Matcher rest =
                        shape.rest().matcher(text).region(at + shape.prefix().length(), text.length());
                if (rest.lookingAt()) {
                    return new Secret(at, rest.end());
                }
            }
        }
        return null;
    }

    private static int opening(String text, int at) {
        return (((text.charAt(at) * 131) + text.charAt(at + 1)) * 131 + text.charAt(at + 2)) & 0xFFFF;
    }

    private static Stream<Shape> shapes(String prefixes, String rest) {
        Pattern pattern = Pattern.compile(rest);
        return Pattern.compile(" ").splitAsStream(prefixes).map(prefix -> new Shape(prefix, pattern));
    }
}
