package dev.loci.model;

import java.util.Locale;

/**
 * A project's name and how sure we are of it.
 *
 * @param name {@code org/name} from a git remote, else the name of the repository or folder
 */
public record Project(String name, Basis basis) {
    /** Where the name came from, weakest first. */
    public enum Basis {
        FOLDER,
        REPOSITORY,
        REMOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** For conversations that do not say where they took place. */
    public static final Project UNKNOWN = new Project("unknown", Basis.FOLDER);

    /** The name without its organisation. */
    public static String shortName(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
