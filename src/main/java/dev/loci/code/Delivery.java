package dev.loci.code;

import static java.util.Objects.requireNonNullElse;

import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.project.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commits that a stretch of a conversation made, and the pull requests that it opened or merged, in their order. */
public record Delivery(List<Committed> commits, List<PullRequest> pullRequests) {
    private static final Pattern COMMIT_ID = Pattern.compile("[0-9a-f]{7,40}");
    private static final Pattern COMMITTED =
            Pattern.compile("^\\[([^\\]\\n]{1,200}) ([0-9a-f]{7,40})] (.*)", Pattern.MULTILINE);
    private static final Pattern COMMITS = Pattern.compile("\\b(?:commit|cherry-pick|revert)\\b");
    private static final Pattern OPENS = Pattern.compile("\\b(?:pr|mr) create\\b");
    private static final Pattern ADDRESS = Pattern.compile("https?://\\S{1,200}/(?:pull|merge_requests)/\\d{1,9}\\b");

    /** Only where the line's exit status is the merge's own. */
    private static final Pattern MERGES = Pattern.compile("\\bgh pr merge\\b(?: (\\S+))?[^|;\\n]*$");

    private static final Pattern TRUNK = Pattern.compile("(?:(?:origin|upstream)/)?(?:main|master|trunk|develop)");
    private static final Pattern DEFERS = Pattern.compile("--auto\\b|--disable-auto|--help|merge queue");

    /**
     * A commit that a command made.
     *
     * @param id perhaps abbreviated
     * @param subject empty, like the branch, if git's output is not there
     * @param entry the command's number in the view
     */
    public record Committed(String id, String subject, String branch, Instant time, int entry) {
        Turn.Made asMade() {
            return new Turn.Made(id, subject.hashCode(), time);
        }
    }

    /** {@code stretch} are entries of the session. Pull requests that the client linked to it count wherever that was. */
    public static Delivery read(View view, Session session, int[] stretch) throws IOException {
        List<Committed> commits = new ArrayList<>();
        SequencedMap<String, PullRequest> requests = new LinkedHashMap<>();
        for (int source : stretch.length == 0 ? List.<Integer>of() : session.sources()) {
            for (String address : view.catalog().sources().get(source).summary().pullRequests()) {
                if (ADDRESS.matcher(address).matches()) {
                    requests.put(
                            address,
                            PullRequest.of(address, session.started(), stretch[stretch.length - 1], null, null));
                }
            }
        }
        View.Loader loader = view.loader();
        int earlier = 0;
        for (int number : stretch) {
            Entry entry = view.entries().isCommand(number) ? loader.load(number) : null;
            if (entry != null && entry.body() instanceof Body.Command command) {
                commits.addAll(commitsOf(command, entry.time(), number));
                List<String> opened = openedBy(command);
                for (String address : opened) {
                    // Of several that are opened at once, nothing tells which has the last commit.
                    Committed tip = opened.size() == 1 && commits.size() > earlier ? commits.getLast() : null;
                    requests.putLast(
                            address, PullRequest.of(address, entry.time(), number, tip, ownBranch(command, entry)));
                }
                earlier = opened.isEmpty() ? earlier : commits.size();
                mergedBy(command, List.copyOf(requests.values()))
                        .ifPresent(request -> requests.put(request.address(), request.mergedAt(entry.time())));
            }
        }
        return new Delivery(commits, List.copyOf(requests.values()));
    }

    /** The same, with what the repository in that work tree shows of the pull requests. */
    public Delivery checkedIn(Path workTree) {
        if (pullRequests.stream().allMatch(PullRequest::isMerged)) {
            return this;
        }
        try (var git = new Git(workTree)) {
            var trunks = new Trunks(git, Checkout.of(workTree).project());
            List<PullRequest> checked = new ArrayList<>();
            for (PullRequest request : pullRequests) {
                checked.add(request.isMerged() ? request : trunks.judge(request));
            }
            return new Delivery(commits, checked);
        } catch (IOException | RuntimeException unreadable) {
            return this;
        }
    }

    /** Whether it is a branch that work is merged into. */
    public static boolean isTrunk(String branch) {
        return TRUNK.matcher(branch).matches();
    }

    /** One command line can make several. */
    public static List<Committed> commitsOf(Body.Command command, Instant time, int entry) {
        List<Committed> made = new ArrayList<>();
        if (command.line().contains("git") && COMMITS.matcher(command.line()).find()) {
            COMMITTED
                    .matcher(command.output())
                    .results()
                    .forEach(line -> made.add(new Committed(
                            line.group(2), line.group(3).strip(), line.group(1).split(" ", 2)[0], time, entry)));
        }
        String recorded = command.commit();
        if (recorded != null
                && COMMIT_ID.matcher(recorded).matches()
                && made.stream().noneMatch(each -> each.id().startsWith(recorded) || recorded.startsWith(each.id()))) {
            made.add(new Committed(recorded, "", "", time, entry));
        }
        return made;
    }

    static List<String> openedBy(Body.Command command) {
        return command.failed() || !OPENS.matcher(command.line()).find()
                ? List.of()
                : ADDRESS.matcher(command.output())
                        .results()
                        .map(MatchResult::group)
                        .distinct()
                        .toList();
    }

    /** Null if the command names a branch or a folder, which may be another than the conversation's. */
    private static @Nullable String ownBranch(Body.Command command, Entry entry) {
        return Stream.of("--head", " -H ", "--source-branch", "cd ").anyMatch(command.line()::contains)
                ? null
                : entry.branch();
    }

    private static Optional<PullRequest> mergedBy(Body.Command command, List<PullRequest> known) {
        Matcher merge = MERGES.matcher(command.line().strip());
        if (!Objects.equals(command.exitCode(), 0)
                || !merge.find()
                || DEFERS.matcher(command.line() + command.output()).find()) {
            return Optional.empty();
        }
        String named = requireNonNullElse(merge.group(1), "-");
        boolean unnamed =
                known.size() == 1 && named.startsWith("-") && !merge.group().matches(".* \\d+(?: .*)?");
        return known.stream()
                .filter(request -> unnamed
                        || named.equals(request.address())
                        || (merge.group() + " ").contains(" " + request.number() + " "))
                .findFirst();
    }
}
