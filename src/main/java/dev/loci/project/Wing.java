package dev.loci.project;

/**
 * Where a memory applies: one project, a whole organisation, or everywhere.
 *
 * @param organisation empty for everywhere, and for a project without a git remote
 * @param name the project's own name; empty for the two wider wings
 */
public record Wing(String organisation, String name) {
    public static final Wing EVERYWHERE = new Wing("", "");

    /** The wing of {@code org/name}, or of a name alone. */
    public static Wing ofProject(String project) {
        int slash = project.indexOf('/');
        boolean owned = slash > 0 && slash < project.length() - 1 && !project.startsWith(".");
        return owned ? new Wing(project.substring(0, slash), project.substring(slash + 1)) : new Wing("", project);
    }

    /** The reverse of {@link #toString}. */
    public static Wing parse(String text) {
        if (text.equals("*")) {
            return EVERYWHERE;
        }
        return text.endsWith("/*") ? new Wing(text.substring(0, text.length() - 2), "") : ofProject(text);
    }

    public boolean isProject() {
        return !name.isEmpty();
    }

    public Wing wholeOrganisation() {
        return new Wing(organisation, "");
    }

    public boolean isSameAs(Wing other) {
        return name.equalsIgnoreCase(other.name) && organisation.equalsIgnoreCase(other.organisation);
    }

    /** Whether all that the other wing covers is covered by this one too. */
    public boolean includes(Wing other) {
        return isProject()
                ? isSameAs(other)
                : organisation.isEmpty() || organisation.equalsIgnoreCase(other.organisation);
    }

    /** {@code acme/shop}, {@code shop}, {@code acme/*} or {@code *}. */
    @Override
    public String toString() {
        return (organisation.isEmpty() ? "" : organisation + "/") + (isProject() ? name : "*");
    }
}
