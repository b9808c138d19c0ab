package dev.loci.redact;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Secrets known by the name that they are given: {@code DB_PASSWORD=…}, {@code "api_key": "…"}, {@code --token …}, {@code
 * <password>…}.
 *
 * <p>Code and prose use the same names ({@code token: string}, {@code password = read()}), so the value has to look like a
 * literal too. How much so depends on the name's {@link Secrecy} and on what joins the two.
 */
final class Assignments implements SecretRule {
    private static final int LONGEST_NAME = 64;
    private static final int SHORTEST_KEY = 16;
    private static final int SHORTEST_PASSWORD = 10;

    /** What closes a name that is quoted, an index or bold. */
    private static final String CLOSERS = "[\\\\\"'`\\]*]{0,6}+";

    /** What joins a name to its value, in the order in which they are tried. */
    private enum Joint {
        /** A name and its value as two fields: Kubernetes, .NET settings, CloudFormation, Terraform's variables. */
        PAIR(CLOSERS + "(?:</\\w{1,16}+>)?(?:\\\\n|[^a-zA-Z:=]){1,80}+(?i:(?:parameter)?value|default)" + "(?:"
                + CLOSERS + " {0,8}+[:=] {0,8}+|>)"),
        /** A declaration with a type. */
        TYPED(":? {1,2}+&?(?i:str|string) {0,2}+= {0,2}+(?=\\\\?[\"'])"),
        /** A variable's fallback, or what it is compared with. */
        OPERATOR(CLOSERS + "\\)? {0,2}+(?:\\|\\||\\?\\?|or |={2,3}+) {0,2}+(?=\\\\?[\"'])"),
        /** YAML's value on a line of its own. */
        BLOCK(": [|>][-+]?\\r?\\n[ \\t]{1,40}+"),
        /** What follows there is as often a nested setting. */
        NEXT_LINE(CLOSERS + ":\\r?\\n[ \\t]{1,40}+"),
        /** {@code auth=("user", "…")} or {@code NetworkCredential("user", "…")}. */
        USER_AND_PASSWORD(" ?=? ?\\([\"'][\\w.@-]{1,64}+[\"'], ?(?=[\"'])"),
        /** The name may say whose it is: {@code Password for dev:}. */
        SIGN(
                CLOSERS
                        + "(?: (?i:for) [^\\s:=]{1,128}+| \\(\\w{1,32}+\\))?[ \\t]{0,40}+(?::=|=>|\\?=|:-(?=\\S)|:(?!:)|=)(?:\\*\\*(?= ))?[ \\t]{0,40}+"),
        ELEMENT("[\"']?(?: [\\w:]{1,32}+=\"[^\"]{0,200}+\"){0,3}+>(?:\\s{0,40}+<!\\[CDATA\\[|\\r?\\n\\s{0,40}+)?"),
        /** {@code setPassword("…")}, or {@code define("DB_PASSWORD", "…")}. */
        ARGUMENT("(?:\\(|\\\\?[\"'], {0,2}+)(?=\\\\?[\"'])"),
        SENTENCE(CLOSERS + " (?:is|was|to):? "),
        TABLE_CELL(CLOSERS + " {1,40}+\\| {1,4}+"),
        /** Options, SQL, netrc, Dockerfiles, and commands that set a setting. */
        SPACE("[ \\t]{1,16}+");

        private final Pattern pattern;

        Joint(String regex) {
            pattern = Pattern.compile(regex);
        }
    }

    private static final List<Joint> JOINTS = List.of(Joint.values());

    /** What stands before the password in a netrc file. */
    private static final Pattern LOGIN = Pattern.compile("(?:machine \\S++|default)\\s++login \\S++\\s++$");

    private static final Pattern LOGIN_NAME = Pattern.compile("(?i)pass|pwd|auth$|creds$");

    private static final Pattern PROSE_AFTER_OPTION =
            Pattern.compile(".{1,4}|flags|options?|arguments?|parameters?|value|instead|[A-Z_]++|.*[.,:]");

    /** A name, and where it stands. */
    private record Name(String text, int start, int end, String spelling, Secrecy secrecy) {
        char before() {
            return start == 0 ? '\n' : text.charAt(start - 1);
        }

        boolean isCapitals() {
            return spelling.equals(spelling.toUpperCase(Locale.ROOT));
        }

        boolean beginsLine() {
            int at = start;
            while (at > 0 && start - at < 16 && " \t".indexOf(text.charAt(at - 1)) >= 0) {
                at--;
            }
            return at == 0 || text.charAt(at - 1) == '\n';
        }
    }

    @Override
    public List<String> cues() {
        return Secrecy.STEMS;
    }

    @Override
    public boolean ignoresCase() {
        return true;
    }

    @Override
    public int find(String text, int at, String cue, List<Secret> found) {
        int end = Alphabet.URL.end(text, at, Integer.MAX_VALUE);
        if (end - at > LONGEST_NAME || end == text.length()) {
            return end;
        }
        int start = Alphabet.URL.start(text, at, LONGEST_NAME);
        start += text.startsWith("\\n", start - 1) && start < at ? 1 : 0;
        String spelling = text.substring(start, end);
        // In a connection string it is not the shell's working folder.
        boolean odbc = spelling.equalsIgnoreCase("pwd") && text.startsWith(";", start - 1);
        var name = new Name(text, start, end, spelling, odbc ? Secrecy.PASSWORD : Secrecy.of(spelling));
        Secret secret = name.secrecy == Secrecy.NONE ? null : valueOf(name);
        if (secret == null) {
            return end;
        }
        found.add(secret);
        return secret.end();
    }

    private static @Nullable Secret valueOf(Name name) {
        Matcher matcher = Joint.PAIR.pattern.matcher(name.text);
        for (Joint joint : JOINTS) {
            if (matcher.usePattern(joint.pattern)
                    .region(name.end, name.text.length())
                    .lookingAt()) {
                Value value = joint == Joint.ELEMENT
                        ? Value.inElement(name.text, matcher.end())
                        : Value.at(name.text, matcher.end());
                return value != null && !value.isPlaceholder() && isSecret(name, joint, value) ? value.whole() : null;
            }
        }
        return null;
    }

    private static boolean isSecret(Name name, Joint joint, Value value) {
        if (name.secrecy == Secrecy.POSSIBLE) {
            return isPossibleKey(name, joint, value);
        }
        return switch (joint) {
            case SIGN, PAIR, TYPED, BLOCK -> isLiteral(name, value);
            case ELEMENT ->
                "<:\"'".indexOf(name.before()) >= 0 && (value.quoted() ? isLiteral(name, value) : isUnlikeAWord(value));
            case NEXT_LINE, TABLE_CELL, USER_AND_PASSWORD -> value.isKey(SHORTEST_PASSWORD);
            case OPERATOR -> isUnlikeAWord(value);
            case ARGUMENT -> isArgument(name) && isUnlikeAWord(value);
            case SENTENCE ->
                name.secrecy == Secrecy.PASSWORD ? value.quoted() || isUnlikeAWord(value) : value.isKey(SHORTEST_KEY);
            case SPACE -> name.spelling.startsWith("-") ? isOptionsValue(name, value) : followsItsName(name, value);
        };
    }

    /** Maps and caches have keys too, which are often hashes or ids. So a bare "key" takes more than a variable's name does. */
    private static boolean isPossibleKey(Name name, Joint joint, Value value) {
        String spelling = name.spelling;
        boolean setting = name.isCapitals() || spelling.startsWith("-") || "?&.".indexOf(name.before()) >= 0;
        if ((joint == Joint.SPACE && !setting && !spelling.contains("_"))
                || (joint == Joint.ARGUMENT && !isArgument(name))) {
            return false;
        }
        String head = value.head();
        if ((spelling.equalsIgnoreCase("key") || spelling.equals("sig")) && !setting) {
            return value.isKey(SHORTEST_KEY) && !head.equals(head.toLowerCase(Locale.ROOT));
        }
        return LOGIN_NAME.matcher(spelling).find()
                ? !head.startsWith("/") && value.isLogin(SHORTEST_PASSWORD)
                : value.isKey(SHORTEST_KEY);
    }

    private static boolean isLiteral(Name name, Value value) {
        String head = value.head();
        if (value.quoted()) {
            boolean label = head.contains(" ") && (name.secrecy == Secrecy.TOKEN || head.contains("assword"));
            return !label && (name.secrecy == Secrecy.PASSWORD || head.length() >= 6);
        }
        boolean tight = (value.start() == name.end + 1 && name.text.charAt(name.end) == '=')
                || name.text.startsWith(":-", name.end);
        if (tight && name.isCapitals() && name.secrecy == Secrecy.PASSWORD && Randomness.isUnlikeAWord(head)) {
            return true;
        }
        if (value.isCode()) {
            return false;
        }
        if (Randomness.isUnlikeAWord(head)) {
            return true;
        }
        boolean variable =
                !name.isCapitals() && (",)".indexOf(value.next()) >= 0 || head.equalsIgnoreCase(name.spelling));
        return !variable
                && (name.secrecy == Secrecy.PASSWORD ? tight || value.next() == '\n' : tight && head.length() >= 8);
    }

    /** A list of names has commas and quotes too, but no parenthesis before each. */
    private static boolean isArgument(Name name) {
        return name.text.charAt(name.end) == '('
                || name.text.startsWith("(", name.start - 2)
                || name.text.startsWith("(\\", name.start - 3);
    }

    private static boolean isOptionsValue(Name name, Value value) {
        if (value.head().startsWith("-") || name.spelling.startsWith("--no-")) {
            return false;
        }
        if (value.quoted()) {
            return isLiteral(name, value);
        }
        boolean amongOptions = value.next() == '\n'
                || name.text.startsWith(" -", value.start() + value.head().length())
                || name.text.indexOf(" --", Math.max(0, name.start - 40), name.start) >= 0;
        return isUnlikeAWord(value)
                || (name.secrecy == Secrecy.PASSWORD
                        && amongOptions
                        && !value.isCode()
                        && !PROSE_AFTER_OPTION.matcher(value.head()).matches());
    }

    /** Prose has only a space there too. */
    private static boolean followsItsName(Name name, Value value) {
        if (name.secrecy != Secrecy.PASSWORD) {
            return value.isKey(SHORTEST_KEY);
        }
        if (value.quoted()) {
            return name.text.charAt(value.start() - 1) != '`' && isLiteral(name, value);
        }
        return value.isKey(SHORTEST_PASSWORD)
                || (value.next() == '\n' && (name.beginsLine() || name.isCapitals()) && isUnlikeAWord(value))
                || followsALogin(name);
    }

    private static boolean followsALogin(Name name) {
        String before = name.text.substring(Math.max(0, name.start - 160), name.start);
        return before.contains("login ") && LOGIN.matcher(before).find();
    }

    private static boolean isUnlikeAWord(Value value) {
        return Randomness.isUnlikeAWord(value.head()) && !value.head().contains(" ") && !value.isCode();
    }
}
