package dev.loci.blackboard;

import dev.loci.home.Caller;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.project.Scope;
import java.io.IOException;

/** Finds a project's blackboard. */
public final class Blackboards {
    private final MemoryAccess access;

    public Blackboards(MemoryAccess access) {
        this.access = access;
    }

    public Blackboard toRead(Caller caller, Scope scope) throws IOException {
        return of(access.look(caller, scope, null));
    }

    /** This also settles the project's name. */
    public Blackboard toPostOn(Caller caller, Scope scope) throws IOException {
        return of(access.claim(caller, scope, access.look(caller, scope, null)));
    }

    private static Blackboard of(MemoryAccess.Look look) {
        return new Blackboard(look.store(), look.viewpoint().names());
    }
}
