package dev.loci.recall;

import dev.loci.memory.Memory;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The memories that bear on a question, the best first. A file is opened only for those that are then quoted. */
public final class MatchingMemories {
    /** A memory with the words that bear on the question. */
    public record Noted(Memory memory, MifFile file, String quote, double coverage) {}

    private final MemoryAccess.Look look;
    private final MemorySearch search;
    private final List<MemorySearch.Match> matches;

    MatchingMemories(MemoryAccess.Look look, MemorySearch search, Predicate<Memory> wanted) {
        this.look = look;
        this.search = search;
        this.matches = search.find(wanted);
    }

    /** Near misses included. */
    public List<Noted> best(int most) throws IOException {
        return quoted(_ -> true, most);
    }

    /** One that lacks a name is no answer. One that lacks an ordinary word may be, unless nothing else knows that word either. */
    public List<Noted> answering(Predicate<String> isUnknown, int most) throws IOException {
        Map<String, Boolean> unknown = new HashMap<>();
        return quoted(
                match -> match.lacking().stream()
                        .noneMatch(word -> word.role() == WordRole.NAME
                                || unknown.computeIfAbsent(word.written(), isUnknown::test)),
                most);
    }

    MemoryHit hit(Noted note) throws IOException {
        return MemoryHit.of(look.info(note.memory()), note.file(), note.quote(), note.coverage());
    }

    private List<Noted> quoted(Predicate<MemorySearch.Match> wanted, int most) throws IOException {
        List<Noted> notes = new ArrayList<>();
        for (MemorySearch.Match match : matches) {
            if (notes.size() < most && wanted.test(match)) {
                MifFile file = look.store().openClean(match.memory());
                search.quote(match.memory(), file.text())
                        .ifPresent(quote -> notes.add(new Noted(match.memory(), file, quote, match.coverage())));
            }
        }
        return notes;
    }
}
