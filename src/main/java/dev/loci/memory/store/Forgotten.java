package dev.loci.memory.store;

import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.redact.Eraser;
import dev.loci.text.Malformed;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What must not be stored again.
 *
 * @param memories tells by its id whether a memory was forgotten
 * @param tellingNames of files that were named after an earlier title, which held one of the texts
 */
public record Forgotten(Eraser texts, Predicate<String> memories, Set<String> tellingNames) {
    public Forgotten(Eraser texts, Predicate<String> memories) {
        this(texts, memories, Set.of());
    }
    /** Where a memory lies once the texts are overwritten. A file is named after its title, so the name may have to go too. */
    public String pathOf(Memory memory) {
        String name = Layout.fileNameOf(memory.path());
        return texts.occursIn(memory.title()) || texts.occursIn(name) || tellingNames.contains(name)
                ? memory.path().substring(0, memory.path().length() - name.length())
                        + Layout.fileName(texts.erase(memory.title()), memory.id())
                : memory.path();
    }

    /** Where any file of the store lies once the texts are overwritten; nothing if it is a forgotten memory. */
    public Optional<String> placeFor(String path, byte[] content, MemoryReader reader) {
        try {
            Memory memory = reader.read(path, content);
            return Optional.of(pathOf(memory)).filter(_ -> !memories.test(memory.id()));
        } catch (Malformed noMemory) {
            return Optional.of(texts.erase(path));
        }
    }

    /** Whether the file must not be committed or sent as it is. */
    public boolean isIn(String path, byte[] content, MemoryReader reader) {
        return texts.occursIn(content) || !placeFor(path, content, reader).equals(Optional.of(path));
    }

    /** Asked only before a change, so that reading memories does not pay for it. */
    @FunctionalInterface
    public interface Source {
        Forgotten read() throws IOException;
    }
}
