package dev.loci.setup;

/** Something that is wrong, and what the user can do about it. Its JSON is a promise to scripts. */
public record Problem(String problem, String remedy) {
    @Override
    public String toString() {
        return problem + " " + remedy;
    }
}
