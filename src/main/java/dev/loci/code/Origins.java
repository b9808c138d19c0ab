package dev.loci.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.code.Origin.Committed;
import dev.loci.code.Origin.Evidence;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import dev.loci.project.WorkTree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the turns behind some code, for one question.
 *
 * <p>A commit leads to a session that recorded making it. Where that is missing, because the person committed or the commit was
 * squashed, it leads to the turns whose edits hold its lines.
 */
final class Origins {
    /** Fewer shared lines may be chance, unless they are most of an edit to the same file. */
    private static final int CONVINCING_LINES = 3;

    private static final int MOST_NAMESAKES = 5;

    private static final Pattern COMMIT_ID = Pattern.compile("[0-9a-f]{7,40}");

    /**
     * What was found, the most telling first.
     *
     * @param kind "file", "commit" or "pull_request"
     * @param commits those that were looked at, whether or not a conversation lies behind them
     */
    record Found(String kind, List<Committed> commits, List<Origin> origins) {}

    private record Step(Session session, Turn turn, List<CodeChange> changes) {
        boolean edited(Collection<String> paths) {
            return changes.stream().anyMatch(change -> !Collections.disjoint(change.paths(), paths));
        }

        /** Whether one edit wrote some of those lines and is mostly in the change, even if the rest of the turn's work is not. */
        boolean hasEditIn(CodeChange change, Focus focus) {
            Set<Integer> added = new HashSet<>(change.added());
            return edited(change.paths())
                    && turn.edits().stream()
                            .anyMatch(edit -> focus.isEditedBy(edit)
                                    && !Collections.disjoint(edit.added(), focus.lines())
                                    && 2 * Lines.within(edit.added(), added).size()
                                            >= edit.added().size());
        }

        int wrote(Set<Integer> lines) {
            return changes.stream()
                    .mapToInt(change -> Lines.within(change.added(), lines).size())
                    .sum();
        }
    }

    private record Tie(
            Step step, Evidence evidence, @Nullable ProjectCommit commit, Focus focus) {
        Tie(Step step, Evidence evidence, @Nullable ProjectCommit commit) {
            this(step, evidence, commit, Focus.NONE);
        }
    }

    private final View view;
    private final Target asked;
    private final @Nullable Path root;
    private final boolean inRepository;
    private final List<Session> sessions;
    private final String project;
    /** The latest first. */
    private final List<Step> steps = new ArrayList<>();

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
        for (Session session : sessions) {
            for (Turn turn : turns.of(view, session)) {
                steps.add(new Step(
                        session,
                        turn,
                        session.project().equals(project)
                                ? Places.changes(session, turn, root)
                                : Places.changesFromOutside(turn, project)));
            }
        }
        steps.sort(Comparator.comparing((Step step) -> step.turn().time()).reversed());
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
        String path = pathOf(git, typed);
        var target = new Target.InFile(
                typed.name(), root == null ? typed.file() : root.resolve(path).normalize(), typed.from(), typed.to());
        Set<String> names = new HashSet<>(Set.of(path));
        if (root != null && (!target.isWhole() || Files.exists(target.file()))) {
            byte[] content = read(target);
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
                blamed(
                        part,
                        git == null || commit == null
                                ? CodeChange.between(
                                        List.of(path), Set.of(), Lines.of(new String(content, UTF_8).lines()))
                                : CodeChange.between(
                                        List.of(part.path()),
                                        git.lines(commit.parent(), List.of(part.path())),
                                        git.lines(commit.id(), List.of(part.path()))));
            }
        }
        if (target.isWhole()) {
            steps.stream()
                    .filter(step -> step.edited(names))
                    .forEach(step -> ties.add(new Tie(step, Evidence.FILE, null, new Focus(names, Set.of()))));
        }
        return "file";
    }

    /** From the top of the work tree. A name that leads nowhere as it stands may be the end of one file's path. */
    private String pathOf(@Nullable Git git, Target.InFile target) throws IOException {
        String path = (root == null ? target.file() : root.relativize(target.file()))
                .toString()
                .replace('\\', '/');
        if (root != null && Files.exists(target.file())) {
            return path;
        }
        String end = target.name().replace('\\', '/');
        var found = new TreeSet<>(git == null ? List.<String>of() : git.filesEndingIn(end));
        steps.stream()
                .flatMap(step -> step.changes().stream())
                .flatMap(change -> change.paths().stream())
                .filter(edited -> edited.equals(path) || ("/" + edited).endsWith("/" + end))
                .forEach(found::add);
        List<String> present = found.stream()
                .filter(each -> root != null && new File(root.toFile(), each).exists())
                .toList();
        List<String> meant = !present.isEmpty() ? present : found.contains(path) ? List.of(path) : List.copyOf(found);
        if (meant.size() > 1) {
            throw LociException.usage("%d files are called %s. Name one, such as %s."
                    .formatted(
                            meant.size(),
                            end,
                            String.join(" or ", meant.subList(0, Math.min(meant.size(), MOST_NAMESAKES)))));
        }
        return meant.isEmpty() ? path : meant.getFirst();
    }

    private static byte[] read(Target.InFile target) throws IOException {
        if (!Files.isRegularFile(target.file())) {
            throw Files.exists(target.file())
                    ? LociException.usage("%s is not a file. Name one file.".formatted(target.file()))
                    : LociException.notFound("There is no file %s.".formatted(target.file()));
        }
        if (Files.size(target.file()) > Git.LARGEST_FILE) {
            throw LociException.usage("%s is larger than %d MiB, the most that is traced."
                    .formatted(target.file(), Git.LARGEST_FILE >> 20));
        }
        return Files.readAllBytes(target.file());
    }

    /** Of all that lies behind the commit, the turns that wrote these very lines. */
    private void blamed(Git.Blamed part, CodeChange change) {
        ProjectCommit commit = part.commit();
        Stream.ofNullable(commit).forEach(commits::add);
        Set<Integer> lines = Lines.of(part.lines().stream());
        boolean tooShortToTell = lines.isEmpty();
        List<Tie> behind = behind(commit, List.of(change));
        int known = ties.size();
        for (Tie tie : behind) {
            if (tie.step().wrote(lines) > 0) {
                ties.add(
                        new Tie(tie.step(), tie.evidence(), commit, new Focus(Set.of(part.path()), Set.copyOf(lines))));
                // A line goes to the last turn that wrote it.
                tie.step().changes().forEach(written -> written.added().forEach(lines::remove));
            }
        }
        var left = new Focus(Set.of(part.path()), lines);
        for (Step step : steps) {
            if (isBefore(step, commit) && step.hasEditIn(change, left)) {
                ties.add(new Tie(step, Evidence.LINES, commit, new Focus(left.paths(), Set.copyOf(lines))));
                step.turn().edits().forEach(written -> written.added().forEach(lines::remove));
            }
        }
        if (ties.size() == known) {
            List<Tie> possible = behind.stream()
                    .filter(tie -> tie.evidence() != Evidence.LINES || tooShortToTell)
                    .toList();
            possible.stream()
                    .filter(tie -> tie.step().edited(change.paths()))
                    .findFirst()
                    .or(() -> possible.stream().findFirst())
                    .map(tie -> new Tie(
                            tie.step(), tie.evidence() == Evidence.LINES ? Evidence.FILE : tie.evidence(), commit))
                    .ifPresent(ties::add);
        }
    }

    private String revision(@Nullable Git git, Target.Revision target) throws IOException {
        Optional<ProjectCommit> commit = git == null ? Optional.empty() : git.find(target.name());
        if (git != null && commit.isPresent()) {
            commit(git, commit.get());
            return "commit";
        }
        String id = target.name().toLowerCase(Locale.ROOT);
        if (COMMIT_ID.matcher(id).matches()) {
            steps.stream()
                    .filter(step -> step.turn().commits().stream()
                            .anyMatch(made -> made.id().startsWith(id) || id.startsWith(made.id())))
                    .forEach(step -> leadingTo(step).forEach(each -> ties.add(new Tie(each, Evidence.COMMIT, null))));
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
            behind(each, changes).stream()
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
            List<Step> own = steps.stream()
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

    /** The turns behind those changes of a commit, or of the work tree if it is null. */
    private List<Tie> behind(@Nullable ProjectCommit commit, List<CodeChange> changes) {
        List<Tie> found = new ArrayList<>();
        List<String> paths =
                changes.stream().flatMap(change -> change.paths().stream()).toList();
        for (Step step : steps) {
            for (Turn.Made made : step.turn().commits()) {
                if (commit != null && (made.is(commit) || made.wasRewrittenAs(commit))) {
                    leadingTo(step).stream()
                            .filter(each -> each.edited(paths) || each.equals(step))
                            .forEach(each -> found.add(
                                    new Tie(each, made.is(commit) ? Evidence.COMMIT : Evidence.REWRITTEN, commit)));
                }
            }
        }
        for (CodeChange change : changes) {
            Set<Integer> added = new HashSet<>(change.added());
            Set<Integer> removed = new HashSet<>(change.removed());
            steps.stream()
                    .filter(step -> isBefore(step, commit)
                            && step.changes().stream().anyMatch(edit -> holds(edit, change.paths(), added, removed)))
                    .forEach(step -> found.add(new Tie(step, Evidence.LINES, commit)));
        }
        return found;
    }

    private static boolean isBefore(Step step, @Nullable ProjectCommit commit) {
        return commit == null || step.turn().time().isBefore(commit.committed().plus(Tracer.CLOCK_LEEWAY));
    }

    private static boolean holds(CodeChange edit, List<String> paths, Set<Integer> added, Set<Integer> removed) {
        List<Integer> own = edit.added().isEmpty() ? edit.removed() : edit.added();
        int shared = Lines.within(own, edit.added().isEmpty() ? removed : added).size();
        boolean most = shared > 0 && 2 * shared >= own.size();
        return Collections.disjoint(edit.paths(), paths)
                ? most && shared >= CONVINCING_LINES
                : most || shared >= CONVINCING_LINES;
    }

    /** The session's turns since its previous commit, up to the one that commits: "commit it" alone explains nothing. */
    private List<Step> leadingTo(Step committing) {
        List<Step> earlier = steps.stream()
                .filter(step -> step.session().equals(committing.session())
                        && step.turn().first() < committing.turn().first())
                .takeWhile(step -> step.turn().commits().isEmpty())
                .toList();
        return (committing.changes().isEmpty()
                        ? Stream.concat(earlier.stream(), Stream.of(committing))
                        : Stream.concat(Stream.of(committing), earlier.stream()))
                .toList();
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
