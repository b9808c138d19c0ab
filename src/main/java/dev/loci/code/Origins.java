package dev.loci.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.code.Origin.Committed;
import dev.loci.code.Origin.Evidence;
import dev.loci.code.TurnTies.Step;
import dev.loci.code.TurnTies.Tie;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import dev.loci.project.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the turns behind a file, a commit or a pull request, for one question. */
final class Origins {
    private static final Pattern COMMIT_ID = Pattern.compile("[0-9a-f]{7,40}");

    /**
     * What was found, the most telling first.
     *
     * @param kind "file", "commit" or "pull_request"
     * @param commits those that were looked at, whether or not a conversation lies behind them
     */
    record Found(String kind, List<Committed> commits, List<Origin> origins) {}

    private final View view;
    private final Target asked;
    private final @Nullable Path root;
    private final boolean inRepository;
    private final List<Session> sessions;
    private final String project;
    private final TurnTies turnTies;

    private final List<ProjectCommit> commits = new ArrayList<>();
    private final List<Tie> ties = new ArrayList<>();

    /** {@code folder} is where the project is checked out. If there is no repository, only what the sessions recorded is used. */
    Origins(View view, Turns turns, String project, @Nullable Path folder, Target asked) throws IOException {
        this.view = view;
        this.project = project;
        this.asked = asked;
        Optional<Path> top = Optional.ofNullable(folder).flatMap(WorkTree::topOf);
        this.root = top.orElse(folder);
        this.inRepository = top.isPresent();
        String home = asked instanceof Target.PullRequest request
                ? requireNonNullElse(request.repository(), project)
                : project;
        // A conversation can start in another folder and still open a pull request here.
        this.sessions = view.catalog().sessions().stream()
                .filter(session -> session.project().equals(project)
                        || requests(session).anyMatch(address -> home.contains("/") && isIn(address, home)))
                .toList();
        this.turnTies = new TurnTies(view, turns, sessions, project, root);
    }

    Found find() throws IOException {
        try (Git git = inRepository && root != null ? new Git(root) : null) {
            String kind = switch (asked) {
                case Target.InFile lines -> file(git, lines);
                case Target.Revision revision -> revision(git, revision);
                case Target.PullRequest request -> pullRequest(git, request);
            };
            Set<Step> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            return new Found(
                    kind,
                    commits.stream().map(Committed::of).toList(),
                    ties.stream()
                            .filter(tie -> seen.add(tie.step()))
                            .map(this::origin)
                            .toList());
        }
    }

    private String file(@Nullable Git git, Target.InFile typed) throws IOException {
        if (root == null && !typed.isWhole()) {
            throw LociException.notFound(
                    "Lines cannot be traced, since %s is not checked out on this computer. Name the file alone, or ask from a clone."
                            .formatted(project));
        }
        String path = AskedFile.pathOf(typed, root, git, turnTies);
        var target = new Target.InFile(
                typed.name(), root == null ? typed.file() : root.resolve(path).normalize(), typed.from(), typed.to());
        Set<String> names = new HashSet<>(Set.of(path));
        if (root != null && (!target.isWhole() || Files.exists(target.file()))) {
            byte[] content = AskedFile.read(target);
            List<String> lines = new String(content, UTF_8)
                    .lines()
                    .skip(target.from() - 1L)
                    .limit(target.to() - target.from() + 1L)
                    .toList();
            if (lines.isEmpty() && !target.isWhole()) {
                throw LociException.usage("%s has no line %d.".formatted(target.file(), target.from()));
            }
            List<Git.Blamed> parts = new ArrayList<>(
                    git == null
                            ? List.of(new Git.Blamed(null, path, lines))
                            : git.blame(path, content, target.from(), target.to()));
            parts.sort(Comparator.comparingInt(part -> -part.lines().size()));
            for (Git.Blamed part : parts) {
                names.add(part.path());
                ProjectCommit commit = part.commit();
                Stream.ofNullable(commit).forEach(commits::add);
                ties.addAll(turnTies.behind(
                        part,
                        git == null || commit == null
                                ? CodeChange.between(
                                        List.of(path), Set.of(), Lines.of(new String(content, UTF_8).lines()))
                                : CodeChange.between(
                                        List.of(part.path()),
                                        git.lines(commit.parent(), List.of(part.path())),
                                        git.lines(commit.id(), List.of(part.path())))));
            }
        }
        if (target.isWhole()) {
            turnTies.steps()
                    .filter(step -> step.edited(names))
                    .forEach(step -> ties.add(new Tie(step, Evidence.FILE, null, new Focus(names, Set.of()))));
        }
        return "file";
    }

    private String revision(@Nullable Git git, Target.Revision target) throws IOException {
        Optional<ProjectCommit> commit = git == null ? Optional.empty() : git.find(target.name());
        if (git != null && commit.isPresent()) {
            commit(git, commit.get());
            return "commit";
        }
        String id = target.name().toLowerCase(Locale.ROOT);
        if (COMMIT_ID.matcher(id).matches()) {
            turnTies.steps()
                    .filter(step -> step.turn().commits().stream()
                            .anyMatch(made -> made.id().startsWith(id) || id.startsWith(made.id())))
                    .forEach(step ->
                            turnTies.leadingTo(step).forEach(each -> ties.add(new Tie(each, Evidence.COMMIT, null))));
            return "commit";
        }
        String kind = file(git, new Target.InFile(target.name(), target.file(), 1, Integer.MAX_VALUE));
        if (ties.isEmpty() && commits.isEmpty()) {
            throw LociException.notFound(
                    root == null
                            ? "No conversation edited a file '%s', and %s is not checked out on this computer."
                                    .formatted(target.name(), project)
                            : "'%s' is neither a file nor a commit in %s, and no conversation edited such a file."
                                    .formatted(target.name(), root));
        }
        return kind;
    }

    /** A merge stands for the commits that it brought. */
    private void commit(Git git, ProjectCommit commit) throws IOException {
        commits.add(commit);
        for (ProjectCommit each :
                commit.isMerge() ? git.log(commit.id(), commit.parent(), Instant.EPOCH) : List.of(commit)) {
            List<CodeChange> changes = each.isMerge() ? List.of() : git.changes(each);
            Set<Integer> lines =
                    changes.stream().flatMap(change -> change.added().stream()).collect(Collectors.toSet());
            turnTies.behind(each, changes).stream()
                    .sorted(Comparator.comparingInt(tie -> -tie.step().wrote(lines)))
                    .forEach(ties::add);
        }
    }

    private String pullRequest(@Nullable Git git, Target.PullRequest request) throws IOException {
        int number = request.number();
        String repository = request.repository();
        Optional<ProjectCommit> head = git == null ? Optional.empty() : git.find("HEAD");
        // Each repository counts its own pull requests.
        if (git != null
                && head.isPresent()
                && (repository == null || request.isAt(project) || git.hasRemote(repository))) {
            for (ProjectCommit commit : git.log(head.get().id(), null, Instant.EPOCH)) {
                if (commit.merges(number)) {
                    commit(git, commit);
                }
            }
        }
        // A fork has another owner, but the same name.
        Predicate<String> isIt = address -> address.endsWith("/" + number)
                && (repository != null
                        ? isIn(address, repository)
                        : !project.contains("/") || isIn(address, Projects.folderName(project)));
        for (Session session : sessions) {
            List<Step> own = turnTies.steps()
                    .filter(step -> step.session().equals(session))
                    .toList()
                    .reversed();
            List<Step> work = new ArrayList<>();
            boolean opened = false;
            for (Step step : own) {
                work.add(step);
                if (step.turn().pullRequests().stream().anyMatch(isIt)) {
                    work.forEach(each -> ties.add(new Tie(each, Evidence.PULL_REQUEST, null)));
                    opened = true;
                }
                if (!step.turn().pullRequests().isEmpty()) {
                    work.clear();
                }
            }
            if (!opened && session.messages() > 0 && requests(session).anyMatch(isIt)) {
                var whole = new Turn(0, session.started(), List.of(), List.of(), List.of(), List.of());
                (own.isEmpty() ? List.of(new Step(session, whole, List.of())) : own)
                        .forEach(each -> ties.add(new Tie(each, Evidence.PULL_REQUEST, null)));
            }
        }
        return "pull_request";
    }

    private static boolean isIn(String address, String repository) {
        return address.toLowerCase(Locale.ROOT).contains("/" + repository.toLowerCase(Locale.ROOT) + "/");
    }

    private Stream<String> requests(Session session) {
        return session.sources().stream()
                .flatMap(source -> view.catalog().sources().get(source).summary().pullRequests().stream());
    }

    private Origin origin(Tie tie) {
        Step step = tie.step();
        int[] conversation = view.conversation(step.session());
        return new Origin(
                step.session(),
                conversation[step.turn().first()],
                tie.evidence(),
                tie.commit() == null ? null : Committed.of(tie.commit()),
                step.changes().stream()
                        .flatMap(change -> change.paths().stream())
                        .distinct()
                        .toList(),
                tie.focus());
    }
}
