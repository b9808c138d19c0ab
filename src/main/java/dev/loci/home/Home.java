package dev.loci.home;

import dev.loci.disk.OwnerOnly;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that holds all of one person's Loci data, and the places in it. */
public record Home(Path root) {
    public static Home locate(Environment environment) {
        return new Home(environment
                .variable("LOCI_HOME")
                // No shell expands a variable that is set in a client's settings.
                .map(path -> path.startsWith("~/") ? environment.userHome() + path.substring(1) : path)
                .map(environment::resolve)
                .orElseGet(() -> environment.dataFolder().resolve("loci")));
    }

    /** Makes sure that the home exists and that only its owner can enter it. */
    public Home create() throws IOException {
        OwnerOnly.createFolder(root);
        OwnerOnly.restrict(root);
        return this;
    }

    public Path path(HomeFile file) {
        return root.resolve(file.path());
    }

    /** The declaration that covers the file. */
    public Optional<HomeFile> declarationOf(Path file) {
        return Stream.of(HomeFile.values())
                .filter(declared -> file.startsWith(path(declared)))
                .findFirst();
    }

    /** Originals and their readable pages. */
    public Path vault() {
        return root.resolve("vault");
    }

    /** What belongs to this computer alone. */
    public Path state() {
        return root.resolve("state");
    }

    /** What can be derived again. */
    public Path cache() {
        return root.resolve("cache");
    }

    public Path lock(String name) {
        return path(HomeFile.LOCKS).resolve(name + ".lock");
    }
}
