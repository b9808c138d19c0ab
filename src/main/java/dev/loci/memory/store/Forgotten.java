package dev.loci.memory.store;

import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.util.function.Predicate;

/**
 * What must not be stored again.
 *
 * @param memories tells by its id whether a memory was forgotten
 */
public record Forgotten(Eraser texts, Predicate<String> memories) {
    /** Where a memory lies once the texts are overwritten. A file is named after its title, so the name may have to go too. */
    public String pathOf(Memory memory) {
        String name = Layout.fileNameOf(memory.path());
        return texts.occursIn(memory.title()) || texts.occursIn(name)
                ? memory.path().substring(0, memory.path().length() - name.length())
                        + Layout.fileName(texts.erase(memory.title()), memory.id())
                : memory.path();
    }

    /** Asked only before a change, so that reading memories does not pay for it. */
    @FunctionalInterface
    public interface Source {
        Forgotten read() throws IOException;
    }
}
