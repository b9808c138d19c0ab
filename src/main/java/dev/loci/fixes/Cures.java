package dev.loci.fixes;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells which of the changes between a failure and the pass can be credited. In doubt, none. */
final class Cures {
    /** So few, made at once, are the cure even if nothing in them names the error. */
    private static final int FEW_FILES = 3;

    private static final int FEW_CHANGES = 8;
    private static final int FEW_COMMANDS = 2;

    private Cures() {}

    /**
     * @param output all that was printed with the error
     * @param turn in which it was last seen
     * @param runsCode whether an edit can cure it although the output does not name the file
     */
    static List<Attempt> among(List<Attempt> attempts, String error, String output, int turn, boolean runsCode) {
        Set<String> names = ErrorLines.names(error);
        List<Attempt> commands = where(attempts, each -> !each.isEdit() && !each.isBookkeeping() && !each.formats());
        List<Attempt> edits =
                where(attempts, each -> each.isEdit() && ((runsCode && !each.isProse()) || each.editsAFileIn(output)));
        List<Attempt> named = mostMentioning(edits, names);
        List<Attempt> atOnce = where(edits, each -> each.turn() == turn);
        List<Attempt> inFile = where(edits, each -> each.editsAFileIn(error));
        boolean few = atOnce.size() == edits.size()
                && where(attempts, Attempt::isEdit).size() + commands.size() <= FEW_CHANGES
                && edits.stream()
                                .flatMap(each -> each.change().files().stream())
                                .distinct()
                                .count()
                        <= FEW_FILES;
        List<Attempt> supplying = where(commands, Attempt::supplies);
        boolean inCode = ErrorLines.pointsAtCode(error);
        return Stream.<List<Attempt>>of(
                        mostMentioning(supplying, names),
                        inCode ? firstBurst(mostMentioning(inFile, names)) : List.of(),
                        inCode ? firstBurst(named) : List.of(),
                        inCode ? firstBurst(where(inFile, atOnce::contains)) : List.of(),
                        few && !edits.isEmpty()
                                ? where(attempts, each -> edits.contains(each) || supplying.contains(each))
                                : List.of(),
                        named,
                        where(attempts, each -> each.isAdvisedIn(output) && !each.formats()),
                        mostMentioning(commands, names),
                        attempts.stream().noneMatch(Attempt::isEdit) && commands.size() <= FEW_COMMANDS
                                ? where(commands, each -> each.turn() == turn)
                                : List.of(),
                        // A formatter runs after most edits, and is the cure only where nothing else changed.
                        runsCode && edits.isEmpty() && commands.isEmpty()
                                ? where(attempts, Attempt::formats)
                                : List.of())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<Attempt> mostMentioning(List<Attempt> attempts, Set<String> names) {
        long most =
                attempts.stream().mapToLong(each -> each.mentions(names)).max().orElse(0);
        return where(attempts, each -> 2 * each.mentions(names) > most);
    }

    /** An agent sees to a compiler's error first, and says so when it moves on to other work. */
    private static List<Attempt> firstBurst(List<Attempt> attempts) {
        return where(attempts, each -> each.remark() == attempts.getFirst().remark());
    }

    private static List<Attempt> where(List<Attempt> attempts, Predicate<Attempt> wanted) {
        return attempts.stream().filter(wanted).toList();
    }
}
