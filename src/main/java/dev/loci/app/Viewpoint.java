package dev.loci.app;

import dev.loci.home.Checkout;
import dev.loci.home.Environment;
import dev.loci.memory.Memory;
import dev.loci.memory.Wing;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The wings whose memories count for someone, nearest first.
 *
 * @param home where a new memory goes
 * @param names every name that the project goes by: its own, its manifest's, and those it had before a renaming
 * @param checkout the project's folder, if the caller is in it
 * @param everything whether other projects count too
 */
public record Viewpoint(Wing home, List<Wing> names, Optional<Path> checkout, boolean everything) {
    static Viewpoint of(
            Scope scope, Environment environment, Map<String, String> renamings, Supplier<List<Memory>> stored)
            throws IOException {
        Checkout checkout = Checkout.of(environment);
        List<String> here = checkout.names();
        Viewpoint current = named(here, renamings, Optional.of(checkout.folder()), scope instanceof Scope.All);
        if (!(scope instanceof Scope.Named(String name))) {
            return current;
        }
        if (name.isBlank()) {
            throw LociException.usage("The project's name is empty.");
        }
        String full = fullName(
                name.strip(),
                Stream.concat(Stream.of(current.home), stored.get().stream().map(Memory::wing)));
        return current.home.toString().equals(full)
                ? current
                : named(List.of(full), renamings, Optional.empty(), false);
    }

    /** 0 for the project, 1 for its organisation, 2 for everywhere and 3 for another project. */
    public int distance(Memory memory) {
        int nearest = memory.wing().distanceFrom(home);
        for (int at = 1; at < names.size(); at++) {
            nearest = Math.min(nearest, memory.wing().distanceFrom(names.get(at)));
        }
        return nearest;
    }

    public boolean sees(Memory memory) {
        return everything || distance(memory) < Wing.ELSEWHERE;
    }

    private static Viewpoint named(
            List<String> given, Map<String, String> renamings, Optional<Path> checkout, boolean everything) {
        String now = renamings.getOrDefault(given.getFirst(), given.getFirst());
        Stream<String> former = renamings.entrySet().stream()
                .filter(renaming -> renaming.getValue().equals(now))
                .map(Map.Entry::getKey);
        List<Wing> names = Stream.of(Stream.of(now), given.stream(), former)
                .flatMap(all -> all)
                .distinct()
                .map(Wing::parse)
                .toList();
        return new Viewpoint(names.getFirst(), names, checkout, everything);
    }

    private static String fullName(String name, Stream<Wing> known) {
        List<Wing> fitting = known.filter(wing -> wing.name().equalsIgnoreCase(name))
                .distinct()
                .toList();
        List<String> owned = fitting.stream()
                .filter(wing -> !wing.organisation().isEmpty())
                .map(Wing::toString)
                .sorted()
                .toList();
        if (owned.size() > 1 && owned.size() == fitting.size()) {
            throw LociException.usage("'%s' could be any of these projects: %s. Give the full name."
                    .formatted(name, String.join(", ", owned)));
        }
        return owned.size() == 1 ? owned.getFirst() : name;
    }
}
