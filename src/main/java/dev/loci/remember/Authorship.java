package dev.loci.remember;

import dev.loci.home.Caller;
import dev.loci.memory.Backing;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.edit.Change;
import dev.loci.model.LociException;
import java.util.List;
import java.util.stream.Stream;

/** What an agent may say in a memory. Only the person's word makes a rule, or ends one. */
final class Authorship {
    private Authorship() {}

    /** The changes of a new memory, marked as an agent's if one is calling. */
    static List<Change> signed(Caller caller, List<Change> changes) {
        return Stream.concat(
                        caller.agent().stream().map(agent -> new Change.Source(Backing.BY_AGENT, agent)),
                        changes.stream())
                .toList();
    }

    /** The changes of an old one. What an agent rewords is the agent's, and needs its evidence anew. */
    static List<Change> ofEdit(Caller caller, Memory memory, List<Change> changes) {
        if (caller.agent().isEmpty()) {
            // Evidence that the person adds takes nothing from their confirmation.
            List<Change> own = changes.stream()
                    .filter(change -> !(change instanceof Change.Backed) || memory.backing() != Backing.PERSON)
                    .toList();
            boolean vouches = changes.stream()
                            .anyMatch(change ->
                                    change instanceof Change.Text || change.equals(new Change.Unreviewed(false)))
                    && changes.stream().noneMatch(Change.Source.class::isInstance);
            return vouches
                    ? Stream.concat(own.stream(), Stream.of(new Change.Backed(Backing.PERSON)))
                            .toList()
                    : own;
        }
        if (changes.contains(new Change.Unreviewed(false))) {
            throw LociException.usage("Only the user confirms a memory, in a terminal of their own or in `loci open`.");
        }
        boolean rewords = changes.stream()
                .anyMatch(change -> change instanceof Change.Text
                        || change instanceof Change.Title
                        || (change instanceof Change.OfKind(Kind kind)
                                && kind.binds()
                                && !memory.kind().binds()));
        if (!rewords) {
            return changes.stream()
                    .filter(change -> !(change instanceof Change.Backed) || memory.backing() != Backing.PERSON)
                    .toList();
        }
        if (isRule(memory) && !changes.contains(new Change.Backed(Backing.PERSON_QUOTED))) {
            throw takesThePersonsWord(memory);
        }
        return signed(
                caller,
                Stream.concat(Stream.of(new Change.Backed(Backing.NONE)), changes.stream())
                        .toList());
    }

    /** Whether a kind that was only inferred would make a rule of what the agent merely found. */
    static boolean overstates(Memory draft, List<Change> changes) {
        return draft.backing() == Backing.WORK_QUOTED
                && (draft.kind().binds() || draft.kind() == Kind.PATTERN)
                && changes.stream()
                        .noneMatch(change -> change instanceof Change.OfKind
                                || change instanceof Change.InNamespace
                                || (change instanceof Change.Relate(Link link)
                                        && link.type().equals(Link.SUPERSEDES)));
    }

    /** Ending a rule ends its guard, which only the person turns off. */
    static Memory checkEnding(boolean byAgent, Memory memory) {
        if (byAgent && memory.is(Memory.Mark.GUARDED)) {
            throw LociException.usage(
                    "%s has a guard, so only the user can end it. Nothing was changed.".formatted(memory.briefId()));
        }
        return memory;
    }

    /** Refuses an agent's memory that would end a rule of the person's without their words. */
    static void checkSuccession(Memory memory, Snapshot snapshot) {
        for (Link link : memory.links()) {
            Memory old = link.type().equals(Link.SUPERSEDES)
                    ? snapshot.target(memory, link).orElse(null)
                    : null;
            if (old != null
                    && isRule(checkEnding(memory.backing() != Backing.PERSON, old))
                    && !memory.backing().supports(old.kind())) {
                throw takesThePersonsWord(old);
            }
        }
    }

    static LociException notThePersonsWords(Kind kind) {
        return LociException.usage(
                "Those words are an agent's or a tool's, and only the user's own can back a %s. Quote the user, or save it as a discovery or dead_end. Nothing was stored."
                        .formatted(kind));
    }

    private static boolean isRule(Memory memory) {
        return memory.kind().binds() && memory.isVouchedFor();
    }

    private static LociException takesThePersonsWord(Memory rule) {
        return LociException.usage(
                "%s is the user's %s, so changing it takes a quote of their words. Nothing was stored."
                        .formatted(rule.briefId(), rule.kind()));
    }
}
