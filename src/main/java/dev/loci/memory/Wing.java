package dev.loci.memory;

/**
 * Where a memory applies: one project, a whole organisation, or everywhere.
 *
 * @param organisation empty for everywhere, and for a project without a git remote
 * @param name the project's own name; empty for the two wider wings
 */
public record Wing(String organisation, String name) {
    public static final Wing EVERYWHERE = new Wing("", "");

    public static final int ELSEWHERE = 3;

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

    /**
     * How far away a memory of this wing is for someone working in {@code viewer}: 0 for the project, 1 for its
     * organisation, 2 for everywhere, 3 for another project. A project known by its name alone, as palace wings are,
     * matches that name in any organisation.
     */
    public int distanceFrom(Wing viewer) {
        boolean sameOwner = organisation.equalsIgnoreCase(viewer.organisation);
        if (isProject()) {
            return name.equalsIgnoreCase(viewer.name) && (sameOwner || organisation.isEmpty()) ? 0 : ELSEWHERE;
        }
        return organisation.isEmpty() ? 2 : sameOwner ? 1 : ELSEWHERE;
    }

    public boolean appliesIn(Wing viewer) {
        return distanceFrom(viewer) < ELSEWHERE;
    }

    /** {@code acme/shop}, {@code shop}, {@code acme/*} or {@code *}. */
    @Override
    public String toString() {
        return (organisation.isEmpty() ? "" : organisation + "/") + (isProject() ? name : "*");
    }
}
