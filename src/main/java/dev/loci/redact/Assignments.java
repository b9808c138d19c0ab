package dev.loci.redact;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Secrets known by the name that they are given: {@code DB_PASSWORD=…}, {@code "api_key": "…"}, {@code --token …}.
 *
 * <p>Code and prose use the same names ({@code token: string}, {@code password = read()}), so the value has to look
 * like a literal too.
 */
final class Assignments {
    private static final List<String> PASSWORD_ENDINGS = List.of("password", "passwd", "passphrase", "_pass", "_pwd");
    private static final List<String> KEY_ENDINGS = List.of(
            "secret",
            "token",
            "apikey",
            "accesskey",
            "secretkey",
            "privatekey",
            "accountkey",
            "masterkey",
            "signingkey",
            "encryptionkey",
            "secretkeybase",
            "credential",
            "credentials");
    private static final int LONGEST_NAME = 64;

    private static final String VALUE =
            "(?:\\\\?\"((?:[^\"\\\\\\n]|\\\\[^\"\\n]){1,1024}+)\\\\?\"|'([^'\\n]{1,1024}+)'|`([^`\\n]{1,1024}+)`"
                    + "|([^\\s\"'`,;&]{1,4096}+))";
    private static final int BARE = 4;
    private static final Pattern AFTER_SIGN = Pattern.compile("(?::=|=>|[:=])(?:\\*\\*)?[ \\t]{0,40}+" + VALUE);
    private static final Pattern AFTER_SPACE = Pattern.compile(" {1,4}+" + VALUE);
    private static final Pattern FLAG = Pattern.compile("--[\\w-]{3,40}+(?= )");
    private static final Pattern SCHEME = Pattern.compile("(?:[Bb]earer|Basic) ([\\w.~+/-]{12,}+=*+)");
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\[REDACTED.*|\\$\\{.*|\\$\\(.*|\\$[A-Z_]+|\\{\\{.*|\\{\\w+}|<.*|%[sv]|%\\w+%|[*.x…]+|=.*",
            Pattern.DOTALL);
    private static final Pattern CODE = Pattern.compile(
            "[\\w.]*+[(\\[{<].*|[A-Za-z_]\\w*+(?:\\.[A-Za-z_]++)++\\W*|(?i:str|string|text|null|nil|none|true|false|undefined|required|optional|password|varchar)\\W*");

    private enum Name {
        PASSWORD,
        KEY,
        OTHER
    }

    private Assignments() {}

    /** The value after the {@code :} or {@code =} at that place. */
    static @Nullable Secret afterSign(String text, int at) {
        int end = at;
        while (end > 0 && at - end < 8 && " \t\"'\\]*`".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        int start = end;
        while (start > 0 && end - start < LONGEST_NAME && isNameCharacter(text.charAt(start - 1))) {
            start--;
        }
        Name name = classify(text.substring(start, end));
        boolean tight = end == at && text.charAt(at) == '=' && !text.startsWith(" ", at + 1);
        return name == Name.OTHER ? null : value(AFTER_SIGN, text, at, name, tight);
    }

    static @Nullable Secret afterFlag(String text, int at) {
        if (!text.startsWith("--", at)) {
            return null;
        }
        Matcher flag = FLAG.matcher(text).region(at, text.length());
        return flag.lookingAt() && classify(flag.group()) != Name.OTHER
                ? value(AFTER_SPACE, text, flag.end(), Name.KEY, false)
                : null;
    }

    /** The secret in "Bearer …" and "password is …". */
    static @Nullable Secret afterWord(String text, int at) {
        char first = text.charAt(at);
        if ((first == 'p' || first == 'P') && text.startsWith("assword is ", at + 1)) {
            return value(AFTER_SPACE, text, at + "password is".length(), Name.KEY, false);
        }
        if ((first == 'b' || first == 'B') && (text.startsWith("earer ", at + 1) || text.startsWith("asic ", at + 1))) {
            Matcher scheme = SCHEME.matcher(text).region(at, text.length());
            return scheme.lookingAt() && looksRandom(scheme.group(1))
                    ? new Secret(scheme.start(1), scheme.end(1))
                    : null;
        }
        return null;
    }

    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(value).matches();
    }

    private static @Nullable Secret value(Pattern pattern, String text, int at, Name name, boolean tight) {
        Matcher match = pattern.matcher(text).region(at, text.length());
        if (!match.lookingAt()) {
            return null;
        }
        int group = 1;
        while (match.group(group) == null) {
            group++;
        }
        String value = match.group(group);
        boolean endsLine = match.end() == text.length() || "\r\n".indexOf(text.charAt(match.end())) >= 0;
        boolean literal = group == BARE
                ? !CODE.matcher(value).matches()
                        && (looksRandom(value)
                                || (name == Name.PASSWORD ? tight || endsLine : tight && value.length() >= 8))
                : name == Name.PASSWORD || (value.length() >= 6 && !value.contains(" "));
        return literal && !isPlaceholder(value) ? new Secret(match.start(group), match.end(group)) : null;
    }

    /** Words have no digits and few capitals. */
    private static boolean looksRandom(String value) {
        long digits = value.chars().filter(Character::isDigit).count();
        long capitals = value.chars().filter(Character::isUpperCase).count();
        long small = value.chars().filter(Character::isLowerCase).count();
        return (value.length() >= 6 && digits > 0 && capitals + small > 0)
                || (value.length() >= 12 && Math.min(capitals, small) * 4 >= value.length());
    }

    private static Name classify(String name) {
        if (name.length() < 3) {
            return Name.OTHER;
        }
        String lower = name.toLowerCase(Locale.ROOT);
        // "PWD" alone is the shell's working folder; connection strings spell theirs "Pwd".
        if (name.equals("Pwd") || endsWithAny(lower, PASSWORD_ENDINGS)) {
            return Name.PASSWORD;
        }
        return endsWithAny(lower.replace("_", "").replace("-", ""), KEY_ENDINGS) ? Name.KEY : Name.OTHER;
    }

    private static boolean endsWithAny(String name, List<String> endings) {
        for (String ending : endings) {
            if (name.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isNameCharacter(char c) {
        return Redactor.isLetterOrDigit(c) || c == '_' || c == '-';
    }
}
