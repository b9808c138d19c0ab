package dev.loci.fixes;

import dev.loci.index.Quote;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something done that may have cured an error.
 *
 * @param text the lines that an edit changed, or the command
 * @param reason the agent's last words before it
 * @param remark counts the agent's messages until then
 * @param turn counts the person's prompts until then
 */
record Attempt(Failure.Change change, String text, @Nullable Quote reason, int remark, int turn) {
    private static final Pattern PROSE = Pattern.compile("(?i).*\\.(?:mdx?|rst|adoc)");
    private static final Pattern BOOKKEEPING = Pattern.compile("git (?:add|commit|push)\\b|gh ");
    private static final Pattern SUPPLYING = Pattern.compile("\\b(?:install|add|get|tidy|sync|generate|migrate|ci)\\b");

    boolean isEdit() {
        return !change.files().isEmpty();
    }

    boolean repeats(Task failed) {
        return !isEdit() && Task.in(text).stream().anyMatch(failed::isSameAs);
    }

    boolean isProse() {
        return isEdit() && change.files().stream().allMatch(PROSE.asMatchPredicate());
    }

    boolean isBookkeeping() {
        return !isEdit() && BOOKKEEPING.matcher(text).lookingAt();
    }

    boolean formats() {
        return !isEdit() && Purpose.FORMAT.isServedBy(text);
    }

    /** Whether it fetches or generates something that the code needs. */
    boolean supplies() {
        return !isEdit() && !isBookkeeping() && SUPPLYING.matcher(start(3)).find();
    }

    /** Whether the output advises this very command, as in {@code use "git add"}. */
    boolean isAdvisedIn(String output) {
        return !isEdit() && start(2).contains(" ") && output.contains(start(2));
    }

    boolean editsAFileIn(String line) {
        return change.files().stream().anyMatch(file -> holds(line, file.substring(file.lastIndexOf('/') + 1)));
    }

    long mentions(Set<String> names) {
        return names.stream().filter(name -> holds(text, name)).count();
    }

    private String start(int words) {
        return Stream.of(text.split(" ", words + 1)).limit(words).collect(Collectors.joining(" "));
    }

    private static boolean holds(String text, String name) {
        return text.contains(name)
                && Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                        .matcher(text)
                        .find();
    }
}
