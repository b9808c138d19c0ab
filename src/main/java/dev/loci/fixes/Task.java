package dev.loci.fixes;

import dev.loci.model.ShellLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command that does something, as opposed to looking around.
 *
 * @param text as it could be typed again, with its variables and without its pipes
 * @param key the same for every way of starting the same work
 * @param folder where an earlier {@code cd} in its line went
 * @param witness what can tell whether it passed
 */
public record Task(String text, String key, @Nullable String folder, Witness witness) {
    /** A pipe or a later command replaces a command's exit status with its own. */
    public enum Witness {
        EXIT_STATUS,
        OUTPUT,
        NONE
    }

    private static final Set<String> LOOKING = Set.of("""
            [ [[ { } # . awk basename case cat cd column command cut date df diff dirname do done du echo elif else env esac exit export false fd fi file find for grep head if jq
            less ls lsof nl od pgrep printenv printf ps pwd read readlink realpath rg sed set sleep sort source stat tail tee test then tr tree true type uniq wc which while xargs xxd""".split("\\s+", -1));
    private static final Set<String> SHOWING_ALL = Set.of("tail", "head", "tee", "cat");
    private static final Pattern QUERY = Pattern.compile(
            "git (?:-C \\S+ |--no-pager )*(?:status|log|diff|show|blame|grep|ls-\\w+|rev-\\w+|cat-file|merge-base|describe|reflog|remote(?:$| get-url)|tag(?:$| -l| --list| --sort)|(?:stash|worktree) list|branch(?:$| -[avr]| --))"
                    + "|\\S+ (?:\\w+ )?(?:view|list|status|show|doc|docs|env|version|help)\\b|.* --(?:help|version)$");
    private static final Pattern LAUNCHER = Pattern.compile(
            "^(?:\\w+=(?:\"[^\"]*\"|'[^']*'|\\$\\(.*?\\)|\\S*) |env |time |sudo |timeout \\S+ |\\S+ exec -- ){1,20}");
    private static final Pattern INCIDENTAL = Pattern.compile(
            " (?:-v+|-q|--verbose|--quiet|-count=1|--no-color)(?= |$)|(?<=^git commit) .*", Pattern.DOTALL);
    private static final Pattern REDIRECTION = Pattern.compile("(?:^| )(?:[12&]?>>? ?&?[^\\s'\"]+)(?= |$)");
    private static final Pattern WRITING =
            Pattern.compile("^sed (?:\\S+ )?-i|^(?:cat|echo|printf) .*(?<![2&])> ?[^&/\\s]", Pattern.DOTALL);

    public static List<Task> in(String line) {
        List<ShellLine.Part> parts = ShellLine.split(line);
        List<Task> tasks = new ArrayList<>();
        String folder = null;
        for (int at = 0; at < parts.size(); at++) {
            List<String> words = parts.get(at).words();
            String typed = String.join(" ", words);
            String text = REDIRECTION.matcher(typed).replaceAll("");
            String key = INCIDENTAL
                    .matcher(LAUNCHER.matcher(text + " ").replaceFirst("").strip())
                    .replaceAll("");
            String before = at == 0 ? "" : parts.get(at - 1).next();
            if (words.getFirst().equals("cd") && words.size() > 1) {
                folder = words.get(1);
            } else if (WRITING.matcher(typed).find()) {
                tasks.add(new Task(typed, typed, folder, Witness.NONE));
            } else if (!key.isEmpty()
                    && !isPipe(before)
                    && !LOOKING.contains(key.split(" ", 2)[0])
                    && !QUERY.matcher(key).lookingAt()) {
                boolean unseen = before.equals("||") || parts.get(at).next().equals("&");
                tasks.add(new Task(
                        text, key, folder, unseen ? Witness.NONE : witness(parts.subList(at, parts.size()), typed)));
            }
        }
        return tasks;
    }

    boolean isSameAs(Task other) {
        return key.equals(other.key) && (folder == null || other.folder == null || folder.equals(other.folder));
    }

    /** Whether the project's code can be why it fails. Git and the programs that look around only handle files. */
    boolean runsCode() {
        String program = key.split(" ", 2)[0];
        return !LOOKING.contains(program) && !program.equals("git") && !program.equals("gh");
    }

    /** Variables and wrappers stand before the program, and can be the whole fix. */
    String launcher() {
        return text.substring(0, Math.max(0, (text + " ").indexOf(key.split(" ", 2)[0] + " ")));
    }

    /** Whether it is the other's very check over more of the code. A variable or an option can switch tests on, so those must agree. */
    boolean takesIn(Task other) {
        if (!Purpose.onlyChecks(key)
                || !launcher().equals(other.launcher())
                || !(folder == null || other.folder == null || folder.equals(other.folder))) {
            return false;
        }
        Check check = Check.of(this);
        return check.isRunLike(Check.of(other)) && check.covers(Check.of(other));
    }

    private static Witness witness(List<ShellLine.Part> rest, String typed) {
        if (rest.subList(0, rest.size() - 1).stream()
                .allMatch(part -> part.next().equals("&&"))) {
            return Witness.EXIT_STATUS;
        }
        for (int at = 0; at + 1 < rest.size() && isPipe(rest.get(at).next()); at++) {
            if (!SHOWING_ALL.contains(rest.get(at + 1).words().getFirst())) {
                return Witness.NONE;
            }
        }
        return typed.contains("/dev/null") || rest.getFirst().next().equals("||") ? Witness.NONE : Witness.OUTPUT;
    }

    private static boolean isPipe(String operator) {
        return operator.equals("|") || operator.equals("|&");
    }
}
