package dev.loci.share;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * A git repository that some projects' memories are shared through.
 *
 * @param projects the wings that may be sent there
 * @param base its commit that was last taken in or pushed; empty if there is none
 */
public record Remote(String url, List<String> projects, String base) {
    public Remote {
        requireNonNull(url, "a remote needs an address");
        requireNonNull(base, "a remote needs a base");
        projects = requireNonNull(projects, "a remote needs its projects").stream()
                .distinct()
                .sorted()
                .toList();
    }

    /** Without the credentials that an address can hold. */
    public String shownUrl() {
        return url.replaceFirst("(?<=^https?://)[^/@]*@|(?<=://)[^/@]*:[^/@]*@", "");
    }

    Remote at(String commit) {
        return new Remote(url, projects, commit);
    }

    Remote with(List<String> wings) {
        return new Remote(url, wings, base);
    }
}
