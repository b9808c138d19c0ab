package dev.loci.clients;

import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** How one client is told to run Loci's hook, and what can keep it from doing so. */
public interface HookSettings {
    /**
     * An occasion to run the hook. Clients that ask for approval ask again when any of this changes, so new events are
     * added to the end of a client's list and the old ones are left alone.
     *
     * @param matcher narrows the event to some tools or sources; empty for all
     */
    record Event(String name, String matcher, int timeoutSeconds) {}

    /** The shell that reads a hook's command line. */
    enum Shell {
        POSIX,
        POWERSHELL
    }

    ClientId id();

    Path file(Path clientHome);

    List<Event> events();

    default Shell shell(Environment.Platform platform) {
        return platform == Environment.Platform.WINDOWS ? Shell.POWERSHELL : Shell.POSIX;
    }

    /** The value of a hook's {@code timeout}. */
    default int timeout(Event event) {
        return event.timeoutSeconds();
    }

    /** Whether a hook has to say that it is for PowerShell. */
    default boolean namesItsShell() {
        return false;
    }

    default boolean allowsComments() {
        return false;
    }

    /** Whether the file is there for Loci's hooks alone, and goes when they do. */
    default boolean isOwnFile() {
        return false;
    }

    /** Whether the user approves each hook, and the client remembers that by the hook's position in the file. */
    default boolean approvesByPosition() {
        return false;
    }

    /** What in these settings makes the client ignore their hooks, as a clause that also gives the remedy. */
    default Optional<String> obstacle(JsonNode settings, boolean byteOrderMark) {
        return settings.path("disableAllHooks").asBoolean(false)
                ? Optional.of("\"disableAllHooks\" is true; remove it")
                : Optional.empty();
    }

    /** Whether the client will run the installed hooks, which are those whose command line passes the test. */
    default Trust trust(Environment environment, Path clientHome, Predicate<String> ours) {
        return new Trust.Trusted();
    }
}
