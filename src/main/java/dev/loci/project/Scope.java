package dev.loci.project;

/** Which projects a use case looks at. */
public sealed interface Scope {
    /** The project of the caller's folder. */
    record Current() implements Scope {}

    /** A project by its name, or by anything else that {@link Projects} can tell it by. */
    record Named(String name) implements Scope {}

    record All() implements Scope {}
}
