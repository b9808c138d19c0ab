package dev.loci.project;

import static java.util.Objects.requireNonNullElse;

import dev.loci.home.Environment;
import dev.loci.model.LociException;
import dev.loci.model.Project;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The projects as the {@link ProjectRegister} knew them at one moment. Every name that it returns is a project's present one. */
public final class Projects {
    static final char QUALIFIER = '@';

    private final Map<String, String> renamed;
    private final List<ProjectFolder> sites;
    private final ProjectRegister.History history;
    private final Map<String, ProjectFolder> byFolder = new HashMap<>();
    private final Map<String, String> presentNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Projects(Map<String, String> renamed, List<ProjectFolder> sites, ProjectRegister.History history) {
        this.renamed = Collections.unmodifiableMap(new TreeMap<>(renamed));
        this.sites = List.copyOf(sites);
        this.history = history;
        for (ProjectFolder site : sites) {
            site.folders().forEach(folder -> byFolder.put(folder, site));
            presentNames.put(site.name(), site.name());
        }
        for (ProjectFolder site : sites) {
            site.aliases().forEach(alias -> presentNames.putIfAbsent(alias, site.name()));
        }
        renamed.values().forEach(name -> presentNames.putIfAbsent(name, name));
        presentNames.replaceAll((_, name) -> renamed.getOrDefault(name, name));
        presentNames.putAll(renamed);
    }

    /** The name that the project's folder is likely to have. */
    public static String folderName(String project) {
        String name = Project.shortName(project);
        return name.lastIndexOf(QUALIFIER) > 0 ? name.substring(0, name.lastIndexOf(QUALIFIER)) : name;
    }

    /** The project of the folder that a command runs in. */
    public String of(Path folder) {
        return wouldBe(WorkFolder.of(folder));
    }

    /** The project of a stored session. It looks at no folder. */
    public String of(@Nullable String folder, Project atCapture) {
        ProjectFolder site = folder == null || atCapture.basis() == Project.Basis.REMOTE ? null : byFolder.get(folder);
        return present(site == null ? atCapture.name() : site.name());
    }

    /** The project that work in that folder would belong to. */
    public String wouldBe(WorkFolder sighting) {
        return supposing(sighting).of(sighting.folder(), sighting.project());
    }

    /** All names of that project, its present one first. */
    public List<String> namesOf(WorkFolder sighting) {
        Projects all = supposing(sighting);
        return all.namesOf(all.of(sighting.folder(), sighting.project()));
    }

    /** What a project that once had that name is called now. */
    public String present(String name) {
        return presentNames.getOrDefault(name, name);
    }

    /** Whether both are names of one project, or of one wider wing. */
    public boolean areOne(String name, String other) {
        return present(name).equalsIgnoreCase(present(other));
    }

    public boolean knows(String name) {
        return presentNames.containsKey(name);
    }

    /** Its present name first. */
    public List<String> namesOf(String project) {
        Stream<String> former = presentNames.entrySet().stream()
                .filter(name -> name.getValue().equalsIgnoreCase(project)
                        && !name.getKey().equalsIgnoreCase(project))
                .map(Map.Entry::getKey);
        return Stream.concat(Stream.of(project), former).toList();
    }

    /** The {@link Checkout#top}s of the project's folders. */
    public List<String> topsOf(String project) {
        return sites.stream()
                .filter(site -> present(site.name()).equals(project))
                .map(ProjectFolder::top)
                .toList();
    }

    /** The {@link Checkout#key}s of the project's folders. */
    public Set<String> keysOf(String project) {
        return Stream.concat(
                        topsOf(project).stream(), namesOf(project).stream().map(name -> name.toLowerCase(Locale.ROOT)))
                .collect(Collectors.toSet());
    }

    /** The same for all folders in which a memory of that wing applies; {@link Checkout#isAmong} tells whether one is. */
    public Set<String> keysOf(Wing wing) {
        if (wing.isProject()) {
            return keysOf(present(wing.toString()));
        }
        Stream<String> known = presentNames.keySet().stream()
                .filter(name -> !wing.organisation().isEmpty() && wing.includes(Wing.ofProject(name)))
                .flatMap(name -> keysOf(present(name)).stream());
        return Stream.concat(known, Stream.of(wing.toString().toLowerCase(Locale.ROOT)))
                .collect(Collectors.toSet());
    }

    /**
     * The project that a scope means, which may hold nothing; null for all projects.
     *
     * @param others the names of projects that may have no folder, such as those that memories were imported for
     */
    public @Nullable String in(Scope scope, Environment environment, Supplier<Collection<String>> others) {
        return switch (scope) {
            case Scope.All _ -> null;
            case Scope.Current _ -> of(environment.projectFolder());
            case Scope.Named(String name) -> named(name.strip(), environment, others);
        };
    }

    /** What the project in that scope sees and owns. For all projects, it is seen from the current one. */
    public Viewpoint viewpoint(Scope scope, Environment environment, Supplier<Collection<String>> others) {
        Path folder = environment.projectFolder();
        Projects all = supposing(WorkFolder.of(folder));
        String current = all.of(folder);
        String project = requireNonNullElse(all.in(scope, environment, others), current);
        Optional<Path> checkout = Optional.of(WorkTree.of(folder).root()).filter(_ -> project.equals(current));
        List<String> names = all.namesOf(project);
        List<Wing> borrowed = Stream.concat(
                        names.stream().map(Project::shortName), checkout.flatMap(BuildFiles::nameIn).stream())
                .distinct()
                .filter(name -> names.stream().noneMatch(name::equalsIgnoreCase) && all.canOnlyMean(name, project))
                .map(Wing::ofProject)
                .toList();
        return new Viewpoint(names.stream().map(Wing::parse).toList(), borrowed, checkout, scope instanceof Scope.All);
    }

    /** A project's name, the part after its slash, its folder, or the end of its folder's path. */
    private String named(String typed, Environment environment, Supplier<Collection<String>> others) {
        if (typed.isEmpty()) {
            throw LociException.usage("The project's name is empty.");
        }
        if (knows(typed)) {
            return presentNames.containsValue(typed) ? typed : present(typed);
        }
        Optional<Path> folder = folderNamed(typed, environment);
        if (folder.isPresent()) {
            return of(folder.get());
        }
        Collection<String> stored = others.get();
        if (stored.contains(typed)) {
            return typed;
        }
        Set<String> matches = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(presentNames.keySet().stream(), stored.stream(), Stream.of(of(environment.projectFolder())))
                .flatMap(names -> names)
                .filter(name ->
                        name.equalsIgnoreCase(typed) || Project.shortName(name).equalsIgnoreCase(typed))
                .forEach(name -> matches.add(present(name)));
        if (matches.isEmpty()) {
            sites.stream()
                    .filter(site -> !site.hasRemote() && site.top().endsWith("/" + typed))
                    .forEach(site -> matches.add(present(site.name())));
        }
        if (matches.size() > 1) {
            throw LociException.usage("'%s' could be any of these projects: %s. Give the full name."
                    .formatted(typed, String.join(", ", matches)));
        }
        return matches.stream().findFirst().orElse(typed);
    }

    private static Optional<Path> folderNamed(String typed, Environment environment) {
        try {
            boolean path = Path.of(typed).isAbsolute() || typed.equals(".") || typed.startsWith("./");
            return Optional.of(environment.resolve(typed)).filter(folder -> path && Files.isDirectory(folder));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Whether memories under a bare name, as a palace's are, can be meant for no other project on this computer. */
    private boolean canOnlyMean(String bare, String project) {
        return !renamed.containsKey(bare)
                && sites.stream()
                        .filter(site -> site.hasRemote()
                                ? site.isCalled(bare)
                                        || Project.shortName(site.name()).equalsIgnoreCase(bare)
                                : site.isCalled(bare) && site.presence() != Checkout.Presence.ELSEWHERE)
                        .allMatch(site -> present(site.name()).equals(project));
    }

    /** Reading a first commit loads a git library, and matters only if the folder has a namesake. */
    private Projects supposing(WorkFolder sighting) {
        boolean hasNamesake = sighting.project().basis() == Project.Basis.REPOSITORY
                && sites.stream()
                        .anyMatch(site -> site.firstCommit() != null
                                && Project.shortName(site.top())
                                        .equalsIgnoreCase(sighting.project().name()));
        return with(List.of(sighting), hasNamesake ? history : _ -> Optional.empty());
    }

    /** With those folders named; this very object if that tells nothing new. */
    Projects with(Collection<WorkFolder> sightings, ProjectRegister.History commits) {
        List<WorkFolder> news =
                sightings.stream().distinct().filter(this::isNews).toList();
        if (news.isEmpty()) {
            return this;
        }
        var naming = new Naming(this, commits);
        news.forEach(naming::add);
        Projects after = naming.result();
        return Set.copyOf(after.sites).equals(Set.copyOf(sites)) ? this : after;
    }

    private boolean isNews(WorkFolder sighting) {
        ProjectFolder site = byFolder.get(sighting.folder());
        Project project = sighting.project();
        if (site == null || project.basis().compareTo(site.basis()) > 0) {
            return !project.equals(Project.UNKNOWN);
        }
        boolean awaitsFirstCommit = site.basis() == Project.Basis.REPOSITORY
                && site.presence() == Checkout.Presence.HERE
                && site.firstCommit() == null;
        return awaitsFirstCommit || (project.basis() == Project.Basis.REMOTE && !knows(project.name()));
    }

    /** Changes whenever a stored session's project may. */
    public long stamp() {
        return ((long) presentNames.hashCode() << 32)
                + sites.stream()
                        .mapToInt(site -> List.of(site.name(), site.folders()).hashCode())
                        .sum();
    }

    Map<String, String> renamed() {
        return renamed;
    }

    List<ProjectFolder> sites() {
        return sites;
    }
}
