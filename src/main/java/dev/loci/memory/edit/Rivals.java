package dev.loci.memory.edit;

import dev.loci.memory.Layout;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Transaction;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import java.util.Arrays;
import java.util.Optional;

/** Keeps both versions of a file that two sides have changed, so that there are never conflict markers. */
public final class Rivals {
    private Rivals() {}

    /**
     * Writes the version that loses the name beside the other. Wherever that is done, it gives the same file.
     *
     * @return its path; nothing if the two say the same
     */
    public static Optional<String> keepBeside(Transaction transaction, String path, byte[] loser, byte[] winner) {
        String version = MemoryReader.versionOf(loser);
        String suffix = "-" + version.substring(0, 8);
        String beside = path + ".conflict" + suffix;
        byte[] content = loser;
        Optional<MifFile> lost = memory(loser);
        if (lost.isPresent()) {
            Optional<MifFile> other = memory(winner);
            if (other.filter(file -> sayTheSame(file, lost.get())).isPresent()) {
                return Optional.empty();
            }
            beside = path.replaceFirst("(\\.memory)?\\.md$|$", suffix + Layout.SUFFIX);
            if (other.filter(file -> idOf(file).equals(idOf(lost.get()))).isPresent()) {
                content = FileEditor.rivalOf(lost.get(), idOf(lost.get()), version)
                        .bytes();
            }
        }
        transaction.write(beside, Optional.of(content));
        return Optional.of(beside);
    }

    private static Optional<MifFile> memory(byte[] content) {
        try {
            return Optional.of(Dialects.current(MifFile.parse(content)));
        } catch (Malformed e) {
            return Optional.empty();
        }
    }

    private static boolean sayTheSame(MifFile one, MifFile other) {
        return Arrays.equals(
                one.editFront(front -> front.remove("modified")).bytes(),
                other.editFront(front -> front.remove("modified")).bytes());
    }

    private static String idOf(MifFile file) {
        return Trees.text(file.front().path("id"));
    }
}
