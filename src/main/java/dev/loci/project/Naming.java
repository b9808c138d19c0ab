package dev.loci.project;

import dev.loci.model.Project;
import dev.loci.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives new folders their projects' names. A name that has been given is never given to another project, since memories lie
 * under it.
 *
 * <p>A remote names its project outright. Without one, two folders of the same name are one project only if they began with the
 * same commit, or if they are on different computers, where the name is all there is to go by. Otherwise the later one gets its parent's
 * name added: {@code app@hobby}.
 */
final class Naming {
    private final List<ProjectFolder> sites;
    private final Map<String, String> renamed;
    private final ProjectRegister.History history;

    /** Names that the person merged or renamed before their folders were noted. Those all follow. */
    private final Set<String> mergedByName;

    Naming(Projects known, ProjectRegister.History history) {
        this.sites = new ArrayList<>(known.sites());
        this.renamed = new TreeMap<>(known.renamed());
        this.history = history;
        this.mergedByName = renamed.keySet().stream()
                .filter(name -> holders(name).isEmpty())
                .collect(Collectors.toSet());
    }

    Projects result() {
        return new Projects(renamed, sites, history);
    }

    void add(WorkFolder sighting) {
        Checkout checkout = checkoutOf(sighting);
        boolean remote = checkout.hasRemote();
        List<ProjectFolder> there =
                sites.stream().filter(site -> site.isAt(checkout.top())).toList();
        Optional<ProjectFolder> same = there.reversed().stream()
                .filter(site -> !remote
                        || !site.hasRemote()
                        || site.name().equalsIgnoreCase(checkout.project().name()))
                .findFirst()
                .or(() -> around(checkout));
        ProjectFolder site = same.isPresent() ? updated(same.get(), checkout) : created(checkout);
        same.ifPresent(sites::remove);
        sites.add(site.withFolder(sighting.folder()));
        if (site.basis() != Project.Basis.FOLDER) {
            sites.replaceAll(inner -> isLost(inner.basis(), inner.presence()) && site.contains(inner.top())
                    ? inner.called(site.name(), inner.basis(), List.of())
                    : inner);
        }
    }

    /** What the folder says now, unless the sighting knows better. */
    private static Checkout checkoutOf(WorkFolder sighting) {
        Checkout now = Checkout.of(sighting.folder(), null);
        Project then = sighting.project();
        if (now.presence() == Checkout.Presence.HERE) {
            if (then.basis() != Project.Basis.REMOTE) {
                return now;
            }
            boolean other = now.hasRemote() && !now.project().name().equalsIgnoreCase(then.name());
            return new Checkout(now.top(), then, other ? Checkout.Presence.DELETED : now.presence());
        }
        int named = (now.top() + "/").lastIndexOf("/" + then.name() + "/");
        return new Checkout(
                named < 0
                        ? now.top()
                        : now.top().substring(0, named + 1 + then.name().length()),
                then,
                now.presence());
    }

    /** The known repository that a folder which is gone lay in, or was a worktree of. */
    private Optional<ProjectFolder> around(Checkout gone) {
        Project project = gone.project();
        if (isLost(project.basis(), gone.presence())) {
            return sites.stream()
                    .filter(site -> site.basis() != Project.Basis.FOLDER && site.contains(gone.top()))
                    .max(Comparator.comparingInt(site -> site.top().length()));
        }
        boolean worktree =
                project.basis() == Project.Basis.REPOSITORY && !gone.top().endsWith("/" + project.name());
        return worktree && gone.presence() != Checkout.Presence.HERE
                ? holders(project.name()).stream().findFirst()
                : Optional.empty();
    }

    private static boolean isLost(Project.Basis basis, Checkout.Presence presence) {
        return basis == Project.Basis.FOLDER && presence != Checkout.Presence.HERE;
    }

    private ProjectFolder updated(ProjectFolder site, Checkout checkout) {
        Project project = checkout.project();
        ProjectFolder now = checkout.presence() != Checkout.Presence.HERE
                ? site
                : new ProjectFolder(
                        site.top(),
                        site.name(),
                        site.basis(),
                        site.aliases(),
                        checkout.presence(),
                        site.firstCommit() == null ? firstCommit(checkout) : site.firstCommit(),
                        site.folders());
        if (project.basis().compareTo(site.basis()) <= 0) {
            return now;
        }
        if (!checkout.hasRemote()) {
            return now.called(site.name(), project.basis(), site.aliases());
        }
        String name = spelledAsKnown(project.name());
        if (holders(site.name()).stream().anyMatch(ProjectFolder::hasRemote)) {
            return now.called(name, project.basis(), List.of());
        }
        if (renamed.containsKey(site.name()) && holders(name).isEmpty() && !name.equals(renamed.get(site.name()))) {
            renamed.putIfAbsent(name, renamed.get(site.name()));
        }
        return now.called(
                name,
                project.basis(),
                Stream.concat(Stream.of(site.name()), site.aliases().stream()).toList());
    }

    private ProjectFolder created(Checkout checkout) {
        Project project = checkout.project();
        var site = new ProjectFolder(
                checkout.top(),
                project.name(),
                project.basis(),
                List.of(),
                checkout.presence(),
                firstCommit(checkout),
                List.of());
        if (checkout.hasRemote() || mergedByName.contains(project.name())) {
            return site.called(spelledAsKnown(project.name()), project.basis(), List.of());
        }
        Optional<String> built = checkout.presence() == Checkout.Presence.HERE
                ? BuildFiles.nameIn(Path.of(checkout.top()))
                : Optional.empty();
        List<String> wanted = Stream.concat(Stream.of(project.name()), built.stream())
                .distinct()
                .toList();
        List<String> names = project.basis() == Project.Basis.FOLDER ? wanted.reversed() : wanted;
        String name = nameOfKin(site, names).orElseGet(() -> freeName(names.getFirst(), checkout.top()));
        return site.called(
                name,
                project.basis(),
                names.stream()
                        .filter(alias -> !alias.equalsIgnoreCase(name) && isFree(alias))
                        .toList());
    }

    private Optional<String> nameOfKin(ProjectFolder site, List<String> names) {
        Optional<String> sameRepository = sites.stream()
                .filter(other -> site.firstCommit() != null
                        && site.firstCommit().equals(other.firstCommit())
                        && Project.shortName(other.top()).equalsIgnoreCase(Project.shortName(site.top())))
                .map(ProjectFolder::name)
                .findFirst();
        return sameRepository.or(() -> names.stream()
                .map(this::holders)
                .filter(holders -> !holders.isEmpty() && holders.stream().allMatch(site::isOnAnotherComputerThan))
                .map(holders -> holders.getFirst().name())
                .findFirst());
    }

    private String freeName(String name, String top) {
        String parent = Project.shortName(top.substring(0, Math.max(0, top.lastIndexOf('/'))));
        String qualified = name + Projects.QUALIFIER + Texts.start(parent, 40);
        String candidate = isFree(name) ? name : qualified;
        for (int number = 2; !isFree(candidate); number++) {
            candidate = qualified + "-" + number;
        }
        return candidate;
    }

    private boolean isFree(String name) {
        return holders(name).isEmpty() && !renamed.containsKey(name) && !renamed.containsValue(name);
    }

    private List<ProjectFolder> holders(String name) {
        return sites.stream().filter(site -> site.isCalled(name)).toList();
    }

    /** Hosts ignore the case of a repository's name. */
    private String spelledAsKnown(String name) {
        return sites.stream()
                .map(ProjectFolder::name)
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElse(name);
    }

    private @Nullable String firstCommit(Checkout checkout) {
        return checkout.presence() == Checkout.Presence.HERE
                        && checkout.project().basis() != Project.Basis.FOLDER
                ? history.firstCommit(Path.of(checkout.top())).orElse(null)
                : null;
    }
}
