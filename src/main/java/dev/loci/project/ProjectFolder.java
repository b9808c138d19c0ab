package dev.loci.project;

import static java.util.Objects.requireNonNull;

import dev.loci.model.Project;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One repository or plain folder, and the project that it is.
 *
 * @param top see {@link Checkout#top}
 * @param aliases names that it had before, or that its memories may lie under
 * @param presence when it was last looked at
 * @param firstCommit tells a moved or cloned repository from an unrelated one of the same name
 * @param folders those of its conversations, as the clients spelled them
 */
record ProjectFolder(
        String top,
        String name,
        Project.Basis basis,
        List<String> aliases,
        Checkout.Presence presence,
        @Nullable String firstCommit,
        List<String> folders) {

    private static final Pattern USERS_HOME = Pattern.compile("(?i)(?:[a-z]:)?/(?:home|users)/[^/]+");

    ProjectFolder {
        requireNonNull(top, "a site needs its top folder");
        requireNonNull(name, "a site needs a name");
        requireNonNull(basis, "a site needs a basis");
        requireNonNull(presence, "a site needs a presence");
        aliases = List.copyOf(requireNonNull(aliases, "a site needs its aliases"));
        folders = List.copyOf(requireNonNull(folders, "a site needs its folders"));
    }

    boolean hasRemote() {
        return basis == Project.Basis.REMOTE;
    }

    boolean isCalled(String wanted) {
        return name.equalsIgnoreCase(wanted) || aliases.stream().anyMatch(wanted::equalsIgnoreCase);
    }

    /** As far as can be told: only one of them is here, or they lie in different users' homes. */
    boolean isOnAnotherComputerThan(ProjectFolder other) {
        if (presence != Checkout.Presence.ELSEWHERE || other.presence != Checkout.Presence.ELSEWHERE) {
            return presence == Checkout.Presence.ELSEWHERE || other.presence == Checkout.Presence.ELSEWHERE;
        }
        Matcher home = USERS_HOME.matcher(top);
        Matcher otherHome = USERS_HOME.matcher(other.top);
        return home.lookingAt() && otherHome.lookingAt() && !home.group().equalsIgnoreCase(otherHome.group());
    }

    boolean isAt(String other) {
        return FolderPaths.areSame(top, other);
    }

    boolean contains(String folder) {
        return folder.length() > top.length() && FolderPaths.isWithin(folder, top);
    }

    ProjectFolder withFolder(String folder) {
        List<String> all =
                Stream.concat(folders.stream(), Stream.of(folder)).distinct().toList();
        return new ProjectFolder(top, name, basis, aliases, presence, firstCommit, all);
    }

    ProjectFolder called(String newName, Project.Basis newBasis, List<String> newAliases) {
        return new ProjectFolder(top, newName, newBasis, newAliases, presence, firstCommit, folders);
    }
}
