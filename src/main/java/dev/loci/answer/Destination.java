package dev.loci.answer;

import org.jspecify.annotations.Nullable;

/**
 * Where text for the model ends up.
 *
 * @param passedOnTo the host to which the server hands it, if that is known
 */
public record Destination(Endpoint endpoint, @Nullable String passedOnTo) {
    boolean isThisComputer() {
        return passedOnTo == null && endpoint.isOnThisComputer();
    }

    /** What consent is kept under. Consent to a server does not cover where it passes text on to. */
    String key() {
        return passedOnTo == null ? endpoint.server() : endpoint.server() + " to " + passedOnTo;
    }

    /** Why the person is asked, as a clause. */
    public String warning() {
        return passedOnTo == null
                ? endpoint.server() + " is another computer"
                : "%s is not local: %s passes it on to %s".formatted(endpoint.model(), endpoint.server(), passedOnTo);
    }

    public String title() {
        return "the model at " + endpoint.server()
                + (passedOnTo == null ? "" : ", which is not local and runs at " + passedOnTo);
    }
}
