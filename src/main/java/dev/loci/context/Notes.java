package dev.loci.context;

import dev.loci.injection.Item;
import dev.loci.memory.Backing;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Evidence;
import dev.loci.memory.Memory;
import dev.loci.memory.ProjectCode;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.remember.Citing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Which memories an agent may be told unasked, and in which words. */
final class Notes {
    private final Situation situation;
    private final MemoryAccess.Look look;
    private final Optional<ProjectCode> code;
    private final Set<String> overtaken = new HashSet<>();

    /** {@code folder} is the project's, if its code can be looked at. */
    Notes(Situation situation, MemoryAccess.Look look, Optional<Path> folder) throws IOException {
        this.situation = situation;
        this.look = look;
        this.code = folder.filter(Files::isDirectory).map(ProjectCode::new);
        if (situation.project() != null
                && look.snapshot().memories().stream()
                        .anyMatch(memory -> !memory.cited().isEmpty())) {
            overtaken.addAll(situation.ledgers().of(situation.project()).overtakenMemories());
        }
    }

    /** For a brief, which has no question to go by. */
    boolean isWorthTelling(Memory memory) {
        return memory.isVouchedFor() && mayAnswer(memory);
    }

    /** What nobody vouches for may still answer a question, under its label, but never as a rule. */
    boolean mayAnswer(Memory memory) {
        return look.sees(memory)
                && (memory.isVouchedFor() || !memory.kind().binds())
                && !overtaken.contains(memory.id())
                && look.snapshot().holds(memory, look.time());
    }

    /** {@code says} is the part of its text to give. */
    Item item(Memory memory, String says) throws IOException {
        List<String> changes = new ArrayList<>();
        String words = "";
        if (memory.backing() == Backing.PERSON_QUOTED || !filesOf(memory).isEmpty()) {
            JsonNode front = look.store().openClean(memory).front();
            for (CodeRef place : filesOf(memory).isEmpty() ? List.<CodeRef>of() : CodeRef.in(front)) {
                code.orElseThrow().changeOf(place).ifPresent(changes::add);
            }
            if (memory.backing() == Backing.PERSON_QUOTED) {
                words = Citing.quoted(situation.view(), Evidence.in(front).getLast());
            }
        }
        return situation.items().of(memory, says, words, changes);
    }

    /** The files whose state its item depends on. A memory of several projects is not about this one's. */
    List<Path> filesOf(Memory memory) {
        return code.isEmpty() || !memory.wing().isProject()
                ? List.of()
                : memory.codeFiles().stream()
                        .flatMap(file -> code.get().pathOf(file).stream())
                        .toList();
    }
}
