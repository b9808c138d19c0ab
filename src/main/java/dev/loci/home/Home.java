package dev.loci.home;

import dev.loci.disk.OwnerOnly;
import java.io.IOException;
import java.nio.file.Path;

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

    public Path settings() {
        return root.resolve("settings.json");
    }

    public Path inbox() {
        return state().resolve("inbox");
    }

    public Path log() {
        return state().resolve("loci.log");
    }

    /** Exists while the write lock's holder is at work, and after one that died. */
    public Path writing() {
        return state().resolve("writing");
    }

    public Path lock(String name) {
        return state().resolve("locks").resolve(name + ".lock");
    }
}
