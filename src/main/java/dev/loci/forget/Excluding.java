package dev.loci.forget;

import static java.util.Objects.requireNonNull;

import dev.loci.capture.Capture;
import dev.loci.home.Caller;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The projects and folders whose conversations are never captured. What is stored already stays. */
public final class Excluding {
    private final Vault vault;
    private final Capture capture;
    private final ProjectRegister register;

    Excluding(Vault vault, Capture capture, ProjectRegister register) {
        this.vault = vault;
        this.capture = capture;
        this.register = register;
    }

    /** A name that is exactly a known project's, or that project's folder, stands for that project alone. */
    public Exclusions named(Caller caller, List<String> typed, List<String> folders) throws IOException {
        Projects known = register.read();
        List<String> names = new ArrayList<>();
        for (String name : typed) {
            boolean folder = !known.knows(name) && (name.contains("/") || name.equals("."));
            names.add(folder ? requireNonNull(known.in(new Scope.Named(name), caller.environment(), List::of)) : name);
        }
        return new Exclusions(names, names.stream().filter(known::knows).toList(), folders, List.of());
    }

    public Exclusions current() throws IOException {
        return vault.exclusions();
    }

    public void change(Caller caller, UnaryOperator<Exclusions> change) throws IOException {
        capture.exclusively(caller.progress(), () -> vault.storeExclusions(change.apply(vault.exclusions())));
    }
}
